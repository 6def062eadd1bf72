// Package executor runs one case of a property, and returns what came of it.
//
// A [Case] says where the choices come from: a seed, a recipe, an edited tree or a
// fuzzer's bytes. [Local] builds the input from them, runs the body in a trial,
// answers the body's draws from the same choices, and returns a [Result].
package executor

import (
	"sync"
	"testing"
	"time"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/seed"
)

// Executor runs cases, in this process or in another.
type Executor interface {
	// Run runs one case. An error says that the executor cannot run any more.
	Run(c Case, limits Limits) (*Result, error)
}

// Limits bound one run. A zero field sets no bound.
type Limits struct {
	trial.Limit
	// Stack is the most bytes of stack. Only another process can apply it.
	Stack int
}

// Within returns the limits of a run that may take d.
func Within(d time.Duration) Limits { return Limits{Limit: trial.Limit{Each: d}} }

// Case identifies one case. Its choices come from Recipe if that is set, from Input if
// its Origin is the fuzzer, and otherwise from Seed.
type Case struct {
	Origin report.Origin
	// Lenient fits Recipe, an edited tree, to the nearest valid case. Otherwise a pin
	// that does not fit makes the case stale.
	Lenient bool
	// Record asks for the tree, which a body that draws returns anyway.
	Record bool
	// Show says that someone will read about this run: its log is kept even if it
	// passes, and each draw is copied before the body can change it.
	Show bool
	// Number counts the cases of a search, or the examples, from 1.
	Number int
	Seed   seed.Seed
	Recipe *recipe.Recipe
	Input  []byte
	// File is the path of a saved case.
	File string

	// prepared is set by [Local.Prepare], and serves one run.
	prepared *prepared
}

// Replay returns the case that runs exactly r.
func Replay(origin report.Origin, r *recipe.Recipe) Case {
	return Case{Origin: origin, Seed: r.Seed, Recipe: r}
}

// Edit returns the case that is nearest to an edited tree.
func Edit(edited *recipe.Recipe) Case {
	return Case{Origin: report.Edited, Seed: edited.Seed, Recipe: edited, Lenient: true}
}

// Text returns a recipe for the case, as far as that is known before it has run.
func (c Case) Text() string {
	switch {
	case c.prepared != nil:
		return c.prepared.tree(c.Seed).String()
	case c.Recipe != nil:
		return c.Recipe.String()
	}
	return recipe.FromSeed(c.Seed).String()
}

// Result is what came of one case. Its exported fields can cross between processes.
type Result struct {
	Case
	trial.Outcome
	// Unbuilt says why the input or a draw has no value. The Outcome then means nothing.
	Unbuilt string
	// Rejected says that the cause is a filter or a stale pin, and no fault of a generator.
	Rejected bool
	// Proved says that the property holds for all cases, as a gopter property can.
	Proved bool
	// Draws counts the body's draws and steps.
	Draws int
	// Tree holds all the choices of the case, if they were recorded.
	Tree *recipe.Recipe
	// Observed is nil if the body gave no feedback and ran no machine.
	Observed *Observations
	// Shown is the case's description, if another process was asked for one.
	Shown *report.Description

	local *Local
	// mu guards the run's state from the body's goroutines, which may outlive it.
	mu               sync.Mutex
	over, failedLate bool
	*prepared
}

// prepared is a case whose input is built.
type prepared struct {
	// builder is open for draws. A case that is not expected to draw has only input, its tree.
	builder *build.Case
	input   *recipe.Recipe
	// replayer is set if the choices are pins, which must all be used.
	replayer *recipe.Replayer
	// body is the property's, with the input bound. It is nil once it has run.
	body func(testing.TB)
	// fixed says that the run must use this builder, whose chooser is not the case's own.
	fixed bool
	// steps counts the steps of the case's machines so far, and noted its draws and
	// steps that were offered to the watcher.
	steps, noted int
}

// tree returns the choices so far, as those of the case with the seed s.
func (p *prepared) tree(s seed.Seed) *recipe.Recipe {
	tree := p.input
	if p.builder != nil {
		tree = p.builder.Tree()
	}
	tree.Seed = s // a fuzzer's input is built from another
	return tree
}

// Observations are what a body has told the search about its case.
type Observations struct {
	// Labels are sorted, and hold no name twice.
	Labels []string
	// Score is the highest that the body gave, if Scored.
	Score  float64
	Scored bool
	// Actions has an entry for each action of each machine.
	Actions []Action
	// Stuck lists, for each machine that ran no step because all of them skipped, its actions' names.
	Stuck [][]string
}

// Action counts how often an action of a machine ran, and how often it skipped.
type Action struct {
	Name         string
	Steps, Skips int
}
