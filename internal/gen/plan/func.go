package plan

import (
	"fmt"
	"iter"
	"reflect"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/seed"
)

type funcSpec struct {
	typed
	run func(s *Source, dst slot)
}

// Func returns the generator of fn's results.
func Func[T any](fn func(*Source) T) *Gen[T] {
	t := typed{reflect.TypeFor[T]()}
	if fn == nil {
		return From[T](&invalid{t, "Func's function is nil; pass one"})
	}
	return From[T](&funcSpec{t, func(s *Source, dst slot) { *ref[T](dst) = fn(s) }})
}

func (s *funcSpec) compile(c *compiler, at site) node {
	c.block(at, "is made by a Func, and no path leads into one; put the rule on the generator that the Func draws from")
	n := &funcNode{body: funcBody{funcSpec: s}}
	// What a Func draws is unknown, so inside a Recursive it may draw from self.
	for _, v := range c.within {
		if v.self != nil {
			c.reach(v)
			c.recursive, n.least = true, 1
		}
	}
	return enforce(at, n)
}

// funcNode counts as a level of recursion, since its body may draw from itself.
type funcNode struct {
	body  funcBody
	least int
}

func (n *funcNode) fill(b *builder, dst slot, s seed.Seed) {
	b.recurse(n.body.typ, &n.body, dst, s)
	b.trace.madeBy(Opaque, n.body.typ, reflect.Value{})
}

func (*funcNode) capture(c *capturer, _ slot) error {
	return c.errorf("it is made by a Func, which cannot be inverted; write the recipe by hand, with its draws")
}

func (*funcNode) describe(d *describer) { d.say("a Func, whose draws are known only as it runs") }

func (n *funcNode) height() int { return n.least }

// plainNesting is how deep Funcs of one type may nest before that is taken for a
// recursion, which gets the simplest draws once it has no room.
const plainNesting = 2

type funcBody struct{ *funcSpec }

func (f *funcBody) fill(b *builder, dst slot, s seed.Seed) {
	barren := b.at.SimplestOnly
	if b.at.Depth > 0 {
		b.charge(1, 1, 4)
		b.at.SimplestOnly = barren || b.at.Budget == 0 && b.at.Depth > plainNesting
	}
	source := b.openSource(s)
	f.run(source, dst)
	source.close()
	b.at.SimplestOnly = barren
}

// Source numbers and names the draws of one call of a Func, or of one step of a Repeat.
type Source struct {
	// builder is nil once the call has returned.
	builder  *builder
	outer    *Source
	siblings mix.Siblings
	draws    int
	names    map[string]int
}

func (b *builder) openSource(s seed.Seed) *Source {
	b.source = &Source{builder: b, outer: b.source, siblings: mix.Children(uint64(s), mix.Param)}
	return b.source
}

func (s *Source) close() { s.builder.source, s.builder = s.outer, nil }

// next returns the builder, and the step and seed of a draw. The draw goes to the
// innermost source, so that using the outer one in a Repeat's loop is harmless.
func (s *Source) next(name string) (*builder, choice.Step, seed.Seed) {
	if s == nil || s.builder == nil {
		panic(fmt.Sprintf("compose: the draw %q uses a Source outside the Func or the Repeat step that it was given to; draw before that returns", name))
	}
	b := s.builder
	if name == "" {
		b.failf(nil, "a draw has no name; give it one, which recipes and reports will show")
	}
	s = b.source
	step := choice.Step{Kind: choice.Param, Name: name}
	if b.chooser != nil {
		if s.names == nil {
			s.names = map[string]int{}
		}
		step.Index = s.names[name]
		s.names[name]++
	}
	b.charge(1, 0, 1)
	s.draws++
	return b, step, seed.Seed(s.siblings.At(s.draws - 1))
}

// Draw makes a value of g as a part of the Func that s was given to.
func (g *Gen[T]) Draw(s *Source, name string) T {
	b, step, own := s.next(name)
	p := g.Plan()
	if p.err != nil {
		b.enter(step, "")
		b.failf([]error{p.err}, "the draw's generator is wrong: %v", p.err)
	}
	var v T
	b.visit(step, p.root, slotOf(&v), own)
	return v
}

// Repeat yields a source for each of a number of steps, which shrinking can delete.
func (s *Source) Repeat(name string, minLen, maxLen int) iter.Seq[*Source] {
	return func(yield func(*Source) bool) {
		b, step, own := s.next(name)
		b.enter(step, "[]step "+name)
		d, wanted := &choice.Domain{Kind: choice.Length}, bounds{minLen, maxLen}
		if mistake := wanted.mistake(); mistake != "" {
			b.failf(nil, "Repeat(%q, %d, %d): %s", name, minLen, maxLen, mistake)
		}
		setLength(d, wanted)
		length, shape := b.chooseLength(d, own, 1), "step "+name
		siblings, room, count := mix.Children(uint64(own), mix.Elem), b.descend(), 0
		for more := true; more && count < length; count++ {
			b.enter(choice.Step{Kind: choice.Elem, Index: count}, shape)
			source := b.openSource(seed.Seed(siblings.At(count)))
			more = yield(source)
			source.close()
			b.leave()
		}
		b.setRoom(room)
		b.trace.settle(max(count, minLen)) // the loop may have ended early
		b.leave()
	}
}
