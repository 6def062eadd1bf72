package plan

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/seed"
)

// pointerNode adds a choice of nil, and no step.
type pointerNode struct {
	domain *choice.Domain
	elem   *part
	// double is set if the pointee is a pointer too, which would make the same choice.
	double bool
}

func (c *compiler) pointer(at site) node { return c.pointerTo(at, c.resolve) }

func (c *compiler) pointerTo(at site, compile func(site) node) node {
	t := at.typ.Elem()
	n := &pointerNode{double: t.Kind() == at.typ.Kind()}
	n.domain = defaultDomain(at, &choice.Domain{Kind: choice.Pointer, Nilable: true})
	next := at.as(t)
	next.limits.notNil = false
	next.spent = slices.DeleteFunc(slices.Clone(at.spent), func(r *rule) bool { return r.constructs(t) && isSealed(t) })
	c.optionally(markCyclic(n.domain), func() { n.elem = c.newPart(t, compile(next)) })
	if zero, ok := n.elem.node.(*zeroNode); ok && zero.unmade && !at.limits.notNil {
		return zero.as(at.typ)
	}
	return n
}

func (n *pointerNode) fill(b *builder, dst slot, s seed.Seed) {
	own := s
	if n.double {
		own = ownSeed(s)
	}
	if b.chooser == nil {
		if n.domain.Nilable && n.domain.SampleNil(b.place(own)) {
			return
		}
	} else if b.choose(n.domain, own).Kind == choice.Nil {
		return
	}
	if n.domain.Nilable {
		b.charge(1, 1, n.elem.weight)
	} else {
		b.charge(1, 0, n.elem.weight)
	}
	elem := n.elem.alloc()
	n.elem.fill(b, elem, s)
	*ref[slot](dst) = elem
}

func (n *pointerNode) capture(c *capturer, src slot) error {
	elem := *ref[slot](src)
	if elem.isNil() {
		return c.choose(n.domain, choice.Value{})
	}
	if err := c.choose(n.domain, choice.Value{Kind: choice.Pointer}); err != nil {
		return err
	}
	return n.elem.capture(c, elem)
}

func (n *pointerNode) describe(d *describer) {
	d.say(describeDomain(n.domain))
	n.elem.describe(d)
}

func (n *pointerNode) height() int {
	if n.domain.Nilable {
		return 0
	}
	return n.elem.height()
}
