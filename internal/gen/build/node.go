package build

import (
	"reflect"

	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/seed"
)

// A Node makes the values of one type at one position.
type Node interface {
	filler
	// capture is the inverse of fill: it records the choices that give src.
	capture(c *capturer, src memory.Slot) error
	// describe says what fills the position and its parts.
	describe(d *describer)
	// summary says what all of the node's values have in common.
	summary() summary
}

type filler interface {
	// fill writes a value to dst, which is zero. s is the position's seed.
	fill(b *builder, dst memory.Slot, s seed.Seed)
}

// A Part is a node together with its type. Fields, elements and other values that have
// their own step in a path are parts.
type Part struct {
	Node
	// fast stands in for the node when there is no chooser.
	fast filler
	memory.Layout
	// shape is the [recipe.Node]'s Shape.
	shape string
	// least is the node's summary, kept for the builder.
	least summary
}

// NewPart returns the part in which n makes a t.
func NewPart(t reflect.Type, n Node) *Part {
	shape := t
	for shape.Kind() == reflect.Pointer && shape.Name() == "" {
		shape = shape.Elem()
	}
	return &Part{Node: n, Layout: memory.LayoutOf(t), shape: shape.String()}
}

// Finish prepares the part for building. Call it after [SummarizeLinks].
func (p *Part) Finish() { p.fast, p.least = fastest(p.Node), p.summary() }

// Excess names the limit that each of the part's values would pass, or returns "".
func (p *Part) Excess() string { return p.summary().excess() }

// allocated is the summary of the part where it needs memory of its own, as behind
// a pointer. In a struct or an array, its holder's weight includes its own.
func (p *Part) allocated() summary { return p.summary().and(summary{nodes: float64(p.Weight)}) }

func (p *Part) fill(b *builder, dst memory.Slot, s seed.Seed) {
	if b.chooser == nil {
		p.fast.fill(b, dst, s)
	} else {
		p.Node.fill(b, dst, s)
	}
}

// Zero leaves its slot at the zero value. Reason says why, for Describe.
type Zero struct {
	memory.Layout
	Reason string
	// Internal marks state that is no part of the value, such as a mutex.
	Internal bool
	// Unmade marks a func or a channel that no rule makes, and a pointer to or a
	// collection of such.
	Unmade bool
}

func (*Zero) fill(*builder, memory.Slot, seed.Seed) {}

func (n *Zero) capture(c *capturer, src memory.Slot) error {
	if n.Internal || n.Value(src).IsZero() {
		return nil
	}
	return c.errorf("it is not zero, but the generator leaves it zero (%s); set it to zero, or give it a rule", n.Reason)
}

func (n *Zero) describe(d *describer) { d.say("stays zero: " + n.Reason) }

func (*Zero) summary() summary { return summary{} }

// As returns a copy of n for t, a pointer to or a collection of n's type.
func (n *Zero) As(t reflect.Type) Node {
	holder := *n
	holder.Layout = memory.LayoutOf(t)
	return &holder
}
