package gofuzz

import (
	"errors"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/internal/search/dictionary"
)

// errFound is all that Go prints of a worker's failure. The body's messages come
// later, from the shrunk case.
var errFound = errors.New("the fuzzer found a failing input")

const (
	// slowCase is when a worker notes the input that it is running. At the end of
	// -fuzztime Go gives a worker two seconds, and then kills it and prints PASS.
	slowCase    = 500 * time.Millisecond
	watchPeriod = 100 * time.Millisecond
)

// worker runs the fuzzer's inputs in one of its processes.
type worker struct {
	f      *testing.F
	inputs inputs
	notes  notes
	tally  tally
	// reset forgets the coverage so far.
	reset func()
	// body is what a trial runs, and done sends its outcome to ended.
	body  func(testing.TB)
	done  func(trial.Outcome)
	ended chan trial.Outcome
	// running is nil between runs.
	running atomic.Pointer[run]
	// failedLate says that a goroutine has failed a run that was over.
	failedLate atomic.Bool
}

func (t target) work() {
	words, err := dictionary.Shared()
	if !check(t.f, err) {
		return
	}
	w := &worker{f: t.f, inputs: t.inputs(words), notes: sharedNotes(), reset: func() {}, ended: make(chan trial.Outcome, 1)}
	w.done = func(o trial.Outcome) { w.ended <- o }
	// Building a value runs instrumented code, ours and the user's. If that counted,
	// the corpus would fill with inputs that are new only to the generator.
	w.body = func(t testing.TB) {
		w.reset()
		w.inputs.run(t)
	}
	go w.watch(hangLimit())
	defer func() {
		w.notes.erase(slowNote)
		w.notes.writeTally(w.tally)
	}()

	engine := engineOf(t.f)
	if c, ok := engine.(coverage); ok {
		w.reset = c.ResetCoverage
	}
	// A testing.T for each input costs as much as all else. It is needed only to see races.
	loop, _ := engine.(workerLoop)
	if mark := inFuzzTarget(t.f); loop != nil && mark != nil && !report.CurrentTest("").Race {
		w.loop(loop, mark)
		return
	}
	t.f.Fuzz(func(t *testing.T, input []byte) {
		if !w.try(input) {
			t.Fail()
		}
	})
}

// loop does what f.Fuzz does in a worker.
func (w *worker) loop(engine workerLoop, inFuzzTarget func(bool)) {
	inFuzzTarget(true)
	err := engine.RunFuzzWorker(func(entry corpusEntry) error {
		if !w.try(entry.Values[0].([]byte)) {
			return errFound
		}
		engine.SnapshotCoverage()
		return nil
	})
	inFuzzTarget(false)
	if check(w.f, err) {
		w.f.SkipNow() // a target must not return without calling f.Fuzz
	}
}

// try runs one input, and reports whether fuzzing should go on.
func (w *worker) try(borrowed []byte) bool {
	// The engine reuses its buffer, and a straggling goroutine may need the input later.
	r := &run{input: append(make([]byte, 0, len(borrowed)), borrowed...)}
	w.running.Store(r)
	outcome := w.run(r)
	w.running.Store(nil)
	w.tally.count(outcome)
	if outcome.Bad() {
		w.notes.write(failedNote, r.input, outcome)
	}
	return !outcome.Bad() && !w.failedLate.Load()
}

// run is one run of the body.
type run struct {
	trial.Runner
	input []byte
}

func (w *worker) run(r *run) trial.Outcome {
	s, err := w.inputs.prepare(r.input)
	if err != nil {
		w.reset()
		if errors.Is(err, plan.ErrRejected) {
			return trial.Outcome{Status: trial.Skipped}
		}
		return trial.Outcome{Status: trial.Failed}
	}
	r.Outer, r.Late = w.f, func(_ trial.ID, outcome trial.Outcome) {
		w.notes.write(lateNote, r.input, outcome)
		w.failedLate.Store(true)
	}
	go r.Do(trial.ID{Seed: s}, w.body, w.done)
	return <-w.ended
}

// watch notes an input that is slow, and ends the process if it hangs. It looks
// now and then, which costs less than a timer for each input.
func (w *worker) watch(limit time.Duration) {
	var seen *run
	var since time.Time
	noted := false
	for now := range time.Tick(watchPeriod) {
		switch r := w.running.Load(); {
		case r != seen || r == nil:
			if noted {
				w.notes.erase(slowNote)
			}
			seen, since, noted = r, now, false
		case now.Sub(since) >= limit-3*watchPeriod: // before Go's own limit, which gives no reason
			w.notes.write(failedNote, r.input, trial.Outcome{Status: trial.Hung})
			os.Exit(1)
		case now.Sub(since) >= slowCase && !noted:
			w.notes.write(slowNote, r.input, trial.Outcome{})
			noted = true
		}
	}
}
