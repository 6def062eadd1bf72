package gopterx

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/leanovate/gopter"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/runner"
	"github.com/compono-go/compono/internal/run/trial"
)

var errNoRecipe = errors.New("a recipe with edits needs a property whose whole case is one value of a Compono generator, and this one has other inputs")

// stockProperty presents any gopter property to the search loop. A case is a seed,
// from which come gopter's random numbers and its size.
type stockProperty struct {
	prop  gopter.Prop
	sizes sizes
	// pkg is the package in which a reported value must compile.
	pkg string
	// last is the latest evaluation that came to an end, with a result or by t.Fatal.
	last atomic.Pointer[evaluation]
}

// Err implements [runner.Property]. gopter finds a mistake only by running.
func (*stockProperty) Err() error { return nil }

// Subject implements [runner.Property].
func (*stockProperty) Subject() string { return "The property" }

// Examples implements [runner.Property].
func (*stockProperty) Examples() []*recipe.Recipe { return nil }

// Try implements [runner.Property].
func (p *stockProperty) Try(t testing.TB, c runner.Case) error {
	e := &evaluation{seed: c.Seed}
	if c.Recipe != nil && !isBareSeed(c.Recipe) {
		e.pins = c.Recipe
	}
	defer p.last.Store(e)
	e.run(p.prop, p.sizes)
	switch {
	case e.unbuilt != nil:
		return e.unbuilt
	case e.pins != nil && !e.isWhole():
		return errNoRecipe
	case e.result.Status == gopter.PropProof:
		return runner.ErrProved
	}
	judge(t, e.result)
	return nil
}

// judge does to t what gopter's result calls for.
func judge(t testing.TB, result *gopter.PropResult) {
	switch {
	case result.Success():
		return
	case result.Status == gopter.PropUndecided && len(result.Args) == 0:
		t.Skip("gopter discarded the case, and is exhausted by so many: look for a SuchThat that seldom holds, or an empty range")
	case result.Status == gopter.PropUndecided && !isDerailed(result):
		t.Skip("the condition left the case undecided, and gopter is exhausted by so many")
	}
	for _, label := range result.Labels {
		if label != "" {
			t.Log(label)
		}
	}
	if result.Error != nil {
		t.Log("error: " + result.Error.Error() + conditionFrames(result.ErrorStack))
	}
	t.Fail()
}

// isDerailed reports whether gopter, in shrinking a failure, took an undecided
// candidate for a failing one. It would go on to count the case as discarded.
func isDerailed(result *gopter.PropResult) bool {
	return result.Status == gopter.PropUndecided &&
		slices.ContainsFunc(result.Args, func(arg *gopter.PropArg) bool { return arg.Shrinks > 0 })
}

// conditionFrames cuts a stack down to what lies between the panic and gopter.
func conditionFrames(stack []byte) string {
	_, text, ok := strings.Cut(string(stack), "\npanic(")
	if !ok {
		return ""
	}
	var kept strings.Builder
	lines := strings.Split(text, "\n")
	for i := 2; i+1 < len(lines); i += 2 {
		function := lines[i][:max(0, strings.LastIndex(lines[i], "("))]
		if function == "reflect.Value.call" || strings.HasPrefix(function, "github.com/leanovate/gopter") {
			break
		}
		place, _, _ := strings.Cut(lines[i+1], " +0x")
		kept.WriteString("\n" + function + "\n" + place)
	}
	return kept.String()
}

// Investigate implements [runner.Property].
func (p *stockProperty) Investigate(q runner.Inquiry) runner.Finding {
	e := p.last.Load()
	if e == nil || e.seed != q.Case.Seed || !q.First.Bad() || q.First.Status == trial.Hung || e.result == nil && !e.isWhole() {
		// The case has not come to an end, so gopter has told nothing about it.
		return q.Finding(report.Description{Subject: p.Subject()}, recipeOf(q.Case))
	}
	if e.isWhole() {
		return e.draws[0].property(func(t testing.TB, v any) { p.tryValue(t, e, v) }).Investigate(q)
	}
	d, notes := describeArgs(e, p.pkg)
	d.Subject, q.Notes = p.Subject(), append(q.Notes, notes...)
	if len(e.draws) == 0 && !e.usedRandom && len(e.result.Args) == 0 {
		q.Keep = nil // it has no input, so there is no case to save
	}
	found := q.Finding(d, recipeOf(q.Case))
	found.Flaky = !q.AsItStands && !p.failsAgain(q)
	return found
}

func recipeOf(c runner.Case) string {
	if c.Recipe != nil {
		return c.Recipe.String()
	}
	return recipe.FromSeed(c.Seed).String()
}

// tryValue runs the case of original with v in place of its one draw.
func (p *stockProperty) tryValue(t testing.TB, original *evaluation, v any) {
	e := &evaluation{seed: original.seed, given: &v}
	e.run(p.prop, p.sizes)
	if original.result != nil && !e.result.Success() && wayOf(e.result) != wayOf(original.result) {
		t.Skip("the case is discarded, or fails in another way")
	}
	if args := e.result.Args; !e.result.Success() && (len(args) != 1 || keyOf(args[0].Arg) != keyOf(v)) {
		// The report shows v, which a combinator such as Map has turned into these.
		for i, arg := range args {
			t.Logf("%s = %s", argName(i, arg), argSource(arg.Arg, arg.ArgFormatted, p.pkg))
		}
	}
	judge(t, e.result)
}

// wayOf tells failures apart. judge fails them all from one place, so without it a
// panic would shrink to a case that is only false.
func wayOf(result *gopter.PropResult) string {
	_, frames, _ := strings.Cut(conditionFrames(result.ErrorStack), "\t")
	place, _, _ := strings.Cut(frames, "\n")
	return result.Status.String() + place
}

func (p *stockProperty) failsAgain(q runner.Inquiry) bool {
	var limit time.Duration
	if !q.Deadline.IsZero() {
		limit = time.Until(q.Deadline)
	}
	runner := trial.Runner{Outer: q.Outer}
	return runner.Run(trial.ID{Seed: q.Case.Seed}, limit, func(t testing.TB) { _ = p.Try(t, q.Case) }).Bad()
}
