package runner

import (
	"errors"
	"fmt"

	"github.com/compono-go/compono/internal/host/watch"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/executor"
	"github.com/compono-go/compono/internal/run/teststate"
)

// conclude reports the outcome on the test, and returns whether all is well.
func (l *loop) conclude() bool {
	l.T.Helper()
	switch {
	case l.Failure != nil || len(l.Errors) > 0:
	case !l.finished:
		headline := fmt.Sprintf("%s: go test's -timeout was about to end the run after %d of %s; raise it, or ask for fewer",
			l.subject(), l.Passed, report.Count(l.search.Cases, "case"))
		l.errorf("%s", report.Seeded(headline, l.Root, l.Test))
	case l.search.Cases > 0:
		if l.Errors = l.Shortfalls(l.Session); len(l.Errors) == 0 {
			l.judgeUndecided()
		}
		if l.timeIsUp.Load() && !l.searched.Load() {
			l.say(fmt.Sprintf("%s: go test's -timeout ended the search before its %v were over; raise it to search for longer", report.Escape(l.subject()), l.search.For))
		}
	}
	l.settleRecipe()
	for _, text := range l.Errors {
		Succeeds(l.T, errors.New(text))
	}
	if l.Failure == nil {
		l.Failure = l.suspect
	}
	if l.Failure != nil {
		l.investigation(*l.Failure, l.note).Report(l.T)
	}
	ok := l.Failure == nil && len(l.Errors) == 0
	return l.summary.finish(&l.Tally, ok && l.search.Cases > 0) && ok
}

// judgeUndecided judges the covers for which -timeout, or the body's skips, left too few
// fresh cases. All that is known then is the label's share of the cases that passed.
func (l *loop) judgeUndecided() {
	cause := "the body skips nearly all of them"
	if l.timeIsUp.Load() {
		cause = "go test's -timeout was about to end the run"
	}
	for _, c := range l.Undecided(l.Session) {
		if count := l.Labels[c.Label]; 100*float64(count) < tolerance*c.Percent*float64(l.Passed) {
			headline := fmt.Sprintf("%s: Cover wants %v%% of the cases to have the label %q, but %d of %d have it; more fresh cases would make that sure, but %s",
				l.subject(), c.Percent, c.Label, count, l.Passed, cause)
			l.errorf("%s", report.Seeded(headline, l.Root, l.Test))
		}
	}
}

// settleRecipe records what became of the recipe in COMPONO_SEED.
//
// A Replay line names its property unless that is the first of its type. So if the
// first refuses a recipe that names none, a pass of a later one proves nothing.
func (l *loop) settleRecipe() {
	l.T.Helper()
	if !l.tookRecipe && l.refusal == "" {
		return
	}
	ps := teststate.Of[properties](l.T)
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if l.tookRecipe {
		teststate.TakeRecipe(l.T)
		if stale := ps.stale[l.subject()]; stale != "" && l.Env.Property == 0 && l.Failure == nil {
			l.errorf("COMPONO_SEED: the recipe passes here, but does not fit an earlier property of the same type: %s\n"+
				"Correct the recipe, or set COMPONO_PROPERTY=%d if it is meant for this one", stale, l.Session.number)
		}
		return
	}
	if teststate.RefuseRecipe(l.T, l.refusal); l.Test.Property == 0 {
		if ps.stale == nil {
			ps.stale = map[string]string{}
		}
		ps.stale[l.subject()] = l.refusal
	}
}

func (l *loop) investigation(f Failure, note *watch.Note) Finding {
	inv := l.Investigation(f)
	if inv.note = note; l.investigate != nil {
		return l.investigate(inv)
	}
	if l.canRestart() {
		inv.InNewProcess = l.runInNewProcess
	}
	return inv.Run()
}

// failLate hands a straggling goroutine's failure to the loop, or reports it itself
// if the loop has ended with a pass.
func (l *loop) failLate(r *executor.Result) {
	f := &Failure{Result: r, Unshrinkable: LateNote, After: r.Number}
	l.lateMu.Lock()
	defer l.lateMu.Unlock()
	if !l.lateFailure.CompareAndSwap(nil, f) || !l.closed || l.Failure != nil || l.search.Fuzzing {
		return
	}
	finding := l.investigation(*f, nil)
	defer func() {
		// A test that is over panics when it is failed, and its log is lost.
		if cause := recover(); cause != nil {
			panic(fmt.Sprintf("%v\n%v", cause, finding))
		}
	}()
	if !hasOutput(l.T) {
		finding.Report(l.T)
		return
	}
	// This goroutine has no line of the test that Errorf could name.
	fmt.Fprintln(l.T.Output(), finding)
	l.T.Fail()
}
