//go:build unix

package stateful

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/compono-go/compono/bench/internal/entrant"
	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/seed"
)

// BenchmarkEmptyMachine runs a machine with three actions that only count.
func BenchmarkEmptyMachine(b *testing.B) {
	steps := 0
	ours, theirs := func(testing.TB) { steps++ }, func(*rapid.T) { steps++ }
	machine := fuzz.Machine{Actions: map[string]func(testing.TB){"a": ours, "b": ours, "c": ours}}
	actions := map[string]func(*rapid.T){"a": theirs, "b": theirs, "c": theirs}
	measureSteps(b, &steps, machine.Run, func(t *rapid.T) { t.Repeat(actions) })
}

// BenchmarkDrawingMachine runs a machine that makes its generators where it draws from
// them, as most tests do.
func BenchmarkDrawingMachine(b *testing.B) {
	steps := 0
	measureSteps(b, &steps, func(t testing.TB) {
		ids := []int{0}
		fuzz.Machine{Actions: map[string]func(testing.TB){
			"add":  func(t testing.TB) { ids, steps = append(ids, fuzz.Draw(t, compose.Range(0, 999), "id")), steps+1 },
			"get":  func(t testing.TB) { fuzz.Draw(t, compose.Pick(ids), "id"); steps++ },
			"find": func(t testing.TB) { fuzz.Draw(t, compose.Of[string](), "name"); steps++ },
		}}.Run(t)
	}, func(t *rapid.T) {
		ids := []int{0}
		t.Repeat(map[string]func(*rapid.T){
			"add":  func(t *rapid.T) { ids, steps = append(ids, rapid.IntRange(0, 999).Draw(t, "id")), steps+1 },
			"get":  func(t *rapid.T) { rapid.SampledFrom(ids).Draw(t, "id"); steps++ },
			"find": func(t *rapid.T) { rapid.String().Draw(t, "name"); steps++ },
		})
	})
}

// measureSteps reports how fast each library's body raises the count, in a default run and in a long one.
func measureSteps(b *testing.B, count *int, ours func(testing.TB), theirs func(*rapid.T)) {
	for _, cases := range []int{100, 10_000} {
		measure := func(name string, run func(c *entrant.Catcher, root int)) {
			b.Run(fmt.Sprintf("%d cases/%s", cases, name), func(b *testing.B) {
				caught, start := entrant.Catch(b), cpuTime(b)
				*count = 0
				for root := 1; b.Loop(); root++ {
					run(caught, root)
				}
				b.ReportMetric(float64(*count)/(cpuTime(b)-start).Seconds(), "steps/CPU-s")
			})
		}
		measure("Compono", func(c *entrant.Catcher, root int) {
			fuzz.Property(c, ours, fuzz.Seed(seed.Seed(root)), fuzz.Cases(cases))
		})
		measure("rapid", func(c *entrant.Catcher, root int) { c.Rapid(root, cases, theirs) })
	}
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
