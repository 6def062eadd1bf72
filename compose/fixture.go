package compose

import (
	"testing"

	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/run/fixture"
)

// Fixture returns a value for an example-based test, composed as under [Filled].
// If the test fails, it prints its seed and a line that replays it with the same
// fixtures. A test that passes prints nothing.
//
// A test's seed is COMPONO_SEED, or else new on each run. Its fixtures, from
// whichever generators, are that seed's [Gen.CreateMany] items in order. A subtest
// of a test that already has fixtures forks that test's seed by its own name, so one
// seed replays both. In the body of a property, the seed is that of the case.
//
// Under [Unique], a fixture avoids the values that t and the tests above it have taken
// so far, from whichever generators have the rule. It may repeat those of a sibling or a
// subtest, since it must be the same when -run leaves them out. If subtests share a
// database, take their fixtures in the parent, before t.Run.
//
// If the value cannot be composed, Fixture ends the test with t.Fatal.
func (g *Gen[T]) Fixture(t testing.TB) T {
	t.Helper()
	value, err := fixture.Next(t, (*plan.Gen[T])(g).Filled())
	if err != nil {
		t.Fatalf("%v", err)
	}
	return value
}
