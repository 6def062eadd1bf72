package fuzz

import (
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/run/executor"
	"github.com/compono-go/compono/internal/run/gofuzz"
)

// Run makes body the fuzz target of f, and gives it the values of g. Call it once,
// in place of f.Fuzz.
//
// Under plain go test it does what [Check] does: it runs the saved cases in
// testdata/fuzz, g's examples, and then new cases. Under go test -fuzz it runs
// the same, and then Go's fuzzer steers g towards new coverage of the code that
// body calls. Either way a failing case is shrunk, reported and saved as a recipe.
// Under -fuzz that holds even if the case kills the process or hangs.
//
// The body must use the t that it is given, and never f.
func Run[T any](f *testing.F, g *compose.Gen[T], body func(testing.TB, T), opts ...Option) {
	f.Helper()
	gofuzz.Run(f, executor.Of((*plan.Gen[T])(g), body), gather(opts))
}
