package engine

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/compono-go/compono/internal/dictionary"
	"github.com/compono-go/compono/internal/plan"
	"github.com/compono-go/compono/internal/report"
	"github.com/compono-go/compono/internal/trial"
)

// errFound is all that Go prints of a worker's failure. The body's messages come
// later, from the shrunk case.
var errFound = errors.New("the fuzzer found a failing input")

// slowCase is when a worker notes the input that it is running. At the end of
// -fuzztime Go gives a worker two seconds, and then kills it and prints PASS.
const slowCase = 500 * time.Millisecond

// worker runs the fuzzer's inputs in one of its processes.
type worker struct {
	f      *testing.F
	inputs inputs
	notes  notes
	limit  time.Duration
	tally  tally
	// body is what a trial runs, and reset forgets the coverage so far.
	body  func(testing.TB)
	reset func()
	// failedLate says that a goroutine has failed a run that was over.
	failedLate atomic.Bool

	slow    *time.Timer
	mu      sync.Mutex
	running []byte // nil between runs
	noted   bool
}

func (t target) work() {
	words, err := dictionary.Shared()
	if !check(t.f, err) {
		return
	}
	w := &worker{f: t.f, inputs: t.inputs(words), notes: sharedNotes(), limit: hangLimit(), reset: func() {}}
	w.slow = time.AfterFunc(time.Hour, w.noteSlow)
	// Building a value runs instrumented code, ours and the user's. If that counted,
	// the corpus would fill with inputs that are new only to the generator.
	w.body = func(t testing.TB) {
		w.reset()
		w.inputs.run(t)
	}
	defer func() { w.notes.writeTally(w.tally) }()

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
func (w *worker) try(engines []byte) bool {
	// The engine reuses its buffer, and a straggling goroutine may need the input later.
	input := append(make([]byte, 0, len(engines)), engines...)
	w.begin(input)
	outcome := w.run(input)
	w.end()
	w.tally.count(outcome)
	if outcome.Bad() {
		w.notes.write(failedNote, input, outcome)
	}
	return !outcome.Bad() && !w.failedLate.Load()
}

func (w *worker) run(input []byte) trial.Outcome {
	s, err := w.inputs.prepare(input)
	if err != nil {
		w.reset()
		if errors.Is(err, plan.ErrRejected) {
			return trial.Outcome{Status: trial.Skipped}
		}
		return trial.Outcome{Status: trial.Failed}
	}
	runner := trial.Runner{Outer: w.f, Late: func(_ trial.ID, outcome trial.Outcome) {
		w.notes.write(lateNote, input, outcome)
		w.failedLate.Store(true)
	}}
	return runner.Run(trial.ID{Seed: s}, w.limit, w.body)
}

func (w *worker) begin(input []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.running = input
	w.slow.Reset(slowCase)
}

func (w *worker) end() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.slow.Stop()
	if w.noted {
		w.notes.erase(slowNote)
	}
	w.running, w.noted = nil, false
}

func (w *worker) noteSlow() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.noted = w.running != nil; w.noted {
		w.notes.write(slowNote, w.running, trial.Outcome{})
	}
}
