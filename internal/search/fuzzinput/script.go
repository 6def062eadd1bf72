package fuzzinput

import (
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/seed"
)

// maxScript bounds the steps that an input's bytes ask for, and so the time of a case.
const maxScript = 512

// A script decides the steps of a stateful test, one step for each byte.
//
// Tags suit a value, whose leaves matter alike. In a stateful test each step builds
// on all before it, so a mutation that reseeds one choice in eight would nearly always
// lose the state that earned the input its place in the corpus. A step of the script
// depends only on its byte, which picks the action, and on the byte before, which
// helps to pick the draws. It does not depend on its index. So the mutator inserts,
// deletes, repeats and appends steps when it does so to bytes.
type script struct {
	// listDepth is the depth of the path to the list of operations, or 0 outside one.
	listDepth int
	listKey   uint64
	// action seeds the choice of the current step's action.
	action uint64
	// paths has a seed for the current step, and for each step of the path below it.
	paths []seed.Seed
}

func (s *script) reset() { s.listDepth, s.paths = 0, s.paths[:0] }

// begin notes that the current path is a list of operations. One that is nested in
// another needs no script, as the outer step decides all that is below it.
func (s *script) begin(key uint64, depth int) {
	if s.listDepth == 0 || s.listDepth == depth {
		s.listDepth, s.listKey = depth, key
	}
}

// enter follows a step from a path of the given depth.
func (s *script) enter(step choice.Step, depth int, text []byte) {
	switch {
	case len(s.paths) > 0:
		parent := s.paths[len(s.paths)-1]
		s.paths = append(s.paths, parent.ForkKey(step.Name).Fork(seed.Elem(step.Index<<3|int(step.Kind))))
	case s.listDepth > 0 && depth == s.listDepth && step.Kind == choice.Elem && step.Index < len(text):
		s.action = hash(s.listKey, uint64(text[step.Index]))
		s.paths = append(s.paths, seed.Seed(hash(s.action, uint64(text[max(0, step.Index-1)]))))
	}
}

// leave returns to a path of the given depth.
func (s *script) leave(depth int) {
	if len(s.paths) > 0 {
		s.paths = s.paths[:len(s.paths)-1]
	} else if depth < s.listDepth {
		s.listDepth = 0
	}
}

// path returns what stands for the current path in the seed of a choice. It reports
// false outside the steps that the script covers.
func (s *script) path(dom *choice.Domain, attempt int) (uint64, bool) {
	switch {
	case len(s.paths) == 0:
		return 0, false
	case len(s.paths) == 1 && dom.Kind == choice.Variant:
		s.paths[0] += seed.Seed(attempt) // an action that skipped for what it drew gets other draws
		return s.action, true
	}
	return uint64(s.paths[len(s.paths)-1]), true
}
