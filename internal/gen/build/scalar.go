package build

import (
	"fmt"
	"reflect"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/internal/gen/spec"
	"github.com/compono-go/compono/seed"
)

// Scalar is a bool, a number, a string, or bytes.
type Scalar struct {
	memory.Cell
	Domain *choice.Domain
	// Hint, if set, is advice that Describe adds.
	Hint string
}

// NewScalar returns the node that makes a t by one choice from d.
func NewScalar(t reflect.Type, d *choice.Domain) *Scalar {
	return &Scalar{Cell: memory.CellOf(t), Domain: d}
}

func (n *Scalar) fill(b *builder, dst memory.Slot, s seed.Seed) {
	v := b.choose(n.Domain, s)
	b.chargeBytes(len(v.Text))
	n.Store(dst, v)
}

func (n *Scalar) capture(c *capturer, src memory.Slot) error {
	v := n.Load(src)
	if v.Kind != choice.Nil {
		v.Kind = n.Domain.Kind // an int64 may be an Instant
	}
	return c.choose(n.Domain, v)
}

func (n *Scalar) describe(d *describer) { d.say(spec.DescribeDomain(n.Domain) + n.Hint) }

func (n *Scalar) summary() summary {
	if d := n.Domain; (d.Kind == choice.Text || d.Kind == choice.Bytes) && !d.Nilable {
		return summary{bytes: float64(d.Min)}
	}
	return summary{}
}

// ownSeed returns a second seed for a position. Two choices of one kind at one path, as
// in an Either in an Either, would otherwise always agree.
func ownSeed(s seed.Seed) seed.Seed { return s.Fork(seed.Param(-1, "")) }

// Listed hands out one of some values, uncopied.
type Listed struct {
	memory.Layout
	// Values is a slice.
	Values reflect.Value
	Domain *choice.Domain
}

func (n *Listed) fill(b *builder, dst memory.Slot, s seed.Seed) {
	var i uint64
	if n.Values.Len() > 1 || n.Domain.Position { // a position's domain tells the shrinker how long the list was
		i = b.choose(n.Domain, ownSeed(s)).Bits
	}
	n.Value(dst).Set(n.Values.Index(int(i)))
	b.trace.madeBy(spec.Opaque, n.Type, reflect.Value{})
}

func (n *Listed) capture(c *capturer, src memory.Slot) error {
	switch i := n.Find(src, n.Values.Len(), func(i int) memory.Slot { return n.Hold(n.Values.Index(i)) }); {
	case i < 0:
		return c.errorf("it is none of the values that Const or OneOf lists; add it to them")
	case n.Domain.Position:
		return c.choose(n.Domain, choice.Value{Kind: choice.Uint, Bits: uint64(i)})
	case n.Values.Len() == 1:
		return nil
	default:
		return c.choose(n.Domain, n.Domain.Variant(i))
	}
}

func (n *Listed) describe(d *describer) {
	if n.Values.Len() == 1 {
		d.say("a constant")
	} else {
		d.say(fmt.Sprintf("one of %d listed values", n.Values.Len()))
	}
}

func (*Listed) summary() summary { return summary{} }
