package plan

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/seed"
)

// OneOf is [Values] for values of a static type.
func OneOf[T any](values []T) Spec {
	list := reflect.ValueOf(slices.Clone(values))
	elems := make([]reflect.Value, len(values))
	for i := range elems {
		elems[i] = list.Index(i)
	}
	return Values(reflect.TypeFor[T](), elems...)
}

// Values returns the spec that hands out one of some values, uncopied. A scalar
// is pinned by its value, and anything else by its index.
func Values(t reflect.Type, values ...reflect.Value) Spec {
	if len(values) == 0 {
		return &invalid{typed{t}, "OneOf has no values; give it at least one"}
	}
	cell := cellOf(t)
	if cell.kind == choice.Nil || t.Kind() == reflect.Slice {
		return &valuesSpec{typed{t}, values}
	}
	d := DomainOf(t)
	for _, v := range values {
		d.Options = append(d.Options, cell.load(cell.hold(v)))
	}
	return Scalar(t, d)
}

type valuesSpec struct {
	typed
	values []reflect.Value
}

func (s *valuesSpec) compile(c *compiler, at site) node {
	c.block(at, "is a value that Const or OneOf hands out as it is; change that value instead")
	return enforce(at, &valuesNode{layoutOf(s.typ), s.values, indexDomain(at, len(s.values))})
}

// indexDomain returns the choice among count alternatives that have no names.
func indexDomain(at site, count int) *choice.Domain {
	d := &choice.Domain{Kind: choice.Variant, Fixture: at.scope.filled, Variants: make([]choice.Alternative, count)}
	for i := range d.Variants {
		d.Variants[i].Name = fmt.Sprintf("%d/%d", i, count)
	}
	return d
}

// ownSeed gives a choice a stream apart from that of a like choice at the same
// path, such as an Either in an Either.
func ownSeed(s seed.Seed) seed.Seed { return s.Fork(seed.Param(-1, "")) }

type valuesNode struct {
	layout
	values []reflect.Value
	domain *choice.Domain
}

func (n *valuesNode) fill(b *builder, dst slot, s seed.Seed) {
	var i uint64
	if len(n.values) > 1 {
		i = b.choose(n.domain, ownSeed(s)).Bits
	}
	n.value(dst).Set(n.values[i])
	b.trace.madeBy(Opaque, n.typ, reflect.Value{})
}

func (n *valuesNode) capture(c *capturer, src slot) error {
	switch i := n.find(src); {
	case i < 0:
		return c.errorf("it is none of the values that Const or OneOf lists; add it to them")
	case len(n.values) == 1:
		return nil
	default:
		return c.choose(n.domain, n.domain.Variant(i))
	}
}

// find returns the index of the listed value in src, or -1. The strictest test
// comes first: only bytes tell closures apart, or -0 from 0, and find a NaN, and
// DeepEqual confuses equal values at different addresses.
func (n *valuesNode) find(src slot) int {
	v := n.value(src)
	for _, same := range []func(known reflect.Value) bool{
		func(known reflect.Value) bool { return n.sameBytes(n.hold(known), src) },
		func(known reflect.Value) bool { return known.Comparable() && v.Comparable() && known.Equal(v) },
		func(known reflect.Value) bool { return reflect.DeepEqual(known.Interface(), v.Interface()) },
	} {
		if i := slices.IndexFunc(n.values, same); i >= 0 {
			return i
		}
	}
	return -1
}

func (n *valuesNode) describe(d *describer) {
	if len(n.values) == 1 {
		d.say("a constant")
	} else {
		d.say(fmt.Sprintf("one of %d listed values", len(n.values)))
	}
}

func (*valuesNode) height() int { return 0 }
