// Package trial runs the body of a property against a [testing.TB] that records
// what the body does instead of ending the real test. Each run has its own
// cleanups, context, temporary folders, environment and working directory.
package trial

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/compono-go/compono/seed"
)

// Runner runs bodies for one property. The zero Runner stands for no test.
type Runner struct {
	// Outer is the real test, if there is one. It lends its name.
	Outer testing.TB
	// Late, if not nil, is told when a goroutine fails a run that had already passed.
	// It is called on that goroutine.
	Late func(run ID, failure Outcome)

	helpers helpers
	// parallel asks once whether Outer forbids changes to the whole process.
	parallel struct {
		once sync.Once
		is   bool
	}
}

// ID tells the runs of one property apart.
type ID struct {
	// Seed is the case's seed. Fixtures that the body asks for come from it.
	Seed seed.Seed
	// Index is for the caller's use.
	Index int
}

// Do runs body on the calling goroutine, then its cleanups, and then calls done.
// If the body stops early, as with FailNow or SkipNow, the goroutine is on its
// way out when done is called, and Do does not return.
func (r *Runner) Do(id ID, body func(testing.TB), done func(Outcome)) {
	r.start(id).run(body, done)
}

// Run runs body on a goroutine of its own. A run that takes longer than limit is
// [Hung]. A limit of zero is none.
func (r *Runner) Run(id ID, limit time.Duration, body func(testing.TB)) Outcome {
	t := r.start(id)
	ended := make(chan Outcome, 1)
	go t.run(body, func(o Outcome) { ended <- o })
	expired, stop := after(limit)
	defer stop()
	select {
	case o := <-ended:
		return o
	case <-expired:
		return t.abandon()
	}
}

// Series is a sequence of runs. No two of its calls overlap, but Body.
type Series interface {
	// Next prepares a run, and reports false if there are no more.
	Next() (ID, bool)
	// Body is the body of the run that Next prepared.
	Body(testing.TB)
	// Done takes the outcome of that run, and reports whether to go on.
	Done(Outcome) bool
}

// RunSeries runs s to its end. All runs share one goroutine for as long as their
// bodies return, because starting one costs more than building a value. If limit
// is not zero and passes first, the run under way is the last, and is [Hung].
func (r *Runner) RunSeries(s Series, limit time.Duration) {
	w := &worker{runner: r, series: s, exited: make(chan struct{}, 1), more: true}
	expired, stop := after(limit)
	defer stop()
	for w.more {
		go w.work()
		select {
		case <-w.exited:
		case <-expired:
			w.expire()
			return
		}
	}
}

// worker is the state of a series that its goroutines share with their supervisor.
type worker struct {
	runner *Runner
	series Series
	exited chan struct{}

	mu      sync.Mutex
	current *T // nil between runs
	// spare are allocated together. None is used twice, as a straggler may hold it.
	spare   []T
	more    bool
	expired bool
}

func (w *worker) work() {
	defer func() { w.exited <- struct{}{} }()
	body, done := w.series.Body, w.done
	for t := w.next(); t != nil; t = w.next() {
		t.run(body, done)
	}
}

func (w *worker) next() *T {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.more || w.expired {
		return nil
	}
	var id ID
	if id, w.more = w.series.Next(); w.more {
		if len(w.spare) == 0 {
			w.spare = make([]T, 16)
		}
		w.current, w.spare = &w.spare[0], w.spare[1:]
		w.current.TB, w.current.runner, w.current.id = w.runner.Outer, w.runner, id
	}
	return w.current
}

func (w *worker) done(o Outcome) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.expired {
		w.current = nil
		w.more = w.series.Done(o)
	}
}

func (w *worker) expire() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.expired = true
	if w.current != nil {
		w.series.Done(w.current.abandon())
	}
}

func after(limit time.Duration) (expired <-chan time.Time, stop func() bool) {
	if limit == 0 {
		return nil, func() bool { return false }
	}
	timer := time.NewTimer(limit)
	return timer.C, timer.Stop
}

func (r *Runner) start(id ID) *T { return &T{TB: r.Outer, runner: r, id: id} }

func (t *T) run(body func(testing.TB), done func(Outcome)) {
	defer func() { done(t.end()) }()
	defer t.cleanUp()
	t.guard(body)
}

// guard calls fn, and records a panic or a stray runtime.Goexit as a failure.
func (t *T) guard(fn func(testing.TB)) {
	returned := false
	defer func() {
		if returned {
			return
		}
		if cause := recover(); cause != nil {
			t.crash(fmt.Sprintf("panic: %v", cause), false)
		} else if !t.stopping.Swap(false) {
			t.crash("runtime.Goexit ended the body", true)
		}
	}()
	fn(t)
	returned = true
}
