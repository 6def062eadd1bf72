package runner

import (
	"slices"
	"time"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/host/watch"
	"github.com/compono-go/compono/internal/output/gosyntax"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/executor"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/internal/search/edit"
	"github.com/compono-go/compono/internal/search/shrink"
	"github.com/compono-go/compono/seed"
)

// Investigation is all that follows a failure: saving the case, confirming it,
// shrinking it, and learning which parts matter. It needs no test. Only Result and
// Local are required.
type Investigation struct {
	Failure
	// NoShrink reports the case as it stands. So does an Unshrinkable one.
	NoShrink bool
	// Notes go under the report's headline.
	Notes []string

	// Local builds inputs. It also runs the body, unless Executor is set.
	Local    *executor.Local
	Executor executor.Executor
	// Fresh, if set, runs a case in a process that has run no other.
	Fresh func(executor.Case, executor.Limits) (*executor.Result, error)
	// Limit says how long one run may take, and when the last must have ended.
	Limit trial.Limit

	// Test is what the Replay line runs. Without a name the line is only the recipe.
	Test    report.Test
	RunSeed seed.Seed
	// Keep saves a recipe in place of the one before it, and returns the file's path.
	// It is called before the body runs again, and once more after shrinking.
	Keep func(recipe string) (path string, err error)

	// byRunSeed says that only RunSeed finds the case again, with needsCases if that is not 0.
	byRunSeed  bool
	needsCases int
	// fixtures is the seed of the test's fixtures, if it has any.
	fixtures  *seed.Seed
	fakeClock bool
	note      *watch.Note
}

// Investigation returns the investigation of a failure of this session.
func (s *Session) Investigation(f Failure) Investigation {
	inv := Investigation{
		Failure: f, Local: s.Local, Limit: trial.Limit{Deadline: s.Deadline}, Test: s.Test, RunSeed: s.Root,
		NoShrink:  f.Result.Origin == report.File || f.Result.Origin == report.Recipe,
		byRunSeed: s.needsRunSeed(&f.Result.Case), fixtures: s.fixtures, fakeClock: s.fakeClock,
	}
	if f.After >= s.ownCases {
		inv.needsCases = f.After + 1
	}
	if !inv.NoShrink && !s.Env.NoSave {
		inv.Keep = s.Folder.Keeper()
	}
	return inv
}

// The budgets. Each phase also leaves half of the time before the deadline to what follows.
const (
	shrinkRuns  = 100_000
	shrinkTime  = 30 * time.Second
	explainRuns = 2000
	explainTime = 3 * time.Second
	// maxOthers is how many failures at other places are listed.
	maxOthers = 5
)

// inquiry is an [Investigation] under way.
type inquiry struct {
	Investigation
	finding Finding
	// original is the full tree of the case as it first failed.
	original *recipe.Recipe
	// best is the latest run of the simplest case so far. A candidate must fail as it did.
	best   *executor.Result
	others []other
	// repeats is how often a case runs before it counts as passing.
	repeats    int
	explaining bool
	runs
}

// other is the simplest case so far that fails at some other place.
type other struct {
	trial.Outcome
	recipe *recipe.Recipe
}

// Run returns the report of the failure.
func (inv Investigation) Run() Finding {
	q := &inquiry{Investigation: inv, best: inv.Result, repeats: 1}
	r := inv.Result
	if r.Origin == report.Example && r.Recipe == nil {
		example := inv.Local.Examples()[r.Number-1]
		if r.Tree != nil && r.CanDescribe() {
			draws := r.Describe(r.Tree)
			example.Shown.Draws, example.Shown.Actions = draws.Draws, draws.Actions
		}
		return q.withoutRecipe(example.Shown, example.Cause)
	}
	if q.original = r.Tree; q.original == nil {
		var err error
		if _, q.original, err = inv.Local.Prepare(r.Case); err != nil {
			return q.withoutRecipe(report.Description{Subject: inv.Local.Property.Subject}, err)
		}
	}
	marked, given := q.original, edit.MarkAll(q.original)
	if r.Recipe != nil && (r.Origin == report.File || r.Origin == report.Recipe) {
		marked, given = markPins(q.original, r.Recipe), r.Recipe
	}
	// Any later run may kill the process, so the case is saved first.
	q.finding = inv.AsItIs(report.Description{Subject: inv.Local.Property.Subject}, q.text(given, r.Outcome))
	unshrunk := q.finding
	if !inv.NoShrink && inv.Unshrinkable == "" && q.shrink(&unshrunk) {
		return q.finding
	}
	unshrunk.show(q.describe(r, marked, false))
	return unshrunk
}

