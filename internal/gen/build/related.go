package build

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/seed"
)

// A Picker returns the part that fills a field, given the struct as far as it is
// filled. It returns nil if no value suits the other fields.
type Picker func(parent reflect.Value) *Part

// Root returns the part that makes the plan's values, or nil if the plan has mistakes.
func (p *Plan) Root() *Part {
	if p.err != nil {
		return nil
	}
	return p.root
}

// related is a struct some of whose fields depend on others, as an end does on its
// start. Such a field is filled later, from a domain that suits the earlier ones. So
// a recipe pins its true value, and it follows when the shrinker lowers the others.
type related struct {
	*Struct
	memory.Layout
	// ordered are the filled members, each after those that it depends on.
	ordered []Member
	pickers map[int]Picker
	check   func(reflect.Value) error
}

// NewRelated returns the node of a struct t whose fields are filled in the given
// order. Fields are known by their indexes. check rejects what the pickers let through.
func NewRelated(t reflect.Type, fields *Struct, order []int, pickers map[int]Picker, check func(reflect.Value) error) Node {
	ordered := slices.SortedFunc(slices.Values(fields.filled), func(a, b Member) int {
		return slices.Index(order, a.Ordinal) - slices.Index(order, b.Ordinal)
	})
	return &related{fields, memory.LayoutOf(t), ordered, pickers, check}
}

// pick returns m with the part that suits the other fields of parent.
func (n *related) pick(m Member, parent reflect.Value) (Member, error) {
	if picker := n.pickers[m.Ordinal]; picker != nil {
		if m.Part = picker(parent); m.Part == nil {
			return m, fmt.Errorf("the tags of %s allow it no value beside the other fields", m.Step.Name)
		}
	}
	return m, nil
}

func (n *related) fill(b *builder, dst memory.Slot, s seed.Seed) { b.untilAccepted(n, dst, s) }

func (n *related) attempt(b *builder, dst memory.Slot, s seed.Seed) (rejection error) {
	parent, siblings := n.Value(dst), mix.Children(uint64(s), n.Tag)
	b.expectMembers(n.ordered)
	for _, m := range n.ordered {
		if m, rejection = n.pick(m, parent); rejection != nil {
			break
		}
		b.visit(m.Step, m.Part, dst.At(m.Offset), seed.Seed(siblings.At(m.Ordinal)))
	}
	if rejection == nil {
		rejection = n.check(parent)
	}
	if rejection != nil {
		parent.SetZero()
	}
	return rejection
}

func (n *related) capture(c *capturer, src memory.Slot) error {
	parent, picked := n.Value(src), &Struct{Tag: n.Tag}
	for _, m := range n.all {
		m, err := n.pick(m, parent)
		if err != nil {
			return c.errorf("%w; change the value", err)
		}
		picked.Add(m)
	}
	if err := picked.capture(c, src); err != nil {
		return err
	}
	if err := n.check(parent); err != nil {
		return c.errorf("%w; change the value", err)
	}
	return nil
}
