package runner

import (
	"errors"
	"reflect"
	"sync"
	"testing"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/output/gosyntax"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/search/shrink"
)

// property is a generator and a body.
type property[T any] struct {
	gen  *plan.Gen[T]
	body func(testing.TB, T)
	// pkg is the package in which a reported value must compile.
	pkg string
	// uncaptured has, by number, the description of each example that has no recipe,
	// from before the body could change it.
	uncaptured sync.Map
}

// Of returns the property that body holds for the values of g. Call it on the
// user's goroutine, whose stack tells the package of the test.
func Of[T any](g *plan.Gen[T], body func(testing.TB, T)) Property {
	return &property[T]{gen: g, body: body, pkg: gosyntax.CallerPackage()}
}

func (p *property[T]) Err() error {
	if p.body == nil {
		return errors.New("the body is nil, so nothing would be tested")
	}
	return p.gen.Err()
}

func (p *property[T]) Subject() string { return gosyntax.Subject(reflect.TypeFor[T](), p.pkg) }

func (p *property[T]) Examples() []*recipe.Recipe {
	examples := p.gen.Examples()
	recipes := make([]*recipe.Recipe, len(examples))
	for i, example := range examples {
		if r, err := p.gen.Capture(example); err == nil {
			recipes[i] = r
		} else {
			p.uncaptured.LoadOrStore(i+1, gosyntax.DescribeValue(reflect.ValueOf(&example).Elem(), p.pkg))
		}
	}
	return recipes
}

func (p *property[T]) Try(t testing.TB, c Case) error {
	var value T
	var err error
	switch {
	case c.Recipe != nil:
		value, _, err = p.gen.Replay(c.Recipe)
	case c.Origin == report.Example:
		value = p.gen.Examples()[c.Number-1]
	default:
		value, err = p.gen.Create(c.Seed)
	}
	if err == nil {
		p.body(t, value)
	}
	return err
}

func (p *property[T]) Investigate(q Inquiry) Finding {
	full, err := p.record(q.Case)
	if err != nil {
		return p.unrecorded(q, err)
	}
	if q.AsItStands {
		given := full
		if q.Case.Origin == report.File || q.Case.Origin == report.Recipe {
			given = q.Case.Recipe
			markPins(full, given)
		}
		return q.Finding(p.describe(full, false), given.String())
	}
	inv := &investigation{Inquiry: q, original: full, describe: p.describe}
	inv.runner.Outer = q.Outer
	inv.shrinker = shrink.New(full, p.gen.Fit, func(value T, candidate *recipe.Recipe) shrink.Verdict {
		return inv.judge(candidate, func(t testing.TB) { p.body(t, value) })
	})
	inv.replay = func(t testing.TB, r *recipe.Recipe) {
		if err := p.Try(t, Case{Recipe: r}); err != nil {
			t.Skipf("the case cannot be built again: %v", err)
		}
	}
	return inv.conclude()
}

// record returns the full tree of a case.
func (p *property[T]) record(c Case) (full *recipe.Recipe, err error) {
	switch {
	case c.Recipe != nil:
		_, full, err = p.gen.Replay(c.Recipe)
	case c.Origin == report.Example:
		full, err = p.gen.Capture(p.gen.Examples()[c.Number-1])
	default:
		_, full, err = p.gen.Record(c.Seed, nil)
	}
	return full, err
}

// unrecorded reports a case that has no tree, and so can be neither shrunk nor saved.
func (p *property[T]) unrecorded(q Inquiry, cause error) Finding {
	d := report.Description{Subject: p.Subject()}
	if before, ok := p.uncaptured.Load(q.Case.Number); ok && q.Case.Origin == report.Example {
		d = before.(report.Description)
	}
	f := q.Finding(d, "")
	f.Notes = append(f.Notes, "The case has no recipe, so it is not shrunk: "+cause.Error())
	return f
}

func (p *property[T]) describe(full *recipe.Recipe, explained bool) report.Description {
	view, err := p.gen.Inspect(full)
	if err != nil {
		return report.Description{Subject: p.Subject(), Value: "/* cannot be built again: " + err.Error() + " */"}
	}
	d := gosyntax.Describe(view, p.pkg)
	d.RestIsFree = explained && gosyntax.Explained(full)
	return d
}
