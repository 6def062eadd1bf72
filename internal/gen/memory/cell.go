package memory

import (
	"math"
	"reflect"

	"github.com/compono-go/compono/internal/data/choice"
)

// A Cell converts between a scalar in memory and the choice that stands for it. A scalar
// is a bool, a number, a string, or a slice or array of bytes.
type Cell struct {
	Layout
	Kind choice.Kind
}

// CellOf returns the cell of a scalar type.
func CellOf(t reflect.Type) Cell { return Cell{LayoutOf(t), ScalarKind(t)} }

// Store writes v to dst.
func (c *Cell) Store(dst Slot, v choice.Value) {
	switch {
	case c.Kind == choice.Text:
		*Ref[string](dst) = v.Text
	case c.Kind != choice.Bytes:
		c.StoreBits(dst, v.Bits)
	case c.Type.Kind() == reflect.Array:
		copy(c.Value(dst).Bytes(), v.Text)
	case v.Kind != choice.Nil:
		data := make([]byte, len(v.Text)) // a conversion may leave spare capacity
		copy(data, v.Text)
		*Ref[[]byte](dst) = data
	}
}

// StoreBits is [Cell.Store] for a bool or a number, given as the Bits of its choice.
func (c *Cell) StoreBits(dst Slot, bits uint64) {
	switch {
	case c.Size == 8:
		*Ref[uint64](dst) = bits
	case c.Kind == choice.Float:
		*Ref[float32](dst) = choice.Narrow(math.Float64frombits(bits))
	case c.Size == 4:
		*Ref[uint32](dst) = uint32(bits)
	case c.Size == 2:
		*Ref[uint16](dst) = uint16(bits)
	default:
		*Ref[uint8](dst) = uint8(bits)
	}
}

// Load returns the value in src as a choice.
func (c *Cell) Load(src Slot) choice.Value {
	v := choice.Value{Kind: c.Kind}
	switch {
	case c.Kind == choice.Text:
		v.Text = *Ref[string](src)
	case c.Kind == choice.Bytes && c.Type.Kind() == reflect.Slice && *Ref[[]byte](src) == nil:
		v.Kind = choice.Nil
	case c.Kind == choice.Bytes:
		v.Text = string(c.Value(src).Bytes())
	case c.Size == 8:
		v.Bits = *Ref[uint64](src)
	case c.Kind == choice.Float:
		v.Bits = math.Float64bits(choice.Widen(*Ref[float32](src)))
	case c.Kind == choice.Int:
		v.Bits = uint64(c.Value(src).Int())
	case c.Kind == choice.Uint:
		v.Bits = c.Value(src).Uint()
	default:
		v.Bits = uint64(*Ref[uint8](src))
	}
	return v
}

// ByteType is the type byte. A named type over it does not make a slice a scalar.
var ByteType = reflect.TypeFor[byte]()

// ScalarKind returns the kind of choice that makes a t, or Nil if none does alone.
func ScalarKind(t reflect.Type) choice.Kind {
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
		if t.Elem() == ByteType {
			return choice.Bytes
		}
	default:
	}
	return choice.Nil
}
