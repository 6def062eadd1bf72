package compile

import (
	"fmt"
	"math"
	"reflect"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/internal/gen/spec"
)

// fits reports whether a spec's values can be converted to t. Whether each
// number is in range is checked apart.
func fits(given spec.Spec, t reflect.Type) bool {
	if slice, ok := given.(*spec.Slice); ok && t.Kind() == reflect.Slice && slice.Key == nil {
		return fitsBehindPointers(slice.Elem, t.Elem())
	}
	if m, ok := given.(*spec.Map); ok && t.Kind() == reflect.Map {
		return fits(m.Keys, t.Key()) && fitsBehindPointers(m.Values, t.Elem())
	}
	from := given.Type()
	source, target := memory.ScalarKind(from), memory.ScalarKind(t)
	switch {
	case from == t, source.Integer() && (target.Integer() || target == choice.Float), source == choice.Float && target == choice.Float:
		return true
	case t.Kind() == reflect.Interface:
		return from.Implements(t)
	default:
		return from.Kind() == t.Kind() && from.ConvertibleTo(t)
	}
}

// fitsBehindPointers reports whether a spec fits t or what t points to.
func fitsBehindPointers(given spec.Spec, t reflect.Type) bool {
	for seen := 0; t.Kind() == reflect.Pointer && seen < 16 && !fits(given, t); seen++ {
		t = t.Elem()
	}
	return fits(given, t)
}

// adapt compiles a spec for a site whose type it fits, perhaps behind pointers.
func (c *compiler) adapt(at site, given spec.Spec) build.Node {
	from := given.Type()
	if !fits(given, at.typ) {
		return c.pointerTo(at, func(at site) build.Node { return c.adapt(at, given) })
	}
	if from == at.typ || retypes(given, at.typ) {
		return c.node(at, given)
	}
	inner := c.node(at.as(from).activated(), given)
	if d := domainBehind(inner); d != nil && at.typ.Kind() != reflect.Interface {
		if _, mistake := retype(d, from, at.typ); mistake != "" {
			return c.fail(at, "%s", mistake)
		}
	}
	return &build.Convert{Node: inner, From: memory.LayoutOf(from), To: memory.LayoutOf(at.typ)}
}

// retypes reports whether a spec can make a t directly, with no conversion of each value.
func retypes(given spec.Spec, t reflect.Type) bool {
	switch s := given.(type) {
	case *spec.Invalid:
		return true
	case *spec.Choice:
		// A range of whole numbers stays whole in a float.
		return t.Kind() != reflect.Interface && (s.Domain.Options != nil || (memory.ScalarKind(t) == choice.Float) == (s.Domain.Kind == choice.Float))
	case *spec.Slice, *spec.Map, *spec.Either:
		return t.Kind() != reflect.Interface
	default:
		return false
	}
}

// domainBehind returns the domain of a node that is one unfiltered choice.
func domainBehind(n build.Node) *choice.Domain {
	switch n := n.(type) {
	case *build.Ruled:
		return domainBehind(n.Node)
	case *build.Scalar:
		return n.Domain
	default:
		return nil
	}
}

// retype returns a copy of d, a domain of from, as a domain of to. It returns a mistake
// if one of d's values does not fit.
func retype(d *choice.Domain, from, to reflect.Type) (*choice.Domain, string) {
	converted, all := *d, spec.DomainOf(to)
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
			return nil, fmt.Sprintf("the generator gives %s, and %s does not fit in %s; narrow it with Range", spec.DescribeDomain(d), spec.DescribeValue(v), to)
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
