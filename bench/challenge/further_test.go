package challenge

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/compono-go/compono/compose"
)

// further are problems of our own, over kinds of value that the challenge lacks.
var further = []contest{
	problem[map[string]int]{
		name:    "map: two keys have one value over 10",
		ours:    compose.Of[map[string]int](),
		minimal: oneOf(map[string]int{"": 11, "a": 11}),
		fails: func(m map[string]int) bool {
			seen := map[int]bool{}
			for _, v := range m {
				if seen[v] {
					return true
				}
				seen[v] = v > 10
			}
			return false
		},
	},
	problem[[]float64]{
		name:    "floats: a price has cents and is over 99",
		ours:    compose.SliceOf(compose.Range(0, 1e6), 0, 20),
		minimal: oneOf([]float64{99.5}),
		fails: func(prices []float64) bool {
			return slices.ContainsFunc(prices, func(p float64) bool { return p > 99 && p != math.Round(p) })
		},
	},
	problem[*heap]{
		name:    "tree: a node has two children, the left with the greater key",
		ours:    compose.Of[*heap](),
		minimal: oneOf(&heap{Left: &heap{}, Right: &heap{Key: -1}}),
		fails:   (*heap).leansLeft,
	},
	problem[[]int]{
		name:    "filter: odd numbers add up to 150",
		ours:    compose.SliceOf(compose.Range(0, 99).Filter(func(n int) bool { return n%2 == 1 }), 0, 20),
		minimal: oneOf([]int{51, 99}),
		fails: func(xs []int) bool {
			total := 0
			for _, x := range xs {
				total += x
			}
			return total >= 150
		},
	},
	problem[string]{
		name:    "regexp: a port is over 65535",
		ours:    compose.Matching(`[a-z]{1,10}(\.[a-z]{2,5}){0,3}:[1-9][0-9]{0,4}`),
		minimal: oneOf("a:65536"),
		fails: func(address string) bool {
			_, port, _ := strings.Cut(address, ":")
			_, err := strconv.ParseUint(port, 10, 16)
			return err != nil
		},
	},
	problem[[]queueOp]{
		name:    "operations: a ring buffer wraps",
		ours:    compose.Of[[]queueOp](compose.Implement[queueOp](push{}, pop{})),
		minimal: oneOf([]queueOp{push{}, push{}, push{}, pop{}, push{}}),
		fails:   wrapsWhenFull,
	},
	problem[time.Time]{
		name:    "time: it is past the 32-bit limit",
		ours:    compose.Of[time.Time](),
		minimal: func(t time.Time) bool { return t.Equal(time.Unix(math.MaxInt32+1, 0)) },
		fails:   func(t time.Time) bool { return t.Unix() > math.MaxInt32 },
	},
	problem[[]string]{
		name:    "strings: Split does not undo Join",
		ours:    compose.SliceOf(compose.Of[string](), 1, 20),
		minimal: oneOf([]string{","}),
		fails:   func(parts []string) bool { return !slices.Equal(strings.Split(strings.Join(parts, ","), ","), parts) },
	},
}

func (h *heap) leansLeft() bool {
	return h != nil && (h.Left != nil && h.Right != nil && h.Left.Key > h.Right.Key || h.Left.leansLeft() || h.Right.leansLeft())
}

type (
	queueOp any
	push    struct{ Value int }
	pop     struct{}
)

// wrapsWhenFull reports whether a ring of three slots fills up with its head past
// the first slot. An empty ring starts again at the first.
func wrapsWhenFull(ops []queueOp) bool {
	const slots = 3
	head, size := 0, 0
	for _, op := range ops {
		if _, isPush := op.(push); isPush {
			size = min(size+1, slots)
		} else if size > 1 {
			head, size = (head+1)%slots, size-1
		} else {
			head, size = 0, 0
		}
		if size == slots && head > 0 {
			return true
		}
	}
	return false
}
