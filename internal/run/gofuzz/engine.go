// Package gofuzz runs a property as a Go fuzz target.
//
// The same Fuzz function runs in up to four kinds of process, and [Run] does
// something else in each:
//
//	plain go test  runs the search loop (plain.go)
//	coordinator    of go test -fuzz; pins, shrinks and reports (coordinator.go)
//	worker         runs the fuzzer's inputs, and only detects failures (worker.go)
//	sandbox        runs the body for the coordinator (sandbox.go, serve.go)
//
// The coordinator never runs the body itself: a body that exits, overflows its
// stack or hangs would take the report with it.
package gofuzz

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/host/convert"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/runner"
	"github.com/compono-go/compono/internal/search/dictionary"
	"github.com/compono-go/compono/internal/search/fuzzinput"
)

// target is a property as a fuzz target. Its type parameter stays behind inputs,
// so that this package is compiled, and instrumented, only once.
type target struct {
	f      *testing.F
	inputs func(*dictionary.Dictionary) inputs
}

// Run makes the property the fuzz target of f. It calls f.Fuzz, or fails or skips f.
func Run[T any](f *testing.F, g *plan.Gen[T], body func(testing.TB, T), opts runner.Options) {
	f.Helper()
	t := target{f, func(words *dictionary.Dictionary) inputs {
		return &bound[T]{Codec: NewCodec(g, fuzzinput.NewDecoder(words)), body: body}
	}}
	t.run(runner.Of(g, body), opts)
}

func (t target) run(p runner.Property, opts runner.Options) {
	t.f.Helper()
	if isWorker() {
		t.work()
		return
	}
	s := runner.Start(t.f, p, opts)
	if s == nil {
		return
	}
	switch dir := os.Getenv(convert.Variable); {
	case os.Getenv(sandboxVariable) == t.f.Name():
		t.serve(s)
	case dir != "":
		t.convert(filepath.Join(dir, t.f.Name()))
	case !isCoordinator():
		t.test(s)
	case s.Env.Recipe != nil:
		if s.RunRecipe() {
			t.f.Skip("COMPONO_SEED holds a recipe, so that case ran in place of the fuzzer")
		}
	default:
		t.coordinate(s)
	}
}

// check fails t if there is an error, and reports whether all is well.
func check(t testing.TB, err error) bool {
	t.Helper()
	if err != nil {
		t.Errorf("%s", report.Escape(err.Error()))
	}
	return err == nil
}
