package plan

import (
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/seed"
)

// Part is an input of a [Form], at the step (Name). A first part with no name is
// at the form's own path.
type Part struct {
	Name string
	Spec Spec
}

// formSpec makes a value from inputs: a built-in's parts, a constructor's
// arguments, or the input of a Map.
type formSpec struct {
	typed
	parts []Part
	// join's error rejects the inputs. split is nil for a user's function.
	join  func([]reflect.Value) (reflect.Value, error)
	split func(reflect.Value) ([]reflect.Value, error)

	maker Maker
	// what names a user's function in a message, and fn is a constructor.
	what string
	fn   reflect.Value
	// twin is the rule that makes a T from this constructor of *T, if the
	// constructor's own parameters must do without it.
	twin *rule
}

// Form returns the spec of a type that join makes from parts, and that split
// takes apart again.
func Form(t reflect.Type, parts []Part, join func([]reflect.Value) (reflect.Value, error), split func(reflect.Value) ([]reflect.Value, error)) Spec {
	return &formSpec{typed: typed{t}, parts: parts, join: join, split: split, maker: Atom}
}

// mapInput is the name of a Map's input.
const mapInput = "in"

// Map returns the generator of fn's results for g's values.
func Map[A, B any](g *Gen[A], fn func(A) B) *Gen[B] {
	t := typed{reflect.TypeFor[B]()}
	if fn == nil {
		return From[B](&invalid{t, "Map's function is nil; pass one"})
	}
	join := func(in []reflect.Value) (reflect.Value, error) {
		input, _ := reflect.TypeAssert[*A](in[0].Addr())
		result := fn(*input)
		return reflect.ValueOf(&result).Elem(), nil
	}
	made := From[B](&formSpec{typed: t, parts: []Part{{mapInput, g.Spec()}}, join: join, maker: Opaque, what: "Map"})
	if g.hasExamples() {
		made.examples = func() (mapped []B) {
			for _, example := range g.Examples() {
				mapped = append(mapped, fn(example))
			}
			return mapped
		}
	}
	return made
}

func (s *formSpec) compile(c *compiler, at site) node {
	n := &formNode{formSpec: s, layout: layoutOf(s.typ)}
	var names []string
	for _, p := range s.parts {
		if p.Name != "" {
			names = append(names, p.Name)
		}
	}
	if s.what != "" {
		c.blockBut(at, choice.Param, names, "is made by "+s.what)
	}
	if s.twin != nil {
		at = at.spend(s.twin)
	}
	for _, p := range s.parts {
		n.inputs = append(n.inputs, s.input(c, at, p))
	}
	return enforce(at, n)
}

func (s *formSpec) input(c *compiler, at site, p Part) *part {
	t := p.Spec.Type()
	if p.Name == "" {
		next := at.as(t)
		next.above, next.field, next.limits = 0, fieldRef{}, limits{notNil: at.limits.notNil}
		next.cursors = slices.DeleteFunc(slices.Clone(at.cursors), cursor.arrived)
		return c.newPart(t, c.adapt(next, p.Spec))
	}
	next := at.step(pathStep{Kind: choice.Param, Name: p.Name}, t)
	if s.maker == Opaque {
		// With reaches through a Map. So do paths and limits, if it only adjusts its input.
		if next.above = at.above; t == s.typ {
			next.limits, next.field = at.limits, at.field
			for _, cur := range at.cursors {
				if !cur.arrived() && cur.path[cur.taken].Kind != choice.Param {
					next.cursors = append(next.cursors, cur)
				}
			}
		}
	}
	return c.newPart(t, c.override(next, p.Spec, next.scope.layers))
}

type formNode struct {
	*formSpec
	layout layout
	inputs []*part
}

func (n *formNode) fill(b *builder, dst slot, s seed.Seed) {
	b.untilAccepted(n, dst, s)
	b.trace.madeBy(n.maker, n.typ, n.fn)
}

func (n *formNode) step(i int) choice.Step {
	return choice.Step{Kind: choice.Param, Name: n.parts[i].Name}
}

func (n *formNode) attempt(b *builder, dst slot, s seed.Seed) error {
	values, siblings := make([]reflect.Value, len(n.inputs)), mix.Children(uint64(s), mix.Param)
	for i, input := range n.inputs {
		made, own := input.alloc(), seed.Seed(siblings.At(i))
		if values[i] = input.value(made); n.parts[i].Name == "" {
			input.fill(b, made, s)
		} else {
			b.visit(n.step(i), input, made, own)
		}
	}
	result, rejection := n.join(values)
	if rejection == nil {
		n.layout.value(dst).Set(result)
	}
	return rejection
}

func (n *formNode) capture(c *capturer, src slot) error {
	if n.split == nil {
		return c.errorf("it is made by %s, which cannot be inverted; write the recipe by hand, with its inputs", n.what)
	}
	values, err := n.split(n.layout.value(src))
	if err != nil {
		return c.errorf("%w", err)
	}
	for i, input := range n.inputs {
		if n.parts[i].Name == "" {
			err = input.capture(c, input.hold(values[i]))
		} else {
			err = c.visit(n.step(i), input, input.hold(values[i]))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (n *formNode) describe(d *describer) {
	if n.maker == Opaque {
		d.say("a Map of its input")
	}
	for i, input := range n.inputs {
		if n.parts[i].Name == "" {
			input.describe(d)
		} else {
			d.visit(spellStep(n.step(i)), input)
		}
	}
}

func (n *formNode) height() (height int) {
	for _, input := range n.inputs {
		height = max(height, input.height())
	}
	return height
}
