package search

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/compono-go/compono/internal/report"
	"github.com/compono-go/compono/internal/scope"
	"github.com/compono-go/compono/internal/trial"
	"github.com/compono-go/compono/internal/witness"
)

// What a report adds when a case did not fail in the ordinary way.
const (
	diedNote = "The test process ended while this case ran."
	hungNote = "The case was still running when go test's -timeout was about to end the run: it hangs, or the timeout is too short."
	lateNote = "A goroutine failed this case after its body had returned, so it is not shrunk. Make the body wait for its goroutines."
	// The race detector also fails the outer test, and not the body's.
	outerNote = "The outer test failed or was skipped while this case ran, so the case is not shrunk. " +
		"Use the t that the body is given, not the outer t or a suite's methods. Under -race a data race does this too."
)

// series runs some listed cases and then fresh ones, as a [trial.Series].
type series struct {
	*Session
	listed []Case
	// freshListed counts the fresh cases among the listed, and wanted those that must pass.
	freshListed, wanted int

	note        *witness.Note
	watchOuter  bool
	index       int // of the next case
	current     Case
	unbuilt     error // of the current case; only its own goroutine may touch this
	passed      int
	skipped     int
	lastSkip    []trial.Message
	finished    bool
	tookRecipe  bool
	refusal     string // why the recipe in COMPONO_SEED did not run
	errs        []error
	failure     *failure
	lateMu      sync.Mutex
	closed      bool
	lateFailure atomic.Pointer[failure]
}

type failure struct {
	Case
	outcome trial.Outcome
	// note, if set, says why the case cannot be shrunk.
	note string
}

func (s *series) run() bool {
	s.T.Helper()
	s.note = witness.New(s.T.Name())
	defer s.note.Erase()
	s.watchOuter = !s.T.Failed()
	runner := trial.Runner{Outer: s.T, Late: s.failLate}
	runner.RunSeries(s, timeLeft(s.Deadline))

	s.lateMu.Lock()
	if s.failure == nil {
		s.failure = s.lateFailure.Load()
	}
	s.closed = true
	s.lateMu.Unlock()

	if s.failure == nil && !s.finished {
		s.errs = append(s.errs, s.outOfTime())
	}
	if s.tookRecipe {
		scope.TakeRecipe(s.T)
	} else if s.refusal != "" {
		scope.RefuseRecipe(s.T, s.refusal)
	}
	for _, err := range s.errs {
		fail(s.T, err)
	}
	if s.failure != nil {
		s.investigate(s.failure, s.note).Report(s.T)
	}
	ok := s.failure == nil && len(s.errs) == 0
	if ok && s.wanted > 0 && flagValue("test.v") != false {
		s.T.Logf("%s passed %s from seed %v%s", s.Property.Subject(), report.Count(s.passed, "case"), s.Root, s.skips())
	}
	return ok
}

func (s *series) at(index int) Case {
	if index < len(s.listed) {
		return s.listed[index]
	}
	return s.FreshCase(index - len(s.listed) + s.freshListed + 1)
}

// Next implements [trial.Series].
func (s *series) Next() (trial.ID, bool) {
	if s.finished = s.index >= len(s.listed) && s.passed >= s.wanted; s.finished {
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
		q.Case.Seed, q.Case.Number = witness.SeedBlank, witness.CountBlank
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

// Done implements [trial.Series].
func (s *series) Done(outcome trial.Outcome) bool {
	if outcome.Status != trial.Hung && s.unbuilt != nil {
		return s.cannotBuild(s.unbuilt)
	}
	c := s.current
	switch {
	case outcome.Status == trial.Hung:
		s.failure = &failure{c, outcome, fmt.Sprintf("%s %s had passed before it.", hungNote, report.Count(s.passed, "fresh case"))}
	case s.watchOuter && s.T.Failed() || outcome.Exited && s.T.Skipped():
		if outcome.Exited {
			outcome.Messages = nil // the outer t's own message says more than ours
		}
		s.failure = &failure{c, outcome, outerNote}
	case outcome.Status == trial.Failed:
		s.failure = &failure{c, outcome, ""}
	}
	if c.Origin == report.Recipe {
		s.settleRecipe(outcome)
	}
	if s.failure != nil || s.lateFailure.Load() != nil {
		return false
	}
	if c.Origin != report.Fresh {
		return true
	}
	if outcome.Status == trial.Passed {
		s.passed++
		return true
	}
	s.skipped, s.lastSkip = s.skipped+1, outcome.Messages
	if TooManySkips(s.wanted, s.skipped) {
		return s.stop(s.nearlyAllSkipped())
	}
	return true
}

func (s *series) settleRecipe(outcome trial.Outcome) {
	if outcome.Status == trial.Skipped {
		s.refusal = s.Property.Subject() + ": the body skipped the case"
	}
	s.tookRecipe = s.refusal == ""
}

// cannotBuild deals with a case that has no value, and reports whether to go on.
func (s *series) cannotBuild(err error) bool {
	switch c := s.current; {
	case errors.Is(err, ErrProved):
		s.passed++
		s.wanted = min(s.wanted, s.passed)
		s.tookRecipe = c.Origin == report.Recipe
	case c.Origin == report.Recipe:
		s.refusal = fmt.Sprintf("%s: %v", s.Property.Subject(), err)
	case c.Origin == report.File:
		s.errs = append(s.errs, StaleFile(c.File, err))
	case c.Origin == report.Example:
		return s.stop(fmt.Errorf("example %d cannot be built: %w", c.Number, err))
	default:
		return s.stop(errors.New(report.Seeded(fmt.Sprintf("Case %d cannot be built", c.Number), c.Seed, s.Test) + "\n" + err.Error()))
	}
	return true
}

func (s *series) stop(err error) bool {
	s.errs, s.finished = append(s.errs, err), true
	return false
}

// TooManySkips reports whether a run that wants so many passing cases has skipped
// too many to be worth going on with.
func TooManySkips(wanted, skipped int) bool { return skipped/10 >= max(wanted, 10) }

func (s *series) nearlyAllSkipped() error {
	headline := fmt.Sprintf("%s: the body skipped nearly every case (%d skipped, %d passed of the %d wanted); narrow the generator instead of calling Skip",
		s.Property.Subject(), s.skipped, s.passed, s.wanted)
	text := report.Seeded(headline, s.Root, s.Test)
	if last := len(s.lastSkip) - 1; last >= 0 {
		text += "\nThe last skip: " + s.lastSkip[last].String()
	}
	return errors.New(text)
}

func (s *series) outOfTime() error {
	headline := fmt.Sprintf("%s: go test's -timeout was about to end the run after %d of %s; raise it, or ask for fewer",
		s.Property.Subject(), s.passed, report.Count(s.wanted, "case"))
	return errors.New(report.Seeded(headline, s.Root, s.Test))
}

func (s *series) skips() string {
	if s.skipped == 0 {
		return ""
	}
	return fmt.Sprintf(", and skipped %d", s.skipped)
}

func (s *series) investigate(f *failure, note *witness.Note) Finding {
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
	finding.Report(s.T)
}
