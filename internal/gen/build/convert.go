package build

import (
	"reflect"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/seed"
)

// Convert builds a value of one type and converts it to another, as for a Map of int at
// an int32 field.
type Convert struct {
	Node
	From, To memory.Layout
}

// convert converts v to t. It reports false if v is a number that a t cannot hold.
func convert(v reflect.Value, t reflect.Type) (reflect.Value, bool) {
	converted := v.Convert(t)
	source, target := memory.ScalarKind(v.Type()), memory.ScalarKind(t)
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

func (n *Convert) fill(b *builder, dst memory.Slot, s seed.Seed) {
	made := n.From.Alloc()
	n.Node.fill(b, made, s)
	converted, ok := convert(n.From.Value(made), n.To.Type)
	if !ok {
		b.failf(nil, "the generator gave %v, which does not fit in %s; narrow it with Range", n.From.Value(made), n.To.Type)
	}
	n.To.Value(dst).Set(converted)
}

func (n *Convert) capture(c *capturer, src memory.Slot) error {
	v := n.To.Value(src)
	if v.Kind() == reflect.Interface {
		if v.IsNil() && n.From.Type.Kind() == reflect.Interface {
			return n.Node.capture(c, n.From.Alloc())
		}
		if v = v.Elem(); !v.IsValid() || !v.Type().AssignableTo(n.From.Type) {
			return c.errorf("it does not hold the %s that its rule gives; change the value or the rule", n.From.Type)
		}
	}
	original, ok := convert(v, n.From.Type)
	if !ok {
		return c.errorf("%v is not a %s, which its rule gives; change the value or the rule", v, n.From.Type)
	}
	return n.Node.capture(c, n.From.Hold(original))
}
