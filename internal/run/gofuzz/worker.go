package gofuzz

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/compono-go/compono/internal/host/gotest"
	"github.com/compono-go/compono/internal/run/executor"
	"github.com/compono-go/compono/internal/run/runner"
	"github.com/compono-go/compono/internal/run/trial"
)

const (
	// slowCase is when a worker notes the input that it is running. At the end of
	// -fuzztime Go gives a worker two seconds, and then kills it and prints PASS.
	slowCase = 500 * time.Millisecond
	// headStart lets a worker report a hang before Go's own limit, which gives no reason.
	headStart = 300 * time.Millisecond
)

// work runs the inputs that Go's engine sends to this process.
func (t target) work(dir scratch) {
	if !runner.Succeeds(t.f, dir.loadWords(t.Local)) {
		return
	}
	var (
		tally      runner.Tally
		running    atomic.Pointer[[]byte]
		failedLate atomic.Bool
	)
	// Building a value runs instrumented code, ours and the user's. If that counted,
	// the corpus would fill with inputs that are new only to the generator.
	forgetCoverage := gotest.CoverageReset(t.f)
	t.Local.Ready = forgetCoverage
	t.Local.Late = func(r *executor.Result) {
		dir.write(lateNote, note{Input: r.Input, Outcome: r.Outcome})
		failedLate.Store(true)
	}
	slow := time.AfterFunc(time.Hour, func() { dir.write(slowNote, note{Input: *running.Load()}) })
	limits := executor.Within(max(gotest.InputLimit()-headStart, headStart))

	gotest.Work(t.f, t.Test.Race, func(borrowed []byte) (passes bool) {
		// The engine reuses its buffer, and a straggling goroutine may need the input later.
		input := slices.Clone(borrowed)
		running.Store(&input)
		slow.Reset(slowCase)
		r, _ := t.Local.Run(t.Input(input), limits)
		if !slow.Stop() {
			dir.erase(slowNote)
		}
		if r.Unbuilt != "" && r.Status != trial.Hung {
			if forgetCoverage(); !r.Rejected {
				dir.write(failedNote, note{Input: input})
				return false
			}
		} else if r.Bad() {
			dir.write(failedNote, note{Input: input, Outcome: r.Outcome})
			return false
		}
		tally.Add(r)
		return !failedLate.Load()
	})
	slow.Stop()
	dir.write(tallyNote, note{Tally: tally})
}
