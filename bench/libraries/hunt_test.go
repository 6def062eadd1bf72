package libraries

import (
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
)

// hunt runs a property on the values of g, less those that the rules leave out
// because their trouble is known. Its seed is fixed, so that a fault which is still
// unknown turns up under -fuzz, and not in someone's unrelated change.
func hunt[T any](f *testing.F, g *compose.Gen[T], body func(testing.TB, T), known ...compose.Rule) {
	f.Helper()
	if !withKnownTrouble {
		g = g.With(known...)
	}
	fuzz.Run(f, g, body, fuzz.Seed(1))
}

// except leaves out each V for which troubled holds.
func except[V any](troubled func(V) bool) compose.Rule {
	return compose.Type(compose.Of[V]().Filter(func(v V) bool { return !troubled(v) }))
}
