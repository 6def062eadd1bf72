package keep

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
)

// A block is a run of statements that Go's coverage counts as one.
type block int32

// blocks numbers the blocks that profiles mention. It is safe for concurrent use.
type blocks struct {
	mu         sync.Mutex
	ids        map[string]block
	statements []int
}

// parse returns the blocks that a coverage profile shows as run. After the first
// line, each is "file:from,to statements count".
func (b *blocks) parse(profile []byte) ([]block, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	var covered []block
	_, profile, _ = bytes.Cut(profile, []byte("\n"))
	for line := range bytes.Lines(profile) {
		if bytes.HasSuffix(line, []byte(" 0\n")) {
			continue
		}
		name := line[:max(0, bytes.LastIndexByte(line, ' '))]
		id, ok := b.ids[string(name)]
		if !ok {
			count, err := strconv.Atoi(string(name[bytes.LastIndexByte(name, ' ')+1:]))
			if err != nil {
				return nil, fmt.Errorf("unexpected line in a coverage profile: %q", line)
			}
			id = block(len(b.statements))
			b.ids[string(name)], b.statements = id, append(b.statements, count)
		}
		covered = append(covered, id)
	}
	return covered, nil
}

func (b *blocks) countStatements(set map[block]bool) int {
	total := 0
	for id := range set {
		total += b.statements[id]
	}
	return total
}

func union(inputs ...*input) map[block]bool {
	set := map[block]bool{}
	for _, in := range inputs {
		for _, id := range in.covers {
			set[id] = true
		}
	}
	return set
}

// choose returns few candidates that cover all that the candidates cover beyond
// have. Of two that add as much, it prefers the earlier.
func choose(candidates []*input, have map[block]bool) []*input {
	covered := maps.Clone(have)
	var chosen []*input
	for {
		var best *input
		bestGain := 0
		for _, in := range candidates {
			gain := 0
			for _, id := range in.covers {
				if !covered[id] {
					gain++
				}
			}
			if gain > bestGain {
				best, bestGain = in, gain
			}
		}
		if best == nil {
			return dropRedundant(chosen, have)
		}
		chosen = append(chosen, best)
		maps.Copy(covered, union(best))
	}
}

// dropRedundant removes early choices that later ones have since covered.
func dropRedundant(chosen []*input, have map[block]bool) []*input {
	holders := map[block]int{}
	for _, in := range chosen {
		for _, id := range in.covers {
			holders[id]++
		}
	}
	return slices.DeleteFunc(chosen, func(in *input) bool {
		if slices.ContainsFunc(in.covers, func(id block) bool { return holders[id] == 1 && !have[id] }) {
			return false
		}
		for _, id := range in.covers {
			holders[id]--
		}
		return true
	})
}
