package build

import (
	"reflect"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/internal/gen/spec"
	"github.com/compono-go/compono/seed"
)

// Alternatives are the nodes that a Variant choice picks among.
type Alternatives struct {
	Domain *choice.Domain
	// All has an entry for each node, and begins with the domain's own Variants.
	All   []choice.Alternative
	Nodes []*Part
}

// enter charges for the ith alternative and returns it.
func (a *Alternatives) enter(b *builder, i uint64) *Part {
	if a.All[i].Cyclic {
		b.charge(1, 1, a.Nodes[i].Weight)
	}
	b.reserve(a.Nodes[i], 1)
	return a.Nodes[i]
}

// captureAs captures src as the ith alternative, or changes nothing if that cannot give
// it.
func (a *Alternatives) captureAs(c *capturer, i int, src memory.Slot) error {
	return c.tentatively(func() error {
		if err := c.choose(a.Domain, choice.Value{Kind: choice.Variant, Bits: uint64(i), Text: a.All[i].Name}); err != nil {
			return err
		}
		return a.Nodes[i].capture(c, src)
	})
}

func (a *Alternatives) describe(d *describer) {
	d.say(spec.DescribeDomain(a.Domain))
	for i, variant := range a.Domain.Variants {
		d.visit("@"+variant.Name, a.Nodes[i])
	}
}

// summary also stores each alternative's height, which is how a sample finds the way out of a recursion.
func (a *Alternatives) summary() summary {
	least := impossible
	for i := range a.Domain.Variants {
		s := a.Nodes[i].summary()
		a.All[i].Height = s.height
		s.height++
		least = least.or(s)
	}
	if a.Domain.Nilable {
		return least.times(0)
	}
	return least
}

// Interface chooses a dynamic type, or nil, and stores a value of that type.
type Interface struct {
	memory.Layout
	Alternatives
	// Boxers has an entry for each alternative.
	Boxers []memory.Boxer
}

func (n *Interface) fill(b *builder, dst memory.Slot, s seed.Seed) {
	if v := b.chooseWay(n.Domain, s, n.Nodes...); v.Kind != choice.Nil {
		variant := n.enter(b, v.Bits)
		made := variant.Alloc()
		variant.fill(b, made, s)
		n.Boxers[v.Bits].Box(dst, made)
	}
}

func (n *Interface) capture(c *capturer, src memory.Slot) error {
	v := n.Value(src).Elem()
	if !v.IsValid() {
		return c.choose(n.Domain, choice.Value{})
	}
	var err error
	for i, variant := range n.Nodes {
		if v.Type().AssignableTo(variant.Type) && (variant.Type == v.Type() || variant.Type.Kind() == reflect.Interface) {
			if err = n.captureAs(c, i, variant.Hold(v)); err == nil {
				return nil
			}
		}
	}
	if err == nil {
		err = c.errorf("it holds a %s, which is not among its variants; add that type with Implement", v.Type())
	}
	return err
}

// Either chooses which of its alternatives fills the slot.
type Either struct{ Alternatives }

func (n *Either) fill(b *builder, dst memory.Slot, s seed.Seed) {
	i := b.chooseWay(n.Domain, ownSeed(s), n.Nodes...).Bits
	n.enter(b, i).fill(b, dst, s.Fork(seed.Param(int(i), "")))
}

func (n *Either) capture(c *capturer, src memory.Slot) (err error) {
	for i := range n.Nodes {
		if err = n.captureAs(c, i, src); err == nil {
			break
		}
	}
	return err
}
