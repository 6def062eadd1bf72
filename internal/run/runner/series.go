package runner

import (
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/host/watch"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/seed"
)

// What a report adds when a case did not fail in the ordinary way.
const (
	diedNote = "The test process ended while this case ran."
	hungNote = "The case was still running when go test's -timeout was about to end the run: it hangs, or the timeout is too short."
	lateNote = "A goroutine failed this case after its body had returned, so it is not shrunk. Make the body wait for its goroutines."
	// The race detector also fails the outer test, and not the body's.
	outerNote = "The outer test failed or was skipped while this case ran, so Compono does not shrink it. " +
		"Use the t that the body is given, or return false from a gopter condition; do not call the outer t or a suite's methods. " +
		"Under -race a data race does this too."
)

// series runs some listed cases and then fresh ones, as a [trial.Series].
type series struct {
	*Session
	listed []Case
	// freshListed counts the fresh cases among the listed, and wanted those that must pass.
	freshListed, wanted int
	items               mix.Siblings

	note *watch.Note
	// watchOuter says that the test had not failed before the first case.
	watchOuter bool
	timeIsUp   atomic.Bool

	index   int // of the next case
	current Case
	unbuilt error // of the current case, and not to be read while that runs
	tally

	// lateMu guards closed, which says that the loop has ended.
	lateMu      sync.Mutex
	closed      bool
	lateFailure atomic.Pointer[failure]
}

func (s *series) run() bool {
	s.T.Helper()
	s.note = watch.For(s.T)
	defer s.note.Erase()
	s.items = mix.Children(uint64(s.Root.ForkKey("CreateMany")), mix.Key)
	s.watchOuter = !s.T.Failed()
	runner := trial.Runner{Outer: s.T, Late: s.failLate}
	limit := timeLeft(s.Deadline)
	if limit > 0 {
		// Stopping early lets the last case end, so that it is not taken for a hang.
		defer time.AfterFunc(limit-min(limit/8, maxGrace), func() { s.timeIsUp.Store(true) }).Stop()
	}
	runner.RunSeries(s, limit)

	s.lateMu.Lock()
	if s.failure == nil {
		s.failure = s.lateFailure.Load()
	}
	s.closed = true
	s.lateMu.Unlock()

	return s.conclude()
}

func (s *series) at(index int) Case {
	if index < len(s.listed) {
		return s.listed[index]
	}
	nth := index - len(s.listed) + s.freshListed + 1
	if nth == 1 {
		return s.FreshCase(1)
	}
	// This is FreshCase, less the hashing that all items share.
	var digits [20]byte
	item := s.items.Named(string(strconv.AppendInt(digits[:0], int64(nth-2), 10)))
	return Case{Origin: report.Fresh, Number: nth, Seed: seed.Seed(item)}
}

// Next implements [trial.Series].
func (s *series) Next() (trial.ID, bool) {
	if s.finished = s.index >= len(s.listed) && s.passed >= s.wanted; s.finished || s.timeIsUp.Load() {
		return trial.ID{}, false
	}
	s.current = s.at(s.index)
	if s.index <= len(s.listed) {
		s.announce()
	}
	s.note.Fill(uint64(s.current.Seed), s.current.Number)
	s.index++
	return trial.ID{Seed: s.current.Seed, Index: s.index - 1}, true
}

// announce leaves word of the current case, in case it kills the process. One form
// serves all the fresh cases that follow the listed ones.
func (s *series) announce() {
	q := Inquiry{Case: s.current, Test: s.Test, Notes: []string{diedNote}, AsItStands: true}
	subject := report.Description{Subject: s.Property.Subject()}
	if s.index == len(s.listed) {
		q.Case.Seed, q.Case.Number = watch.SeedBlank, watch.CountBlank
		s.note.WriteForm(q.Finding(subject, "").String())
		return
	}
	text := ""
	if q.Case.Recipe != nil {
		text = q.Case.Recipe.String()
	}
	s.note.Write(q.Finding(subject, text).String())
	if s.index == 0 && s.Env.HasSeed {
		// Someone is replaying this case, and will want to see its value.
		s.note.Write(s.Property.Investigate(q).String())
	}
}

// Body implements [trial.Series].
func (s *series) Body(t testing.TB) {
	s.unbuilt = nil
	s.unbuilt = s.Property.Try(t, s.current)
}

func (s *series) investigate(f *failure, note *watch.Note) Finding {
	q := s.Inquiry(f.Case)
	q.First, q.note = f.outcome, note
	if f.note != "" {
		q.AsItStands, q.Notes = true, []string{f.note}
	}
	return s.Property.Investigate(q)
}

// failLate hands a straggling goroutine's failure to the loop, or reports it
// itself if the loop has ended with a pass.
func (s *series) failLate(id trial.ID, outcome trial.Outcome) {
	f := &failure{s.at(id.Index), outcome, lateNote}
	s.lateMu.Lock()
	defer s.lateMu.Unlock()
	if !s.lateFailure.CompareAndSwap(nil, f) || !s.closed || s.failure != nil {
		return
	}
	finding := s.investigate(f, nil)
	defer func() {
		// A test that is over panics when it is failed, and its log is lost.
		if cause := recover(); cause != nil {
			panic(fmt.Sprintf("%v\n%v", cause, finding))
		}
	}()
	if !hasOutput(s.T) {
		finding.Report(s.T)
		return
	}
	// This goroutine has no line of the test that Errorf could name.
	fmt.Fprintln(s.T.Output(), finding)
	s.T.Fail()
}
