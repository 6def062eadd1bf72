package plan

import (
	"fmt"
	"reflect"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/seed"
)

type sliceSpec struct {
	typed
	elem   Spec
	length bounds
}

// SliceOf returns the spec of the slices of elem's values that have a length in bounds.
func SliceOf(elem Spec, minLen, maxLen int) Spec {
	t, length := typed{reflect.SliceOf(elem.Type())}, bounds{minLen, maxLen}
	if mistake := length.mistake(); mistake != "" {
		return &invalid{t, fmt.Sprintf("SliceOf(%d, %d): %s", minLen, maxLen, mistake)}
	}
	return &sliceSpec{t, elem, length}
}

func (s *sliceSpec) compile(c *compiler, at site) node { return c.sliceOf(at, s.elem, &s.length) }

func (c *compiler) slice(at site) node {
	if c.plainBytes(at) {
		return newScalar(at.typ, lengthDomain(at, choice.Bytes, nil))
	}
	return c.sliceOf(at, nil, nil)
}

// plainBytes reports whether a site holds bytes that no rule fills one by one.
// They are then one choice, which a fuzzer can mutate as it does a raw input.
func (c *compiler) plainBytes(at site) bool {
	if scalarKind(at.typ) != choice.Bytes || len(at.indexes(choice.Elem)) > 0 {
		return false
	}
	elem := at.step(pathStep{Kind: choice.Elem, Index: anyIndex}, byteType).activated()
	return len(elem.cursors) == 0 && len(c.otherCandidates(&elem)) == 0
}

func (c *compiler) sliceOf(at site, elem Spec, own *bounds) node {
	n := &sliceNode{viewer: viewerOf(at.typ), domain: lengthDomain(at, choice.Length, own)}
	c.optionally(markCyclic(n.domain), func() { n.elems = c.parts(at, choice.Elem, at.typ.Elem(), elem, longest(n.domain)) })
	if zero, ok := n.elems.unfillable(); ok && at.limits == (limits{}) {
		return zero.as(at.typ)
	}
	return n
}

type sliceNode struct {
	viewer
	domain *choice.Domain
	elems  parts
}

func (n *sliceNode) fill(b *builder, dst slot, s seed.Seed) {
	count := b.chooseLength(n.domain, s, n.elems.weight)
	if count < 0 {
		return
	}
	slice, header := n.view(dst), ref[sliceHeader](dst)
	if count > 0 {
		slice.Grow(count)
		b.trace.expect(count)
	}
	siblings, room := mix.Children(uint64(s), mix.Elem), b.descend()
	for i := range count {
		header.len = i + 1
		b.visit(n.elems.step(i), n.elems.at(i), header.data.at(uintptr(i)*n.elems.size), seed.Seed(siblings.At(i)))
	}
	b.setRoom(room)
	// Spare capacity would make an append in the body behave differently on replay.
	if header.cap = header.len; header.len == 0 {
		header.data = slotOf(&noElements)
	}
}

// noElements is what every empty slice points to. It is aligned for any element.
var noElements uint64

func (n *sliceNode) capture(c *capturer, src slot) error {
	header := ref[sliceHeader](src)
	if err := c.captureLength(n.domain, header.data.isNil(), header.len); err != nil {
		return err
	}
	return n.elems.captureRun(c, header.data, header.len)
}

func (p *parts) captureRun(c *capturer, data slot, count int) error {
	for i := range count {
		if err := c.visit(p.step(i), p.at(i), data.at(uintptr(i)*p.size)); err != nil {
			return err
		}
	}
	return nil
}

func (n *sliceNode) describe(d *describer) {
	d.say(describeDomain(n.domain))
	n.elems.describe(d)
}

func (n *sliceNode) height() int { return n.elems.heightOf(int(n.domain.Min)) }

func (c *compiler) array(at site) node {
	if at.typ.Len() > choice.MaxLength {
		return c.fail(at, "%s passes the limit of %d elements; add compose.Skip, or make it with Map or Func", at.typ, choice.MaxLength)
	}
	if c.plainBytes(at) {
		return newScalar(at.typ, defaultDomain(at, DomainOf(at.typ)))
	}
	n := &arrayNode{at.typ.Len(), c.parts(at, choice.Elem, at.typ.Elem(), nil, at.typ.Len())}
	if zero, ok := n.elems.unfillable(); ok {
		return zero.as(at.typ)
	}
	return n
}

type arrayNode struct {
	count int
	elems parts
}

func (n *arrayNode) fill(b *builder, dst slot, s seed.Seed) {
	b.required(n.count)
	b.trace.expect(n.count)
	siblings, room := mix.Children(uint64(s), mix.Elem), b.descend()
	for i := range n.count {
		b.visit(n.elems.step(i), n.elems.at(i), dst.at(uintptr(i)*n.elems.size), seed.Seed(siblings.At(i)))
	}
	b.setRoom(room)
}

func (n *arrayNode) capture(c *capturer, src slot) error { return n.elems.captureRun(c, src, n.count) }

func (n *arrayNode) describe(d *describer) { n.elems.describe(d) }

func (n *arrayNode) height() int { return n.elems.heightOf(n.count) }
