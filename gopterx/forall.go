package gopterx

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand"
	"reflect"
	"sync"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/host/env"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/runner"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/seed"
)

// ForAll returns the property that cond holds for every value of g. A panic in cond
// fails it too. Each call of cond gets a value of its own, which it may change.
//
// The property runs under [Check] and in a stock gopter.Properties. There gopter's
// output shows the seed, the fields that matter and the recipe, and COMPONO_SEED
// takes either one back, also a recipe that the output has wrapped.
func ForAll[T any](g *compose.Gen[T], cond func(T) bool) gopter.Prop {
	if cond == nil {
		return prop.ErrorProp(errors.New("gopterx.ForAll: the condition is nil; pass one"))
	}
	gen := (*plan.Gen[T])(g)
	f := &forAll{
		property: runner.Of(gen, func(t testing.TB, v T) {
			if !cond(v) {
				t.Fail()
			}
		}),
		holds: func(s seed.Seed) (bool, error) {
			v, err := gen.Create(s)
			return err == nil && cond(v), err
		},
		replay: func(r *recipe.Recipe) (any, error) {
			v, _, err := gen.Replay(r)
			return v, err
		},
		asPart: prop.ForAll(cond, Gen(g)),
		begun:  map[*rand.Rand]*gopter.PropResult{},
	}
	// A suite makes all of its properties before it runs any, so each of them will
	// know whether the recipe is meant for another.
	if vars, _ := env.Read(); vars.Recipe != nil {
		if _, err := f.replay(vars.Recipe); err == nil {
			claimed.Store(vars.Recipe.String(), true)
		}
	}
	return f.evaluate
}

// claimed holds the recipes in COMPONO_SEED that have fitted some property.
var claimed sync.Map

// forAll has no type parameter, so that all of its props have one address of code.
type forAll struct {
	property runner.Property
	holds    func(seed.Seed) (bool, error)
	replay   func(*recipe.Recipe) (any, error)
	// asPart serves inside a larger property that Check runs.
	asPart gopter.Prop

	mu sync.Mutex
	// begun holds gopter's runs, which only their random numbers tell apart, each with
	// its result if it needs no fresh case.
	begun map[*rand.Rand]*gopter.PropResult
}

// whoAreYou makes a prop of ForAll answer with itself, and run nothing.
var whoAreYou = new(gopter.GenParameters)

// forAllBehind recognizes a prop of ForAll without calling any other.
func forAllBehind(p gopter.Prop) (*forAll, bool) {
	if reflect.ValueOf(p).Pointer() != reflect.ValueOf(new(forAll).evaluate).Pointer() {
		return nil, false
	}
	f, ok := p(whoAreYou).Args[0].Arg.(*forAll)
	return f, ok
}

// evaluate runs one case in gopter's own loop.
func (f *forAll) evaluate(params *gopter.GenParameters) *gopter.PropResult {
	if params == whoAreYou {
		return &gopter.PropResult{Args: []*gopter.PropArg{{Arg: f}}}
	}
	if evaluations.of(params) != nil {
		return f.asPart(params)
	}
	s := seed.Seed(params.Rng.Uint64())
	if result := f.beginOnce(params, &s); result != nil {
		return result
	}
	return f.fresh(params, s)
}

// beginOnce makes gopter's other workers wait for the one that begins a run, or they
// would go on to fresh cases beside a recipe.
func (f *forAll) beginOnce(params *gopter.GenParameters, first *seed.Seed) *gopter.PropResult {
	f.mu.Lock()
	defer f.mu.Unlock()
	settled, ok := f.begun[params.Rng]
	if !ok {
		settled = f.begin(params, first)
		f.begun[params.Rng] = settled
	}
	if settled == nil {
		return nil
	}
	result := *settled // an enclosing property adds its own arguments
	return &result
}

// begin runs what comes before the fresh cases, and may set the first one's seed.
// It returns nil unless that settles the property.
func (f *forAll) begin(params *gopter.GenParameters, first *seed.Seed) *gopter.PropResult {
	p, in := f.property, suites.of(params)
	vars, err := env.Read()
	if err = errors.Join(err, p.Err()); err != nil {
		return errorResult(err)
	}
	if vars.Recipe != nil {
		if result := f.runRecipe(params, vars.Recipe); result != nil {
			return result
		}
	}
	if in != nil {
		*first = in.seed
	} else if vars.HasSeed {
		*first = vars.Seed
	}
	for i, r := range p.Examples() {
		c := runner.Case{Origin: report.Example, Number: i + 1, Recipe: r}
		if result := f.tryListed(params, c); result != nil {
			return result
		}
	}
	return nil
}

