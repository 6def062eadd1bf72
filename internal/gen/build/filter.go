package build

import (
	"reflect"

	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/seed"
)

// Filter builds values until Keep accepts one. Rejection says why the others were
// refused.
type Filter struct {
	Node
	memory.Layout
	Keep      func(memory.Slot) bool
	Rejection error
}

func (n *Filter) fill(b *builder, dst memory.Slot, s seed.Seed) { b.untilAccepted(n, dst, s) }

func (n *Filter) attempt(b *builder, dst memory.Slot, s seed.Seed) error {
	if n.Node.fill(b, dst, s); n.Keep(dst) {
		return nil
	}
	n.Value(dst).SetZero()
	return n.Rejection
}

func (n *Filter) capture(c *capturer, src memory.Slot) error {
	// The inner node goes first, so that Keep sees only values that the generator can give.
	if err := n.Node.capture(c, src); err != nil {
		return err
	}
	if !n.Keep(src) {
		return c.errorf("%w; change the value or the rule", n.Rejection)
	}
	return nil
}

func (n *Filter) describe(d *describer) {
	d.say("filtered")
	n.Node.describe(d)
}

// Tidy lets a provider mend or reject each value. Capture accepts only a value that
// needs no mending.
type Tidy struct {
	Node
	memory.Layout
	Tidy func(reflect.Value) error
}

func (n *Tidy) fill(b *builder, dst memory.Slot, s seed.Seed) { b.untilAccepted(n, dst, s) }

func (n *Tidy) attempt(b *builder, dst memory.Slot, s seed.Seed) error {
	n.Node.fill(b, dst, s)
	rejection := n.Tidy(n.Value(dst))
	if rejection != nil {
		n.Value(dst).SetZero()
	}
	return rejection
}

func (n *Tidy) capture(c *capturer, src memory.Slot) error {
	tidied := n.Hold(n.Value(src))
	if err := n.Tidy(n.Value(tidied)); err != nil {
		return c.errorf("%w", err)
	}
	if !n.SameBytes(src, tidied) {
		return c.errorf("%+v is not in the normal form of its type; use %+v", n.Value(src), n.Value(tidied))
	}
	return n.Node.capture(c, src)
}
