package challenge

import (
	"reflect"
	"slices"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"pgregory.net/rapid"

	"github.com/compono-go/compono/compose"
)

// gopterInts mixes in small numbers, since gen.Int alone never repeats a value.
var gopterInts = gen.OneGenOf(gen.IntRange(-20, 20), gen.Int())

func oneOf[T any](minima ...T) func(T) bool {
	return func(v T) bool { return slices.ContainsFunc(minima, func(m T) bool { return reflect.DeepEqual(m, v) }) }
}

func countDistinct(xs []int) int { return len(slices.Compact(slices.Sorted(slices.Values(xs)))) }

var reverse = problem[[]int]{
	name: "reverse", published: 18,
	fails: func(xs []int) bool {
		reversed := slices.Clone(xs)
		slices.Reverse(reversed)
		return !slices.Equal(xs, reversed)
	},
	minimal: oneOf([]int{0, 1}),
	ours:    compose.Of[[]int](),
	rapid:   rapid.SliceOf(rapid.Int()),
	gopter:  gen.SliceOf(gopterInts),
}

var distinct = problem[[]int]{
	name: "distinct", published: 24,
	fails:   func(xs []int) bool { return countDistinct(xs) >= 3 },
	minimal: oneOf([]int{0, 1, -1}, []int{0, 1, 2}),
	ours:    compose.Of[[]int](),
	rapid:   rapid.SliceOf(rapid.Int()),
	gopter:  gen.SliceOf(gopterInts),
}

var largeUnion = problem[[][]int]{
	name: "large union list", published: 341,
	fails:   func(lists [][]int) bool { return countDistinct(slices.Concat(lists...)) >= 5 },
	minimal: oneOf([][]int{{0, 1, -1, 2, -2}}),
	ours:    compose.Of[[][]int](),
	rapid:   rapid.SliceOf(rapid.SliceOf(rapid.Int())),
	gopter:  gen.SliceOf(gen.SliceOf(gopterInts)),
}

var nestedLists = problem[[][]int]{
	name: "nested lists", published: 1010,
	fails:   func(lists [][]int) bool { return len(slices.Concat(lists...)) > 10 },
	minimal: oneOf([][]int{make([]int, 11)}),
	ours:    compose.Of[[][]int](),
	rapid:   rapid.SliceOf(rapid.SliceOf(rapid.Int())),
	gopter:  gen.SliceOf(gen.SliceOf(gopterInts)),
}

var lengthList = problem[[]int]{
	name: "length list", published: 85,
	fails:   func(xs []int) bool { return slices.Max(xs) >= 900 },
	minimal: oneOf([]int{900}),
	ours: compose.Func(func(s *compose.Source) []int {
		n := compose.Range(1, 100).Draw(s, "n")
		return compose.SliceOf(compose.Range(0, 1000), n, n).Draw(s, "items")
	}),
	rapid: rapid.Custom(func(t *rapid.T) []int {
		n := rapid.IntRange(1, 100).Draw(t, "n")
		return rapid.SliceOfN(rapid.IntRange(0, 1000), n, n).Draw(t, "items")
	}),
	gopter: gen.IntRange(1, 100).FlatMap(func(n any) gopter.Gen {
		return gen.SliceOfN(n.(int), gen.IntRange(0, 1000))
	}, reflect.TypeFor[[]int]()),
}

func allIndices(xs []int) bool {
	return !slices.ContainsFunc(xs, func(x int) bool { return x >= len(xs) })
}

var coupling = problem[[]int]{
	name: "coupling", published: 140,
	fails: func(xs []int) bool {
		for i, j := range xs {
			if i != j && xs[j] == i {
				return true
			}
		}
		return false
	},
	minimal: oneOf([]int{1, 0}),
	ours:    compose.Of[[]int](compose.Type(compose.Range(0, 10))).Filter(allIndices),
	rapid:   rapid.SliceOf(rapid.IntRange(0, 10)).Filter(allIndices),
	gopter:  gen.SliceOf(gen.IntRange(0, 10)).SuchThat(allIndices),
}

type removal struct {
	List  []int
	Index int
}

func (r removal) valid() bool { return r.Index < len(r.List) }

var deletion = problem[removal]{
	name: "deletion", published: 133,
	fails: func(r removal) bool {
		x := r.List[r.Index]
		return slices.Contains(r.List[slices.Index(r.List, x)+1:], x)
	},
	minimal: oneOf(removal{[]int{0, 0}, 0}),
	ours:    compose.Of[removal](compose.At[removal]("Index", compose.Range(0, 10))).Filter(removal.valid),
	rapid: rapid.Custom(func(t *rapid.T) removal {
		return removal{rapid.SliceOf(rapid.Int()).Draw(t, "list"), rapid.IntRange(0, 10).Draw(t, "index")}
	}).Filter(removal.valid),
	gopter: gen.Struct(reflect.TypeFor[removal](), map[string]gopter.Gen{
		"List": gen.SliceOf(gopterInts), "Index": gen.IntRange(0, 10),
	}).SuchThat(removal.valid),
}

type five struct{ A, B, C, D, E []int16 }

func (f five) lists() [][]int16 { return [][]int16{f.A, f.B, f.C, f.D, f.E} }

func wrappingSum(xs []int16) (sum int16) {
	for _, x := range xs {
		sum += x
	}
	return sum
}

func bounded(xs []int16) bool { return wrappingSum(xs) < 256 }

var bound5 = problem[five]{
	name: "bound5", published: 137,
	fails: func(f five) bool { return wrappingSum(slices.Concat(f.lists()...)) >= 5*256 },
	minimal: func(f five) bool {
		filled := slices.DeleteFunc(f.lists(), func(xs []int16) bool { return len(xs) == 0 })
		return oneOf([][]int16{{-32768}, {-1}}, [][]int16{{-1}, {-32768}})(filled)
	},
	ours: compose.Of[five](compose.Type(compose.Of[[]int16]().Filter(bounded))),
	rapid: rapid.Custom(func(t *rapid.T) five {
		list := rapid.SliceOf(rapid.Int16()).Filter(bounded)
		return five{list.Draw(t, "a"), list.Draw(t, "b"), list.Draw(t, "c"), list.Draw(t, "d"), list.Draw(t, "e")}
	}),
	gopter: func() gopter.Gen {
		list := gen.RetryUntil(gen.SliceOf(gen.Int16()), bounded, 100)
		return gen.Struct(reflect.TypeFor[five](), map[string]gopter.Gen{"A": list, "B": list, "C": list, "D": list, "E": list})
	}(),
}
