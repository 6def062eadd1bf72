package challenge

import (
	"slices"

	"github.com/compono-go/compono/compose"
)

// restated are problems of the challenge with other generators, since a user may
// pick any, and shrinking should not depend on the choice.
var restated = []contest{
	restate(binaryHeap, "by Filter", compose.Of[*heap](compose.Type(compose.Range(0, 20))).Filter((*heap).isOrdered)),
	restate(binaryHeap, "by Map", compose.Map(compose.Of[*heap](compose.Type(compose.Range(0, 1000))), func(h *heap) *heap { return h.accumulate(0) })),
	restate(binaryHeap, "by Recursive", compose.Map(compose.Recursive(func(self *compose.Gen[*heap]) *compose.Gen[*heap] {
		return compose.Either(compose.Const[*heap](nil), compose.Func(func(s *compose.Source) *heap {
			return &heap{compose.Range(0, 1000).Draw(s, "rise"), self.Draw(s, "left"), self.Draw(s, "right")}
		}))
	}), func(h *heap) *heap { return h.accumulate(0) })),
	restate(binaryHeap, "by size", compose.Func(func(s *compose.Source) *heap {
		return sizedHeap(s, 0, compose.Range(0, 20).Draw(s, "size"))
	})),
	restate(calculator, "by Func", exprByFunc(peerDepth).Filter(noLiteralZeroDivisor)),
	restate(calculator, "by one Source", compose.Func(func(s *compose.Source) expr {
		return drawExpr(s, peerDepth)
	}).Filter(noLiteralZeroDivisor)),
	restate(calculator, "by Recursive", compose.Recursive(func(self *compose.Gen[expr]) *compose.Gen[expr] {
		return compose.Either(
			compose.Map(compose.Of[int](), func(n int) expr { return lit{n} }),
			compose.Func(func(s *compose.Source) expr { return add{self.Draw(s, "a"), self.Draw(s, "b")} }),
			compose.Func(func(s *compose.Source) expr { return div{self.Draw(s, "dividend"), self.Draw(s, "divisor")} }))
	}).Filter(noLiteralZeroDivisor)),
	assuming(calculator, noLiteralZeroDivisor, compose.Of[expr](compose.Implement[expr](lit{}, add{}, div{}))),
	assuming(coupling, allIndices, compose.SliceOf(compose.Range(0, 10), 0, 20)),
	restate(coupling, "by length", compose.Func(func(s *compose.Source) []int {
		n := compose.Range(1, 11).Draw(s, "n")
		return compose.SliceOf(compose.Range(0, n-1), n, n).Draw(s, "items")
	})),
	restate(coupling, "by loop", compose.Func(func(s *compose.Source) []int {
		xs := make([]int, compose.Range(0, 11).Draw(s, "n"))
		for i := range xs {
			xs[i] = compose.Range(0, len(xs)-1).Draw(s, "x")
		}
		return xs
	})),
	assuming(deletion, removal.valid, compose.Of[removal](compose.At[removal]("Index", compose.Range(0, 10)))),
	restate(deletion, "by Func", compose.Func(func(s *compose.Source) removal {
		list := compose.SliceOf(compose.Of[int](), 1, 100).Draw(s, "list")
		return removal{list, compose.Range(0, len(list)-1).Draw(s, "index")}
	})),
	assuming(bound5, five.bounded, compose.Of[five]()),
	restate(bound5, "of single elements", compose.Of[five](compose.CollectionSize(0, 1)).Filter(five.bounded)),
	assuming(differenceOne, func(p pair) bool { return p.A > 0 && p.B > 0 }, compose.Of[pair]()),
}

func restate[T any](p problem[T], how string, g *compose.Gen[T]) problem[T] {
	return problem[T]{name: p.name + " " + how, fails: p.fails, minimal: p.minimal, ours: g}
}

// assuming moves a condition from the generator to the property, where shrinking cannot see it.
func assuming[T any](p problem[T], valid func(T) bool, g *compose.Gen[T]) problem[T] {
	stated := restate(p, "with its condition in the property", g)
	stated.fails = func(v T) bool { return valid(v) && p.fails(v) }
	return stated
}

func (f five) bounded() bool {
	return !slices.ContainsFunc(f.lists(), func(xs []int16) bool { return !bounded(xs) })
}

func (h *heap) isOrdered() bool {
	return h == nil || slices.Min(h.walk()) == h.Key && h.Left.isOrdered() && h.Right.isOrdered()
}

// accumulate reads each key as the rise over its parent's.
func (h *heap) accumulate(least int) *heap {
	if h == nil {
		return nil
	}
	key := least + h.Key
	return &heap{key, h.Left.accumulate(key), h.Right.accumulate(key)}
}

// sizedHeap makes all its draws from one source, so its tree of choices is flat.
func sizedHeap(s *compose.Source, least, size int) *heap {
	if size == 0 || compose.Range(0, 7).Draw(s, "node") == 0 {
		return nil
	}
	key := compose.Range(least, maxKey).Draw(s, "key")
	return &heap{key, sizedHeap(s, key, size/2), sizedHeap(s, key, size/2)}
}

func exprByFunc(depth int) *compose.Gen[expr] {
	return compose.Func(func(s *compose.Source) expr {
		kind := 0
		if depth > 0 {
			kind = compose.Range(0, 2).Draw(s, "kind")
		}
		if kind == 0 {
			return lit{compose.Of[int]().Draw(s, "n")}
		}
		l, r := exprByFunc(depth-1).Draw(s, "l"), exprByFunc(depth-1).Draw(s, "r")
		if kind == 1 {
			return add{l, r}
		}
		return div{l, r}
	})
}

func drawExpr(s *compose.Source, depth int) expr {
	if depth > 0 {
		switch compose.OneOf("lit", "+", "/").Draw(s, "kind") {
		case "+":
			return add{drawExpr(s, depth-1), drawExpr(s, depth-1)}
		case "/":
			return div{drawExpr(s, depth-1), drawExpr(s, depth-1)}
		}
	}
	return lit{compose.Of[int]().Draw(s, "n")}
}
