package runner

import (
	"errors"
	"fmt"
	"testing"

	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/teststate"
	"github.com/compono-go/compono/internal/run/trial"
)

// tally is what has come of a series so far.
type tally struct {
	passed, skipped int // fresh cases
	lastSkip        []trial.Message
	skippedFiles    []string
	// finished says that the series was not cut short by time.
	finished bool
	// tookRecipe says that the recipe in COMPONO_SEED ran, and refusal why it did not.
	tookRecipe bool
	refusal    string
	errs       []error
	failure    *failure
}

type failure struct {
	Case
	outcome trial.Outcome
	// note, if set, says why the case cannot be shrunk.
	note string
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
		if c.Origin == report.File && outcome.Status == trial.Skipped {
			s.skippedFiles = append(s.skippedFiles, c.File)
		}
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

// conclude reports the tally on the test, and whether all is well.
func (s *series) conclude() bool {
	s.T.Helper()
	if s.failure == nil && !s.finished {
		s.errs = append(s.errs, s.outOfTime())
	}
	if s.tookRecipe {
		teststate.TakeRecipe(s.T)
	} else if s.refusal != "" {
		teststate.RefuseRecipe(s.T, s.refusal)
	}
	for _, file := range s.skippedFiles {
		s.T.Logf("%s: the body skips this saved case, so it tests nothing", report.Escape(file))
	}
	for _, err := range s.errs {
		fail(s.T, err)
	}
	if s.failure != nil {
		s.investigate(s.failure, s.note).Report(s.T)
	}
	ok := s.failure == nil && len(s.errs) == 0
	if ok && s.wanted > 0 && isVerbose(s.T) {
		s.T.Logf("%s passed %s from seed %v%s", s.Property.Subject(), report.Count(s.passed, "case"), s.Root, s.skips())
	}
	return ok
}

// isVerbose reports whether t is a test under -v. A benchmark would repeat itself.
func isVerbose(t testing.TB) bool {
	switch t.(type) {
	case *testing.T, *testing.F:
		return testing.Verbose()
	}
	return false
}