// withoutRecipe reports a case that has no tree, and so can be neither shrunk nor saved.
func (q *inquiry) withoutRecipe(d report.Description, cause error) Finding {
	q.Notes = append(q.Notes, "The case has no recipe, so it is not shrunk: "+cause.Error())
	return q.AsItIs(d, "")
}

// text returns the recipe that replays a tree, given a run of it.
func (q *inquiry) text(tree *recipe.Recipe, run trial.Outcome) string {
	if q.fixtures == nil || !tree.Pinned || run.UsedSeed {
		return tree.String()
	}
	// The test's fixtures take the recipe's seed, which a pinned case has no other use for.
	withFixtures := *tree
	withFixtures.Seed = *q.fixtures
	return withFixtures.String()
}

// shrink leaves the report of the shrunk case in q.finding. If the case must be
// reported unshrunk, it says why in unshrunk and returns false.
func (q *inquiry) shrink(unshrunk *Finding) bool {
	again := q.run(q.replay(q.original), q.isHasty())
	if q.halted != "" {
		unshrunk.Unfinished = q.halted
		return false
	}
	if !again.Bad() {
		return q.shrinkIntermittent(unshrunk)
	}
	q.best = again
	s, complete := q.minimize()
	switch {
	case !complete:
		q.finish(q.explain(s, false))
		return true
	case q.isHasty() && !q.failsSteadily(s.Best(), 1):
		unshrunk.Notes = append(unshrunk.Notes, "It is not shrunk, since no smaller case was proved to fail within the full limits of time and stack.")
		return false
	case q.leaks(s.Best()):
		unshrunk.Leaks = true
		return false
	}
	// Explaining often ends with so many failures in a row that few more are needed.
	explained := q.explain(s, true)
	if !q.isHasty() && !q.failsSteadily(s.Best(), max(1, confirmRuns-q.streak)) {
		return q.shrinkIntermittent(unshrunk)
	}
	q.finish(explained)
	return true
}

// minimize returns a shrinker that has done its work, and whether it got to the end.
func (q *inquiry) minimize() (s *shrink.Shrinker, complete bool) {
	if q.best.Draws > 0 || q.Local.Property.Draws() {
		s = shrink.NewDrawing(q.original, func(edited *recipe.Recipe) (*recipe.Recipe, shrink.Verdict) {
			return q.judge(executor.Edit(edited), nil)
		})
	} else {
		// Building is cheap and pure, so only a candidate that is simpler and new is run.
		fit := func(edited *recipe.Recipe) (executor.Case, *recipe.Recipe, error) {
			return q.Local.Prepare(executor.Edit(edited))
		}
		s = shrink.New(q.original, fit, func(c executor.Case, full *recipe.Recipe) shrink.Verdict {
			_, verdict := q.judge(c, full)
			return verdict
		})
	}
	q.lastWords = ""
	complete = s.Minimize(q.budget(shrinkRuns, shrinkTime))
	if q.finding.Runs += s.Runs(); !complete {
		q.finding.Unfinished = q.whyUnfinished(s)
	}
	return s, complete
}

// judge runs a candidate of the shrinker. built is its tree, unless only running gives that.
func (q *inquiry) judge(c executor.Case, built *recipe.Recipe) (*recipe.Recipe, shrink.Verdict) {
	r := q.runUntilBad(c)
	tree := built
	if tree == nil {
		tree = r.Tree
	}
	if tree == nil && r.Unbuilt == "" && q.halted == "" { // another process sends no tree without draws
		_, tree, _ = q.Local.Prepare(c)
	}
	switch {
	case tree == nil, r.Unbuilt != "", built != nil && r.Draws > 0: // the last has choices that the shrinker does not know of
	case r.Same(q.best.Outcome):
		if !q.explaining && (built != nil || q.best.Tree == nil || shrink.Compare(tree, q.best.Tree) < 0) {
			r.Tree = tree
			q.best, q.lastWords = r, ""
		}
		return tree, shrink.Failed
	case r.Bad():
		q.meet(other{r.Outcome, tree})
	case r.Status == trial.Passed && q.halted == "":
		return tree, shrink.Passed
	}
	if q.halted != "" {
		return nil, shrink.Halt
	}
	return tree, shrink.Other
}

