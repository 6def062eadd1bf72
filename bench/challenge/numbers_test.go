package challenge

import (
	"math"
	"reflect"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"pgregory.net/rapid"

	"github.com/compono-go/compono/compose"
)

type pair struct{ A, B int }

var (
	differenceZero  = difference("zero", 174, 0, 0, pair{10, 10})
	differenceSmall = difference("small", 139, 1, 4, pair{10, 6})
	differenceOne   = difference("one", 139, 1, 1, pair{10, 9})
)

// difference fails when A is at least 10, and B is from lo to hi away from it.
func difference(name string, published, lo, hi int, minimum pair) problem[pair] {
	positive := gen.OneGenOf(gen.IntRange(1, 20), gen.IntRange(1, math.MaxInt32))
	return problem[pair]{
		name: "difference " + name, published: published,
		fails: func(p pair) bool {
			apart := max(p.A, p.B) - min(p.A, p.B)
			return p.A >= 10 && lo <= apart && apart <= hi
		},
		minimal: oneOf(minimum),
		ours:    compose.Of[pair](compose.Type(compose.Range(1, math.MaxInt))),
		rapid: rapid.Custom(func(t *rapid.T) pair {
			return pair{rapid.IntMin(1).Draw(t, "a"), rapid.IntMin(1).Draw(t, "b")}
		}),
		gopter: gen.Struct(reflect.TypeFor[pair](), map[string]gopter.Gen{"A": positive, "B": positive}),
	}
}
