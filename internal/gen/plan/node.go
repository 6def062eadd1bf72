package plan

import (
	"reflect"

	"github.com/compono-go/compono/seed"
)

// A node makes the values of one type at one position.
type node interface {
	filler
	// capture is the inverse of fill: it records the choices that give src.
	capture(c *capturer, src slot) error
	// describe says what fills the position and its parts.
	describe(d *describer)
	// height is how many levels of variants the smallest value needs, or endless.
	height() int
}

type filler interface {
	// fill writes a value to dst, which is zero. s is the position's seed.
	fill(b *builder, dst slot, s seed.Seed)
}

// endless is the height of a value that must contain itself.
const endless = 1 << 20

// A part is a node at a path of its own.
type part struct {
	node
	// fast stands in for the node when there is no chooser.
	fast filler
	layout
	shape string
}

func newPart(t reflect.Type, n node) *part {
	shape := t
	for shape.Kind() == reflect.Pointer && shape.Name() == "" {
		shape = shape.Elem()
	}
	return &part{node: n, layout: layoutOf(t), shape: shape.String()}
}

// newPart notes the part, whose fast filler is known only once cycles are.
func (c *compiler) newPart(t reflect.Type, n node) *part {
	c.allParts = append(c.allParts, newPart(t, n))
	return c.allParts[len(c.allParts)-1]
}

func (p *part) fill(b *builder, dst slot, s seed.Seed) {
	if b.chooser == nil {
		p.fast.fill(b, dst, s)
	} else {
		p.node.fill(b, dst, s)
	}
}

// A Spec describes how to make the values of a type.
type Spec interface {
	// Type is the type of the values.
	Type() reflect.Type
	// compile makes the node for a site of the spec's type.
	compile(c *compiler, at site) node
}

// typed is embedded by each spec to give its Type.
type typed struct{ typ reflect.Type }

func (t typed) Type() reflect.Type { return t.typ }

// invalid is a generator that was given wrong arguments. The mistake waits for
// the first use, to be reported with the others and with its path.
type invalid struct {
	typed
	mistake string
}

func (s *invalid) compile(c *compiler, at site) node {
	if c.reported[s] {
		return c.giveUp(at)
	}
	c.reported[s] = true
	return c.fail(at, "%s", s.mistake)
}

// zeroNode leaves its slot alone.
type zeroNode struct {
	layout
	reason string
	// internal marks state that is no part of the value, such as a mutex.
	internal bool
	// unmade marks a func or a channel, and what holds nothing else.
	unmade bool
}

func (*zeroNode) fill(*builder, slot, seed.Seed) {}

func (n *zeroNode) capture(c *capturer, src slot) error {
	if n.internal || n.value(src).IsZero() {
		return nil
	}
	return c.errorf("it is not zero, but the generator leaves it zero (%s); set it to zero, or give it a rule", n.reason)
}

func (n *zeroNode) describe(d *describer) { d.say("stays zero: " + n.reason) }

func (*zeroNode) height() int { return 0 }

// as returns the zero node of a type that holds nothing but n's.
func (n *zeroNode) as(t reflect.Type) node {
	holder := *n
	holder.layout = layoutOf(t)
	return &holder
}
