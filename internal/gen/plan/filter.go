package plan

import (
	"errors"

	"github.com/compono-go/compono/seed"
)

var errFiltered = errors.New("its Filter does not keep it")

type filterSpec struct {
	typed
	inner Spec
	keep  func(slot) bool
}

// Filter returns the generator of g's values that keep accepts.
func (g *Gen[T]) Filter(keep func(T) bool) *Gen[T] {
	if keep == nil {
		return g.derive(&invalid{typed{g.Type()}, "Filter's function is nil; pass one"})
	}
	return g.derive(&filterSpec{typed{g.Type()}, g.Spec(), func(s slot) bool { return keep(*ref[T](s)) }})
}

func (s *filterSpec) compile(c *compiler, at site) node {
	return &filterNode{c.adapt(at, s.inner), layoutOf(s.typ), s.keep, errFiltered}
}

type filterNode struct {
	node
	layout
	keep      func(slot) bool
	rejection error
}

func (n *filterNode) fill(b *builder, dst slot, s seed.Seed) { b.untilAccepted(n, dst, s) }

func (n *filterNode) attempt(b *builder, dst slot, s seed.Seed) error {
	if n.node.fill(b, dst, s); n.keep(dst) {
		return nil
	}
	n.value(dst).SetZero()
	return n.rejection
}

func (n *filterNode) capture(c *capturer, src slot) error {
	// First, so that keep sees only values of the kind that it was written for.
	if err := n.node.capture(c, src); err != nil {
		return err
	}
	if !n.keep(src) {
		return c.errorf("%w; change the value or the rule", n.rejection)
	}
	return nil
}

func (n *filterNode) describe(d *describer) {
	d.say("filtered")
	n.node.describe(d)
}
