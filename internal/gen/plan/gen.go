package plan

import (
	"reflect"
	"slices"
	"strconv"
	"sync"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/seed"
)

// Gen is a spec for a T, and its plan once that is compiled.
type Gen[T any] struct {
	spec     Spec
	examples func() []T

	compileOnce sync.Once
	plan        *Plan
	filledOnce  sync.Once
	filled      *Gen[T]
}

// From returns the generator of a spec whose type is T.
func From[T any](spec Spec) *Gen[T] { return &Gen[T]{spec: spec} }

// Spec returns what g describes.
func (g *Gen[T]) Spec() Spec {
	if g == nil || g.spec == nil {
		return &invalid{typed{g.Type()}, "the generator is nil or zero; make one with compose.Of, and with compose.Recursive if it refers to itself"}
	}
	return g.spec
}

// derive returns a generator of spec that has g's examples.
func (g *Gen[T]) derive(spec Spec) *Gen[T] {
	if !g.hasExamples() {
		return From[T](spec)
	}
	return &Gen[T]{spec: spec, examples: g.examples}
}

func (g *Gen[T]) hasExamples() bool { return g != nil && g.examples != nil }

// WithExamples returns a copy of g that has more examples.
func (g *Gen[T]) WithExamples(values []T) *Gen[T] {
	values = slices.Clone(values)
	return &Gen[T]{spec: g.Spec(), examples: func() []T { return slices.Concat(g.Examples(), values) }}
}

// Examples returns the user's own values, uncopied.
func (g *Gen[T]) Examples() []T {
	if !g.hasExamples() {
		return nil
	}
	return g.examples()
}

// Filled returns g with the rule Filled.
func (g *Gen[T]) Filled() *Gen[T] {
	if g == nil {
		return nil
	}
	g.filledOnce.Do(func() { g.filled = g.With(Filled()) })
	return g.filled
}

// Plan compiles g, once.
func (g *Gen[T]) Plan() *Plan {
	if g == nil {
		return Compile(g.Spec())
	}
	g.compileOnce.Do(func() { g.plan = Compile(g.Spec()) })
	return g.plan
}

// Type returns T.
func (*Gen[T]) Type() reflect.Type { return reflect.TypeFor[T]() }

// Err returns all of the generator's mistakes, or nil.
func (g *Gen[T]) Err() error { return g.Plan().err }

// Create returns the seed's own value.
func (g *Gen[T]) Create(s seed.Seed) (T, error) {
	v, _, err := g.build(&order{seed: s})
	return v, err
}

// Choose builds the value that c chooses, and records nothing.
func (g *Gen[T]) Choose(s seed.Seed, c choice.Chooser) (T, error) {
	v, _, err := g.build(&order{seed: s, chooser: c})
	return v, err
}

// Record builds the value that c chooses, or the seed's own if c is nil, and
// returns its full tree.
func (g *Gen[T]) Record(s seed.Seed, c choice.Chooser) (T, *recipe.Recipe, error) {
	return g.build(&order{seed: s, chooser: c, record: true})
}

// Replay builds exactly the case r, and returns its full tree. The error is a
// [*recipe.Stale] if a pin does not fit.
func (g *Gen[T]) Replay(r *recipe.Recipe) (T, *recipe.Recipe, error) {
	var v T
	full, _, err := g.Plan().replay(r, slotOf(&v), false)
	return v, full, err
}

// Fit builds the valid case that is nearest to the edited tree r, and returns
// its full tree.
func (g *Gen[T]) Fit(r *recipe.Recipe) (T, *recipe.Recipe, error) {
	return g.build(&order{seed: r.Seed, chooser: recipe.NewFitter(r), record: true, lenient: true})
}

// Capture returns the full tree that gives v.
func (g *Gen[T]) Capture(v T) (*recipe.Recipe, error) { return g.Plan().capture(slotOf(&v)) }

// Inspect builds the full tree r afresh, and pairs each of its nodes with its Go value.
func (g *Gen[T]) Inspect(r *recipe.Recipe) (*View, error) {
	_, view, err := g.Plan().replay(r, slotOf(new(T)), true)
	return view, err
}

// build fills the slot that a pooled builder owns, so that v stays off the heap.
func (g *Gen[T]) build(o *order) (v T, full *recipe.Recipe, err error) {
	p := g.Plan()
	if p.err != nil {
		return v, nil, p.err
	}
	b := p.builder()
	if err = b.build(o, b.home); err == nil {
		home := ref[T](b.home)
		v, *home = *home, v
		full = b.recorded()
	}
	p.release(b)
	return v, full, err
}

// Item returns the root seed of item i of CreateMany.
func Item(s seed.Seed, i int) seed.Seed {
	var digits [20]byte
	return s.ForkKey("CreateMany").ForkKey(string(strconv.AppendInt(digits[:0], int64(i), 10)))
}
