package runner

import (
	"slices"
	"testing"
	"time"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/internal/search/shrink"
)

// The budgets. Each phase also leaves half of the time before the deadline to what follows.
const (
	shrinkRuns  = 100_000
	shrinkTime  = 30 * time.Second
	explainRuns = 2000
	explainTime = 3 * time.Second
	// slowBody is the mean time of a run above which explaining is not worth the wait.
	slowBody = 100 * time.Millisecond

	// A candidate hangs if it takes patience and slowdown times as long as the original.
	patience = 3 * time.Second
	slowdown = 20
	// maxHangs is few, because the goroutine of each may spin until the process ends.
	maxHangs  = 2
	maxOthers = 5
)

// investigation shrinks and explains one failure.
type investigation struct {
	Inquiry
	original *recipe.Recipe
	shrinker *shrink.Shrinker
	replay   func(testing.TB, *recipe.Recipe)
	describe func(full *recipe.Recipe, explained bool) report.Description

	runner  trial.Runner
	finding Finding
	// target is the failure that a candidate must repeat.
	target     trial.Outcome
	explaining bool
	others     []other
	limit      time.Duration
	hangs      int
	runs       int
	busy       time.Duration
	// lastWords is the report of the best case so far, or empty if that has changed.
	lastWords string
	// halted says why the body cannot run again.
	halted string
}

// other is the simplest case so far that fails at some other place.
type other struct {
	trial.Outcome
	recipe *recipe.Recipe
}

func (inv *investigation) conclude() Finding {
	// Any later run may kill the process, so the case is saved first.
	inv.finding = inv.Finding(inv.describe(inv.original, false), inv.original.String())
	original := inv.finding
	original.Flaky = true

	again := inv.rerun(inv.original)
	if !inv.First.Bad() {
		original.Messages = again.Messages
	}
	switch {
	case inv.halted != "":
		inv.finding.Unfinished = inv.halted
		return inv.finding
	case !again.Bad():
		return original
	}
	inv.target, inv.finding.Messages, inv.lastWords = again, again.Messages, ""
	inv.limit = patience + slowdown*inv.busy

	complete := inv.shrinker.Minimize(inv.budget(shrinkRuns, shrinkTime))
	best := inv.shrinker.Best()
	inv.finding.Runs = inv.shrinker.Runs()
	if !complete {
		inv.finding.Unfinished = inv.whyUnfinished()
	}
	// A body that fails at random leads the shrinker to a case that is innocent.
	if complete && best != inv.original && !inv.rerun(best).Bad() && inv.halted == "" {
		return original
	}
	return inv.finish(best, complete)
}

func (inv *investigation) finish(best *recipe.Recipe, shrunk bool) Finding {
	explained := false
	if shrunk && inv.halted == "" && inv.busy/time.Duration(inv.runs) < slowBody {
		inv.explaining = true
		// Marks from half an explanation would hide parts that may matter.
		if marked, complete := inv.shrinker.Explain(inv.budget(explainRuns, explainTime)); complete {
			best, explained = marked, true
		}
	}
	if shrunk && !explained {
		markUnsimple(best.Tree)
	}
	f := inv.finding
	f.Description = inv.describe(best, explained)
	inv.keep(&f, best.String())
	for _, o := range inv.others {
		f.Others = append(f.Others, report.Other{Place: trial.ShortPlace(o.Place), Message: o.Cause, Recipe: o.recipe.String()})
	}
	return f
}

func (inv *investigation) budget(runs int, most time.Duration) shrink.Budget {
	if inv.fakeClock {
		return shrink.Budget{Runs: runs}
	}
	if !inv.Deadline.IsZero() {
		most = min(most, time.Until(inv.Deadline)/2)
	}
	return shrink.Budget{Runs: runs, Deadline: time.Now().Add(most)}
}

func (inv *investigation) whyUnfinished() string {
	switch {
	case inv.halted != "":
		return inv.halted
	case inv.shrinker.Runs() >= shrinkRuns:
		return "the budget of runs was spent"
	}
	return "time ran out"
}

func (inv *investigation) rerun(r *recipe.Recipe) trial.Outcome {
	return inv.run(r, func(t testing.TB) { inv.replay(t, r) })
}

// judge runs a candidate of the shrinker.
func (inv *investigation) judge(candidate *recipe.Recipe, body func(testing.TB)) shrink.Verdict {
	outcome := inv.run(candidate, body)
	switch {
	case outcome.Same(inv.target):
		if !inv.explaining {
			inv.lastWords = ""
			inv.finding.Messages, inv.finding.Recipe = outcome.Messages, candidate.String()
		}
		return shrink.Failed
	case outcome.Bad():
		inv.meet(other{outcome, candidate})
	}
	switch {
	case inv.halted != "":
		return shrink.Halt
	case outcome.Status == trial.Passed:
		return shrink.Passed
	}
	return shrink.Other
}

func (inv *investigation) meet(o other) {
	if o.Status == trial.Hung && o.Cause == "" {
		o.Cause = "it did not return in time"
	}
	switch i := slices.IndexFunc(inv.others, func(known other) bool { return known.Same(o.Outcome) }); {
	case i < 0 && len(inv.others) < maxOthers:
		inv.others = append(inv.others, o)
	case i >= 0 && shrink.Compare(o.recipe, inv.others[i].recipe) < 0:
		inv.others[i] = o
	}
}

// run runs one case. If it cannot, it sets halted and returns a pass.
func (inv *investigation) run(r *recipe.Recipe, body func(testing.TB)) trial.Outcome {
	if !inv.Deadline.IsZero() && time.Now().After(inv.Deadline) {
		inv.halted = "time ran out"
		return trial.Outcome{}
	}
	inv.leaveWord(r)
	defer func(start time.Time) {
		inv.runs++
		if !inv.fakeClock {
			inv.busy += time.Since(start)
		}
	}(time.Now())
	if inv.Elsewhere == nil {
		return inv.runHere(body)
	}
	outcome, err := inv.Elsewhere(r)
	if err != nil {
		inv.halted = err.Error()
		return trial.Outcome{}
	}
	return outcome
}

func (inv *investigation) runHere(body func(testing.TB)) trial.Outcome {
	limit := timeLeft(inv.Deadline)
	ownLimit := inv.limit > 0 && !inv.fakeClock && (limit == 0 || inv.limit < limit)
	if ownLimit {
		limit = inv.limit
	}
	outcome := inv.runner.Run(trial.ID{Seed: inv.original.Seed}, limit, body)
	if outcome.Status != trial.Hung {
		return outcome
	}
	if !ownLimit {
		inv.halted = "time ran out"
		return trial.Outcome{}
	}
	if inv.hangs++; inv.hangs >= maxHangs {
		inv.halted = "other cases hung"
	}
	return outcome
}

// leaveWord makes sure that the best case so far is printed if r kills the process.
func (inv *investigation) leaveWord(r *recipe.Recipe) {
	if inv.note == nil {
		return
	}
	if inv.lastWords == "" {
		f := inv.finding
		f.Description = report.Description{Subject: f.Subject}
		f.Notes = []string{"The test process ended during shrinking, so this case is not fully shrunk."}
		// The report ends where this other failure's recipe goes.
		f.Others = []report.Other{{Message: "the test process ended while this case ran"}}
		inv.lastWords = f.String()
	}
	inv.note.Write(inv.lastWords + r.String())
}
