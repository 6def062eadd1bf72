//go:build unix

package stateful

import (
	"syscall"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/compono-go/compono/bench/internal/entrant"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/seed"
)

// BenchmarkEmptyMachine makes default runs of a machine with three actions that only count.
func BenchmarkEmptyMachine(b *testing.B) {
	steps := 0
	measure := func(run func(c *entrant.Catcher, root int)) func(*testing.B) {
		return func(b *testing.B) {
			caught, start := entrant.Catch(b), cpuTime(b)
			steps = 0
			for root := 1; b.Loop(); root++ {
				run(caught, root)
			}
			b.ReportMetric(float64(steps)/(cpuTime(b)-start).Seconds(), "steps/CPU-s")
		}
	}
	b.Run("Compono", measure(func(c *entrant.Catcher, root int) {
		step := func(testing.TB) { steps++ }
		machine := fuzz.Machine{Actions: map[string]func(testing.TB){"a": step, "b": step, "c": step}}
		fuzz.Property(c, machine.Run, fuzz.Seed(seed.Seed(root)))
	}))
	b.Run("rapid", measure(func(c *entrant.Catcher, root int) {
		step := func(*rapid.T) { steps++ }
		actions := map[string]func(*rapid.T){"a": step, "b": step, "c": step}
		c.Rapid(root, func(t *rapid.T) { t.Repeat(actions) })
	}))
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