// runRecipe returns nil if the recipe is meant for another property.
func (f *forAll) runRecipe(params *gopter.GenParameters, r *recipe.Recipe) *gopter.PropResult {
	v, unfit := f.replay(r)
	_, isClaimed := claimed.Load(r.String())
	switch in := suites.of(params); {
	case in != nil:
		if in.offered(unfit); unfit != nil {
			return nil
		}
	case unfit != nil && isClaimed:
		return nil
	case unfit != nil:
		return errorResult(fmt.Errorf("COMPONO_SEED: the recipe fits no property; select its own test with -run, or correct it: %w", unfit))
	}
	if result := f.tryListed(params, runner.Case{Origin: report.Recipe, Seed: r.Seed, Recipe: r}); result != nil {
		return result
	}
	// Only a proof makes gopter stop after one case.
	arg := &gopter.PropArg{Label: "Passed on the one case in COMPONO_SEED", Arg: v, ArgFormatted: r.String()}
	return &gopter.PropResult{Status: gopter.PropProof, Args: []*gopter.PropArg{arg}}
}

// tryListed returns nil if the case passes.
func (f *forAll) tryListed(params *gopter.GenParameters, c runner.Case) *gopter.PropResult {
	var err error
	outcome := new(trial.Runner).Run(trial.ID{Seed: c.Seed}, 0, func(t testing.TB) { err = f.property.Try(t, c) })
	switch {
	case err != nil:
		return errorResult(err)
	case outcome.Bad():
		return f.falsified(params, c, outcome)
	}
	return nil
}

// fresh calls the condition directly, which is faster than a trial.
func (f *forAll) fresh(params *gopter.GenParameters, s seed.Seed) (result *gopter.PropResult) {
	c := runner.Case{Origin: report.Fresh, Seed: s}
	returned := false
	defer func() {
		if returned {
			return
		}
		if cause := recover(); cause == nil {
			fmt.Printf("! The condition ended the test, as t.Fatal does. Return false instead, and the case is shrunk.\nSeed: %v\n", s)
		} else if result = f.falsified(params, c, trial.Outcome{}); result.Error == nil {
			result.Labels = append(result.Labels, report.Escape(fmt.Sprint("panic: ", cause)))
		}
	}()
	holds, err := f.holds(s)
	switch returned = true; {
	case err != nil:
		return errorResult(fmt.Errorf("the case of seed %v cannot be built: %w", s, err))
	case !holds:
		return f.falsified(params, c, trial.Outcome{Status: trial.Failed})
	}
	return &gopter.PropResult{Status: gopter.PropTrue}
}

// falsified shrinks a failing case, and puts its report where gopter will print it.
func (f *forAll) falsified(params *gopter.GenParameters, c runner.Case, first trial.Outcome) *gopter.PropResult {
	asItStands := c.Origin == report.Recipe || params.MaxShrinkCount == 0
	found := f.property.Investigate(runner.Inquiry{Case: c, First: first, RunSeed: c.Seed, AsItStands: asItStands})
	arg := &gopter.PropArg{Label: "Value", ArgFormatted: found.Value}
	if shrunk, err := recipe.Parse(found.Recipe); err == nil {
		arg.Arg, _ = f.replay(shrunk)
		arg.OrigArg, _ = f.replay(cmp.Or(c.Recipe, recipe.FromSeed(c.Seed)))
		if in := suites.of(params); in != nil {
			in.failedOn(f, found.Subject, found.Recipe)
		}
	}
	found.Value = ""
	result := &gopter.PropResult{Status: gopter.PropFalse, Args: []*gopter.PropArg{arg}, Labels: []string{found.String()}}
	if len(found.Messages) > 0 {
		// Only a panic leaves a message. gopter calls that an error, and prints no labels for one.
		result.Status, result.Error = gopter.PropError, errors.New(found.String())
	}
	return result
}

func errorResult(err error) *gopter.PropResult {
	return &gopter.PropResult{Status: gopter.PropError, Error: errors.New(report.Escape(err.Error()))}
}
