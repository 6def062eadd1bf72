package runner

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/run/executor"
	"github.com/compono-go/compono/internal/search/edit"
)

// Shrinking assumes that a case's verdict depends on that case alone. This file finds
// the two ways in which that is false: chance, and state that earlier cases left behind.

const (
	// A shrunk case is trusted after confirmRuns failures in a row, or confirmTime of them.
	// A failure that depends on the order of a small map recurs 7 times in 8.
	confirmRuns = 16
	confirmTime = time.Second

	// A rate is estimated from enoughFailures, or from estimateRuns, or after estimateTime
	// from minEstimateRuns.
	enoughFailures  = 20
	estimateRuns    = 2000
	estimateTime    = 3 * time.Second
	minEstimateRuns = 10

	// A candidate that has the rate of the original is missed with the chance
	// candidateMiss. It runs at least minRepeats times, since a smaller case often
	// fails less often. A replay misses with the chance replayMiss.
	candidateMiss, replayMiss = 0.01, 1e-6
	minRepeats, maxRepeats    = 40, 10_000
)

// rate is how often a case has failed in the way that is sought.
type rate struct{ failures, runs int }

// repeats returns how many runs miss the failure with at most the given chance. It
// assumes half the rate that was seen, which is only an estimate.
func (r rate) repeats(miss float64) int {
	chance := float64(r.failures) / float64(r.runs) / 2
	return min(int(math.Ceil(math.Log(miss)/math.Log1p(-chance))), maxRepeats)
}

// measure runs a case until done is content, and keeps its last failure as the best run.
func (q *investigator) measure(tree *recipe.Recipe, done func(rate, time.Duration) bool) (seen rate) {
	for start := time.Now(); q.halted == ""; {
		r := q.run(replay(tree), false)
		if seen.runs++; r.Bad() && (r.Same(q.best.Outcome) || !q.best.Bad()) {
			seen.failures++
			r.Tree, q.best = tree, r
		}
		if done(seen, time.Since(start)) {
			break
		}
	}
	return seen
}

// failsSteadily reports whether a case fails in each of some runs, within the full limits.
func (q *investigator) failsSteadily(tree *recipe.Recipe, runs int) bool {
	seen := q.measure(tree, func(seen rate, took time.Duration) bool {
		return seen.failures < seen.runs || seen.runs == runs || took >= confirmTime
	})
	return seen.failures == seen.runs || q.halted != ""
}

func (q *investigator) estimate(tree *recipe.Recipe) rate {
	return q.measure(tree, func(seen rate, took time.Duration) bool {
		return seen.failures >= enoughFailures && seen.runs >= 100 || seen.runs == estimateRuns || took >= estimateTime && seen.runs >= minEstimateRuns
	})
}

// shrinkIntermittent is [investigator.shrink] for a failure that comes and goes, as one that
// depends on the order of a map does. That is usually a real bug.
func (q *investigator) shrinkIntermittent(unshrunk *Finding) bool {
	q.best, q.others = q.Result, nil
	original := q.estimate(q.original)
	if original.failures == 0 {
		unshrunk.Flaky, unshrunk.Unfinished = q.halted == "", q.halted
		if o := q.Result.Observed; o != nil && slices.ContainsFunc(o.Actions, func(a executor.Action) bool { return a.Skips > 0 }) {
			unshrunk.Notes = append(unshrunk.Notes, "An action skipped in this case, and a replay leaves that out. Does it change something before it calls t.Skip?")
		}
		return false
	}
	q.repeats = max(original.repeats(candidateMiss), minRepeats)
	s, complete := q.minimize()
	shrunk := q.estimate(s.Best())
	if shrunk.failures == 0 { // it was luck, or time is up
		tree := edit.MarkAll(q.original)
		tree.Runs = original.repeats(replayMiss)
		q.keep(unshrunk, q.text(tree, q.Result.Outcome))
		unshrunk.Notes = append(unshrunk.Notes, original.note(tree.Runs))
		return false
	}
	if shrunk.failures < shrunk.runs { // otherwise shrinking has removed the chance
		q.repeats, q.replayRuns = max(q.repeats, shrunk.repeats(candidateMiss)), shrunk.repeats(replayMiss)
		q.finding.Notes = append(q.finding.Notes, shrunk.note(q.replayRuns))
	}
	q.finish(q.explain(s, complete))
	return true
}

func (r rate) note(replayRuns int) string {
	return fmt.Sprintf("The failure comes and goes: this case failed in %d of %d runs (%.2g%%). Its recipe runs it up to %d times.",
		r.failures, r.runs, math.Min(99, 100*float64(r.failures)/float64(r.runs)), replayRuns)
}

// leaks reports whether a shrunk case fails only because of what an earlier failure
// left behind. The sign is that a case which passed now fails each time. If none has
// passed, only a new process can tell.
func (q *investigator) leaks(shrunk *recipe.Recipe) bool {
	if q.Control != nil {
		control, failures := *q.Control, 0
		for start := time.Now(); failures < confirmRuns && (failures < 2 || time.Since(start) < confirmTime); failures++ {
			if !q.run(control, true).Same(q.best.Outcome) {
				failures = 0
				break
			}
		}
		if failures > 0 {
			return true
		}
	}
	// A sandbox has not run the control, so a pass there says less, and a new one is cheap.
	if q.InNewProcess == nil || q.hasReducedLimits() || q.Executor == nil && (q.Control != nil || q.sawPass) || edit.Fingerprint(shrunk.Tree) == edit.Fingerprint(q.original.Tree) {
		return false
	}
	for range 2 { // one pass may be chance
		if r, err := q.InNewProcess(replay(shrunk), q.limits(true)); err != nil || r.Unbuilt != "" || r.Bad() {
			return false
		}
	}
	return true
}
