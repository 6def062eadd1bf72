package fuzz

import (
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/run/gofuzz"
)

// Add seeds an ordinary fuzz target: it calls f.Add with the arguments that args
// makes of each of g's examples, and then of count fresh values. Call it before
// f.Fuzz. [Cases] and COMPONO_CASES replace count. The values are new in each run,
// unless [Seed] fixes them.
//
// If one of these entries fails, the test prints the value behind it, its seed and
// a Replay line. To learn which entry that is, it runs the target's entries once
// more in another process. If the failure does not recur there, or kills plain go
// test, the seed is that of the whole run. Nothing is shrunk or saved, and what the
// fuzzer makes of the entries is Go's to report: use [Run] for more.
func Add[T any](f *testing.F, g *compose.Gen[T], count int, args func(T) []any, opts ...Option) {
	f.Helper()
	gofuzz.Add(f, (*plan.Gen[T])(g), count, args, gather(opts))
}