func (q *inquiry) meet(o other) {
	if o.Status == trial.Hung && o.Cause == "" {
		o.Cause = "it did not return in time"
	}
	switch i := slices.IndexFunc(q.others, func(known other) bool { return known.Same(o.Outcome) }); {
	case i < 0 && len(q.others) < maxOthers:
		q.others = append(q.others, o)
	case i >= 0 && shrink.Compare(o.recipe, q.others[i].recipe) < 0:
		q.others[i] = o
	}
}

// An explanation is the best case, marked for the report and for the recipe.
type explanation struct {
	listed, pinned *recipe.Recipe
	restIsFree     bool
}

// explain learns which parts of the best case matter, if it is fully shrunk.
func (q *inquiry) explain(s *shrink.Shrinker, shrunk bool) explanation {
	// Without an explanation any zero may be the cause, so the recipe spells them all.
	e := explanation{listed: s.Best(), pinned: edit.MarkAll(s.Best())}
	if !shrunk {
		return e
	}
	if e.listed = edit.MarkNonSimplest(e.listed); q.halted != "" {
		return e
	}
	q.explaining = true
	defer func() { q.explaining = false }()
	// Marks from half an explanation would hide parts that may matter.
	if marked, complete := s.Explain(q.budget(explainRuns, explainTime)); complete {
		return explanation{marked, marked, s.RestIsFree() && gosyntax.Explained(marked)}
	}
	return e
}

// finish saves the best case, and completes the finding.
func (q *inquiry) finish(e explanation) {
	withRuns := *e.pinned
	withRuns.Runs = q.replayRuns
	q.keep(&q.finding, q.text(&withRuns, q.best.Outcome))
	q.finding.show(q.describe(q.best, e.listed, true))
	q.finding.RestIsFree = e.restIsFree && !q.best.UsedSeed
	for _, o := range q.others {
		q.finding.Others = append(q.finding.Others, report.Other{Place: trial.ShortPlace(o.Place), Message: o.Cause, Recipe: q.text(o.recipe, o.Outcome)})
	}
}

// describe shows the case of r, with the marks of a copy of its tree, and returns the
// outcome that goes with it. Drawn values may differ in each run, as ids do, so both
// must come from one. If mayRun is set that is a new one, which copies each draw before
// the body can change it.
func (q *inquiry) describe(r *executor.Result, marked *recipe.Recipe, mayRun bool) (report.Description, trial.Outcome) {
	if r.Draws == 0 {
		return q.Local.DescribeInput(marked), r.Outcome
	}
	outcome := r.Outcome
	if mayRun && q.halted == "" || !r.CanDescribe() {
		c := q.replay(marked)
		c.Show, q.halted = true, ""
		if again := q.runUntilBad(c); again.Same(outcome) && again.Unbuilt == "" {
			r, outcome = again, again.Outcome
		} else if !r.CanDescribe() {
			r = again
		}
	}
	switch {
	case r.CanDescribe():
		return r.Describe(marked), outcome
	case r.Shown != nil:
		return *r.Shown, outcome
	}
	return report.Description{Subject: q.Local.Property.Subject}, outcome
}

func (q *inquiry) budget(runs int, most time.Duration) shrink.Budget {
	if q.fakeClock {
		return shrink.Budget{Runs: runs}
	}
	if !q.Limit.Deadline.IsZero() {
		most = min(most, time.Until(q.Limit.Deadline)/2)
	}
	return shrink.Budget{Runs: runs, Deadline: time.Now().Add(most)}
}

func (q *inquiry) whyUnfinished(s *shrink.Shrinker) string {
	switch {
	case q.halted != "":
		return q.halted
	case s.Runs() >= shrinkRuns:
		return "the budget of runs was spent"
	}
	return "time ran out"
}
