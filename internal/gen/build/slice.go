package build

import (
	"maps"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/internal/gen/spec"
	"github.com/compono-go/compono/seed"
)

// Elements are the elements, keys or values of a collection.
type Elements struct {
	*Part
	Kind choice.StepKind
	// Special holds those that a path singles out by index.
	Special map[int]*Part
}

func (p *Elements) at(i int) *Part {
	if p.Special != nil && p.Special[i] != nil {
		return p.Special[i]
	}
	return p.Part
}

func (p *Elements) step(i int) choice.Step { return choice.Step{Kind: p.Kind, Index: i} }

// Unfillable reports whether the parts are funcs or channels that no rule makes.
func (p *Elements) Unfillable() (*Zero, bool) {
	zero, ok := p.Node.(*Zero)
	return zero, ok && p.Special == nil && zero.Unmade
}

func (p *Elements) describe(d *describer) {
	d.visit(spec.SpellStep(p.step(spec.AnyIndex)), p.Node)
	for _, i := range slices.Sorted(maps.Keys(p.Special)) {
		d.visit(spec.SpellStep(p.step(i)), p.Special[i])
	}
}

// heightOf returns the height of the first count parts.
func (p *Elements) heightOf(count int) int {
	height, plain := 0, count
	for i, special := range p.Special {
		if i < count {
			height, plain = max(height, special.height()), plain-1
		}
	}
	if plain > 0 {
		height = max(height, p.height())
	}
	return height
}

type Slice struct {
	memory.Viewer
	Domain *choice.Domain
	Elems  Elements
}

func (n *Slice) fill(b *builder, dst memory.Slot, s seed.Seed) {
	count := b.chooseLength(n.Domain, s, n.Elems.Weight)
	if count < 0 {
		return
	}
	slice, header := n.View(dst), memory.Ref[memory.SliceHeader](dst)
	if count > 0 {
		slice.Grow(count)
		b.trace.expect(count)
	}
	siblings, budget := mix.Children(uint64(s), mix.Elem), b.descend()
	for i := range count {
		header.Len = i + 1
		b.visit(n.Elems.step(i), n.Elems.at(i), header.Data.At(uintptr(i)*n.Elems.Size), seed.Seed(siblings.At(i)))
	}
	b.setBudget(budget)
	// Spare capacity would make an append in the body behave differently on replay.
	if header.Cap = header.Len; header.Len == 0 {
		header.Data = memory.Of(&noElements)
	}
}

// noElements is what every empty slice points to. It is aligned for any element.
var noElements uint64

func (n *Slice) capture(c *capturer, src memory.Slot) error {
	header := memory.Ref[memory.SliceHeader](src)
	if err := c.captureLength(n.Domain, header.Data.IsNil(), header.Len); err != nil {
		return err
	}
	return n.Elems.captureRun(c, header.Data, header.Len)
}

func (p *Elements) captureRun(c *capturer, data memory.Slot, count int) error {
	for i := range count {
		if err := c.visit(p.step(i), p.at(i), data.At(uintptr(i)*p.Size)); err != nil {
			return err
		}
	}
	return nil
}

func (n *Slice) describe(d *describer) {
	d.say(spec.DescribeDomain(n.Domain))
	n.Elems.describe(d)
}

func (n *Slice) height() int { return n.Elems.heightOf(int(n.Domain.Min)) }

type Array struct {
	Count int
	Elems Elements
}

func (n *Array) fill(b *builder, dst memory.Slot, s seed.Seed) {
	b.required(n.Count)
	b.trace.expect(n.Count)
	siblings, budget := mix.Children(uint64(s), mix.Elem), b.descend()
	for i := range n.Count {
		b.visit(n.Elems.step(i), n.Elems.at(i), dst.At(uintptr(i)*n.Elems.Size), seed.Seed(siblings.At(i)))
	}
	b.setBudget(budget)
}

func (n *Array) capture(c *capturer, src memory.Slot) error {
	return n.Elems.captureRun(c, src, n.Count)
}

func (n *Array) describe(d *describer) { n.Elems.describe(d) }

func (n *Array) height() int { return n.Elems.heightOf(n.Count) }
