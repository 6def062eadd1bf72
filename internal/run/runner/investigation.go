package runner

import (
	"errors"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/host/watch"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/executor"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/internal/search/edit"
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
	// InNewProcess, if set, runs a case in a process that has run no other.
	InNewProcess func(executor.Case, executor.Limits) (*executor.Result, error)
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

// investigator is the state of one [Investigation.Run].
type investigator struct {
	Investigation
	finding Finding
	// original is the full tree of the case as it first failed.
	original *recipe.Recipe
	// best is the latest run of the simplest case so far. A candidate must fail as it did.
	best   *executor.Result
	others []other
	// repeats is how often a case runs before it counts as passing.
	repeats int
	// explaining says that cases run only to learn what matters, so none replaces best.
	explaining bool
	runs
}

// Run returns the report of the failure.
func (inv Investigation) Run() Finding {
	q := &investigator{Investigation: inv, best: inv.Result, repeats: 1}
	r := inv.Result
	if r.Origin == report.Example && r.Recipe == nil {
		example := inv.Local.Examples()[r.Number-1]
		if r.Tree != nil && r.CanDescribe() {
			draws := r.Describe(r.Tree)
			example.Shown.Draws, example.Shown.Actions = draws.Draws, draws.Actions
		}
		return q.withoutRecipe(example.Shown, example.Cause)
	}
	if r.Tree == nil && r.Draws > 0 && inv.Unshrinkable == LateNote {
		return q.withoutRecipe(report.Description{Subject: inv.Local.Property.Subject}, errors.New("it had passed, so its draws were not kept; its seed gives them again"))
	}
	if q.original = r.Tree; q.original == nil {
		var err error
		if _, q.original, err = inv.Local.Prepare(r.Case); err != nil {
			return q.withoutRecipe(report.Description{Subject: inv.Local.Property.Subject}, err)
		}
	}
	// marked is for the report, and given is the recipe of the case as it stands.
	marked, given := q.original, edit.MarkAll(q.original)
	if r.Recipe != nil && (r.Origin == report.File || r.Origin == report.Recipe) {
		marked, given = markPins(q.original, r.Recipe), r.Recipe
	}
	// Any later run may kill the process, so the case is saved first.
	q.finding = inv.Unshrunk(report.Description{Subject: inv.Local.Property.Subject}, q.text(given, r.Outcome))
	unshrunk := q.finding
	if !inv.NoShrink && inv.Unshrinkable == "" && q.shrink(&unshrunk) {
		return q.finding
	}
	unshrunk.show(q.describe(r, marked, false))
	return unshrunk
}

// withoutRecipe reports a case that has no tree, and so can be neither shrunk nor saved.
func (q *investigator) withoutRecipe(d report.Description, cause error) Finding {
	q.Notes = append(q.Notes, "The case has no recipe, so it is not shrunk: "+cause.Error())
	return q.Unshrunk(d, "")
}

// text returns the recipe that replays a tree, given a run of it.
func (q *investigator) text(tree *recipe.Recipe, run trial.Outcome) string {
	if q.fixtures == nil || !tree.Pinned || run.UsedSeed {
		return tree.String()
	}
	// The test's fixtures take the recipe's seed, which a pinned case has no other use for.
	withFixtures := *tree
	withFixtures.Seed = *q.fixtures
	return withFixtures.String()
}
