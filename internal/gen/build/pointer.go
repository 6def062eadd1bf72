package build

import (
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/internal/gen/spec"
	"github.com/compono-go/compono/seed"
)

// Pointer chooses whether to be nil. It adds no step to the path, so that putting a
// value behind a pointer keeps its seed and its pins.
type Pointer struct {
	Domain *choice.Domain
	Elem   *Part
	// Double is set if the pointee is a pointer too. The two then need different seeds,
	// or both would be nil or not together.
	Double bool
}

func (n *Pointer) fill(b *builder, dst memory.Slot, s seed.Seed) {
	own := s
	if n.Double {
		own = ownSeed(s)
	}
	if b.chooser == nil {
		if n.Domain.Nilable && n.Domain.SampleNil(b.place(own)) {
			return
		}
	} else if b.chooseWay(n.Domain, own, n.Elem).Kind == choice.Nil {
		return
	}
	if n.Domain.Nilable {
		b.charge(1, 1, n.Elem.Weight)
	} else {
		b.charge(1, 0, n.Elem.Weight)
	}
	b.reserve(n.Elem, 1)
	elem := n.Elem.Alloc()
	n.Elem.fill(b, elem, s)
	*memory.Ref[memory.Slot](dst) = elem
}

func (n *Pointer) capture(c *capturer, src memory.Slot) error {
	elem := *memory.Ref[memory.Slot](src)
	if elem.IsNil() {
		return c.choose(n.Domain, choice.Value{})
	}
	if err := c.choose(n.Domain, choice.Value{Kind: choice.Pointer}); err != nil {
		return err
	}
	return n.Elem.capture(c, elem)
}

func (n *Pointer) describe(d *describer) {
	d.say(spec.DescribeDomain(n.Domain))
	n.Elem.describe(d)
}

func (n *Pointer) summary() summary {
	if n.Domain.Nilable {
		return n.Elem.summary().times(0)
	}
	return n.Elem.allocated()
}
