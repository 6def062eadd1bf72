package plan

import (
	"fmt"
	"math"
	"reflect"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/seed"
)

// fits reports whether a spec's values can be converted to t. Whether each
// number is in range is checked apart.
func fits(spec Spec, t reflect.Type) bool {
	if slice, ok := spec.(*sliceSpec); ok && t.Kind() == reflect.Slice {
		return fitsBehindPointers(slice.elem, t.Elem())
	}
	from := spec.Type()
	source, target := scalarKind(from), scalarKind(t)
	switch {
	case from == t, source.Integer() && (target.Integer() || target == choice.Float), source == choice.Float && target == choice.Float:
		return true
	case t.Kind() == reflect.Interface:
		return from.Implements(t)
	default:
		return from.Kind() == t.Kind() && from.ConvertibleTo(t)
	}
}

func fitsBehindPointers(spec Spec, t reflect.Type) bool {
	for seen := 0; t.Kind() == reflect.Pointer && seen < 16 && !fits(spec, t); seen++ {
		t = t.Elem()
	}
	return fits(spec, t)
}

// adapt compiles a spec for a site whose type it fits, perhaps behind pointers.
func (c *compiler) adapt(at site, spec Spec) node {
	from := spec.Type()
	if !fits(spec, at.typ) {
		return c.pointerTo(at, func(at site) node { return c.adapt(at, spec) })
	}
	if from == at.typ || retypes(spec, at.typ) {
		return spec.compile(c, at)
	}
	inner := spec.compile(c, at.as(from).activated())
	if d := domainBehind(inner); d != nil && at.typ.Kind() != reflect.Interface {
		if _, mistake := retype(d, from, at.typ); mistake != "" {
			return c.fail(at, "%s", mistake)
		}
	}
	return &convertNode{inner, layoutOf(from), layoutOf(at.typ)}
}

// retypes reports whether a spec can make a t directly, with no conversion of each value.
func retypes(spec Spec, t reflect.Type) bool {
	switch s := spec.(type) {
	case *invalid:
		return true
	case *scalarSpec:
		// A range of whole numbers stays whole in a float.
		return t.Kind() != reflect.Interface && (s.domain.Options != nil || (scalarKind(t) == choice.Float) == (s.domain.Kind == choice.Float))
	case *sliceSpec, *eitherSpec:
		return t.Kind() != reflect.Interface
	default:
		return false
	}
}

// domainBehind returns the domain of a node that is one unfiltered choice.
func domainBehind(n node) *choice.Domain {
	switch n := n.(type) {
	case *ruledNode:
		return domainBehind(n.node)
	case *scalarNode:
		return n.domain
	default:
		return nil
	}
}

// retype returns a copy of d, a domain of from, as a domain of to.
func retype(d *choice.Domain, from, to reflect.Type) (*choice.Domain, string) {
	converted, all := *d, DomainOf(to)
	if !d.Kind.Integer() && d.Kind != choice.Float || from.Kind() == to.Kind() {
		return &converted, ""
	}
	converted.Kind, converted.Width, converted.Options = all.Kind, all.Width, nil
	values := d.Options
	if values == nil {
		values = []choice.Value{{Kind: d.Kind, Bits: d.Min}, {Kind: d.Kind, Bits: d.Max}}
	}
	for _, v := range values {
		fitted, ok := convertNumber(v, all)
		if !ok {
			return nil, fmt.Sprintf("the generator gives %s, and %s does not fit in %s; narrow it with Range", describeDomain(d), describeValue(v), to)
		}
		converted.Options = append(converted.Options, fitted)
	}
	if converted.Min, converted.Max = all.Min, all.Max; d.Options == nil {
		converted.Min, converted.Max, converted.Options = converted.Options[0].Bits, converted.Options[1].Bits, nil
	}
	return &converted, ""
}

// convertNumber converts as Go converts a constant: a float may be rounded, but
// nothing may overflow.
func convertNumber(v choice.Value, to *choice.Domain) (choice.Value, bool) {
	if to.Kind != choice.Float {
		converted := choice.Value{Kind: to.Kind, Bits: v.Bits}
		return converted, to.Allows(converted) && (v.Int() >= 0 || v.Kind.Signed() == to.Kind.Signed())
	}
	f := v.Float()
	if v.Kind.Signed() {
		f = float64(v.Int())
	} else if v.Kind == choice.Uint {
		f = float64(v.Bits)
	}
	rounded := f
	if to.Width == 32 {
		rounded = choice.Widen(choice.Narrow(f))
	}
	return choice.FloatValue(rounded), math.IsInf(f, 0) == math.IsInf(rounded, 0)
}

// convertNode converts each value of another type.
type convertNode struct {
	node
	from, to layout
}

// convert reports false if v is a number that a t cannot hold.
func convert(v reflect.Value, t reflect.Type) (reflect.Value, bool) {
	converted := v.Convert(t)
	source, target := scalarKind(v.Type()), scalarKind(t)
	switch {
	case source == choice.Float && target == choice.Float:
		return converted, !converted.OverflowFloat(v.Float())
	case source.Integer() && target == choice.Float:
		return converted, true
	case target.Integer():
		negative := func(v reflect.Value) bool { return v.CanInt() && v.Int() < 0 || v.CanFloat() && v.Float() < 0 }
		return converted, converted.Convert(v.Type()).Equal(v) && negative(v) == negative(converted)
	default:
		return converted, true
	}
}

func (n *convertNode) fill(b *builder, dst slot, s seed.Seed) {
	made := n.from.alloc()
	n.node.fill(b, made, s)
	converted, ok := convert(n.from.value(made), n.to.typ)
	if !ok {
		b.failf(nil, "the generator gave %v, which does not fit in %s; narrow it with Range", n.from.value(made), n.to.typ)
	}
	n.to.value(dst).Set(converted)
}

func (n *convertNode) capture(c *capturer, src slot) error {
	v := n.to.value(src)
	if v.Kind() == reflect.Interface {
		if v.IsNil() && n.from.typ.Kind() == reflect.Interface {
			return n.node.capture(c, n.from.alloc())
		}
		if v = v.Elem(); !v.IsValid() || !v.Type().AssignableTo(n.from.typ) {
			return c.errorf("it does not hold the %s that its rule gives; change the value or the rule", n.from.typ)
		}
	}
	original, ok := convert(v, n.from.typ)
	if !ok {
		return c.errorf("%v is not a %s, which its rule gives; change the value or the rule", v, n.from.typ)
	}
	return n.node.capture(c, n.from.hold(original))
}
