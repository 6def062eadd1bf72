package challenge

import (
	"math"
	"slices"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"pgregory.net/rapid"

	"github.com/compono-go/compono/compose"
)

type (
	expr interface{ eval() (n int, ok bool) }
	lit  struct{ N int }
	add  struct{ L, R expr }
	div  struct{ L, R expr }
)

func (e lit) eval() (int, bool) { return e.N, true }

func (e add) eval() (int, bool) {
	l, lOK := e.L.eval()
	r, rOK := e.R.eval()
	return l + r, lOK && rOK
}

func (e div) eval() (int, bool) {
	l, lOK := e.L.eval()
	r, rOK := e.R.eval()
	if !lOK || !rOK || r == 0 {
		return 0, false
	}
	return l / r, true
}

func noLiteralZeroDivisor(e expr) bool {
	switch e := e.(type) {
	case add:
		return noLiteralZeroDivisor(e.L) && noLiteralZeroDivisor(e.R)
	case div:
		return e.R != lit{} && noLiteralZeroDivisor(e.L) && noLiteralZeroDivisor(e.R)
	default:
		return e != nil
	}
}

// peerDepth bounds the peers' trees, which have no size allowance of their own.
const peerDepth = 5

func rapidExpr(depth int) *rapid.Generator[expr] {
	leaf := rapid.Map(rapid.Int(), func(n int) expr { return lit{n} })
	if depth == 0 {
		return leaf
	}
	sub := rapidExpr(depth - 1)
	return rapid.OneOf(leaf,
		rapid.Custom(func(t *rapid.T) expr { return add{sub.Draw(t, "l"), sub.Draw(t, "r")} }),
		rapid.Custom(func(t *rapid.T) expr { return div{sub.Draw(t, "l"), sub.Draw(t, "r")} }))
}

// gopterTree adapts a builder of recursive values, for which gopter has no shrinker.
func gopterTree[T any](build func(*gopter.GenParameters) T) gopter.Gen {
	return func(p *gopter.GenParameters) *gopter.GenResult {
		result := gopter.NewGenResult(build(p), gopter.NoShrinker)
		result.Sieve = func(any) bool { return true }
		return result
	}
}

func gopterExpr(p *gopter.GenParameters, depth int) expr {
	switch kind := p.Rng.Intn(3); {
	case kind == 0 || depth == 0:
		return lit{gopterInts(p).Result.(int)}
	case kind == 1:
		return add{gopterExpr(p, depth-1), gopterExpr(p, depth-1)}
	default:
		return div{gopterExpr(p, depth-1), gopterExpr(p, depth-1)}
	}
}

var calculator = problem[expr]{
	name: "calculator", published: 341,
	fails: func(e expr) bool {
		_, ok := e.eval()
		return !ok
	},
	minimal: oneOf[expr](div{lit{}, add{lit{}, lit{}}}),
	ours:    compose.Of[expr](compose.Implement[expr](lit{}, add{}, div{})).Filter(noLiteralZeroDivisor),
	rapid:   rapidExpr(peerDepth).Filter(noLiteralZeroDivisor),
	gopter: gopterTree(func(p *gopter.GenParameters) expr {
		for {
			if e := gopterExpr(p, peerDepth); noLiteralZeroDivisor(e) {
				return e
			}
		}
	}),
}

type heap struct {
	Key         int
	Left, Right *heap
}

func merge(a, b *heap) *heap {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	case a.Key <= b.Key:
		return &heap{a.Key, merge(a.Right, b), a.Left}
	default:
		return &heap{b.Key, merge(b.Right, a), b.Left}
	}
}

func (h *heap) walk() []int {
	if h == nil {
		return nil
	}
	return slices.Concat([]int{h.Key}, h.Right.walk(), h.Left.walk())
}

const maxKey = math.MaxInt32

func ourHeap(least, depth int) *compose.Gen[*heap] {
	return compose.Func(func(s *compose.Source) *heap {
		if depth == 0 || !compose.Of[bool]().Draw(s, "node") {
			return nil
		}
		key := compose.Range(least, maxKey).Draw(s, "key")
		sub := ourHeap(key, depth-1)
		return &heap{key, sub.Draw(s, "left"), sub.Draw(s, "right")}
	})
}

func rapidHeap(least, depth int) *rapid.Generator[*heap] {
	return rapid.Custom(func(t *rapid.T) *heap {
		if !rapid.Bool().Draw(t, "node") || depth == 0 {
			return nil
		}
		key := rapid.IntRange(least, maxKey).Draw(t, "key")
		sub := rapidHeap(key, depth-1)
		return &heap{key, sub.Draw(t, "left"), sub.Draw(t, "right")}
	})
}

func gopterHeap(p *gopter.GenParameters, least, depth int) *heap {
	if depth == 0 || p.NextBool() {
		return nil
	}
	key := gen.IntRange(least, maxKey)(p).Result.(int)
	return &heap{key, gopterHeap(p, key, depth-1), gopterHeap(p, key, depth-1)}
}

var binaryHeap = problem[*heap]{
	name: "binary heap",
	fails: func(h *heap) bool {
		return h != nil && !slices.IsSorted(append([]int{h.Key}, merge(h.Left, h.Right).walk()...))
	},
	minimal: func(h *heap) bool {
		return slices.Equal(slices.Sorted(slices.Values(h.walk())), []int{0, 0, 0, 1})
	},
	ours:   ourHeap(0, peerDepth),
	rapid:  rapidHeap(0, peerDepth),
	gopter: gopterTree(func(p *gopter.GenParameters) *heap { return gopterHeap(p, 0, peerDepth) }),
}
