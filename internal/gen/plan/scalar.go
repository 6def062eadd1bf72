package plan

import (
	"fmt"
	"math"
	"reflect"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/pattern"
	"github.com/compono-go/compono/seed"
)

var byteType = reflect.TypeFor[byte]()

// scalarKind returns the kind of choice that makes a t, or Nil if none does alone.
func scalarKind(t reflect.Type) choice.Kind {
	switch t.Kind() {
	case reflect.Bool:
		return choice.Bool
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return choice.Int
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		return choice.Uint
	case reflect.Float32, reflect.Float64:
		return choice.Float
	case reflect.String:
		return choice.Text
	case reflect.Slice, reflect.Array:
		if t.Elem() == byteType {
			return choice.Bytes
		}
	default:
	}
	return choice.Nil
}

// DomainOf returns a new domain of all the values of a bool, number, string or
// byte slice type.
func DomainOf(t reflect.Type) *choice.Domain {
	d := &choice.Domain{Kind: scalarKind(t)}
	switch d.Kind {
	case choice.Int:
		d.Width = t.Bits()
		d.Max = math.MaxInt64 >> (64 - d.Width)
		d.Min = ^d.Max
	case choice.Uint:
		d.Width = t.Bits()
		d.Max = math.MaxUint64 >> (64 - d.Width)
	case choice.Float:
		largest := math.MaxFloat64
		if d.Width, d.NonFinite = t.Bits(), true; d.Width == 32 {
			largest = math.MaxFloat32
		}
		d.Min, d.Max = math.Float64bits(-largest), math.Float64bits(largest)
	case choice.Text, choice.Bytes:
		if d.Max, d.Nilable = choice.MaxLength, t.Kind() == reflect.Slice; t.Kind() == reflect.Array {
			d.Min, d.Max = uint64(t.Len()), uint64(t.Len())
		}
	default:
	}
	return d
}

// scalarSpec is one choice.
type scalarSpec struct {
	typed
	domain *choice.Domain
}

// Scalar returns the spec of one choice from d, for a type that [DomainOf] takes.
func Scalar(t reflect.Type, d *choice.Domain) Spec { return &scalarSpec{typed{t}, d} }

// Range returns the spec of the numbers from lo to hi, inclusive.
func Range[T any](lo, hi T) Spec {
	t := reflect.TypeFor[T]()
	d := DomainOf(t)
	cell := cellOf(t)
	first, last := cell.load(slotOf(&lo)), cell.load(slotOf(&hi))
	refuse := func(cause string) Spec {
		return &invalid{typed{t}, fmt.Sprintf("Range(%s, %s): %s", describeValue(first), describeValue(last), cause)}
	}
	if d.Kind == choice.Float {
		if math.IsNaN(first.Float()) || math.IsNaN(last.Float()) {
			return refuse("a bound is NaN; use numbers, and add NaN with Either")
		}
		// An infinite bound leaves that side open.
		d.NonFinite = false
		first, _ = d.Nearest(first)
		last, _ = d.Nearest(last)
	}
	if d.Min, d.Max = first.Bits, last.Bits; !d.Allows(first) {
		return refuse("the bounds are inverted; swap them")
	}
	return Scalar(t, d)
}

// Matching returns the spec of the strings that match a regexp as a whole.
func Matching(expr string) Spec {
	t := reflect.TypeFor[string]()
	language, err := pattern.Compile(expr)
	if err != nil {
		return &invalid{typed{t}, fmt.Sprintf("Matching(%q): %v", expr, err)}
	}
	d := DomainOf(t)
	d.Language = language
	return Scalar(t, d)
}

func (s *scalarSpec) compile(c *compiler, at site) node {
	d, mistake := retype(s.domain, s.typ, at.typ)
	if mistake != "" {
		return c.fail(at, "%s", mistake)
	}
	d.Fixture = d.Fixture || at.scope.filled
	if d.Options != nil || d.Language != nil || d.Sampler != nil {
		return enforce(at, newScalar(at.typ, d))
	}
	return newScalar(at.typ, limited(at, d))
}

// scalarNode is a bool, a number, a string, or bytes.
type scalarNode struct {
	cell
	domain *choice.Domain
}

func newScalar(t reflect.Type, d *choice.Domain) node {
	return &scalarNode{cellOf(t), d}
}

func (n *scalarNode) fill(b *builder, dst slot, s seed.Seed) { n.store(dst, b.choose(n.domain, s)) }

func (n *scalarNode) capture(c *capturer, src slot) error {
	v := n.load(src)
	if v.Kind != choice.Nil {
		v.Kind = n.domain.Kind // an int64 may be an Instant
	}
	return c.choose(n.domain, v)
}

func (n *scalarNode) describe(d *describer) { d.say(describeDomain(n.domain)) }

func (*scalarNode) height() int { return 0 }
