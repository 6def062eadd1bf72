package plan

import (
	"math"
	"reflect"

	"github.com/compono-go/compono/internal/data/choice"
)

// A cell moves a scalar between a slot and a choice.
type cell struct {
	layout
	kind choice.Kind
}

func cellOf(t reflect.Type) cell { return cell{layoutOf(t), scalarKind(t)} }

func (c *cell) store(dst slot, v choice.Value) {
	switch {
	case c.kind == choice.Text:
		*ref[string](dst) = v.Text
	case c.kind != choice.Bytes:
		c.storeBits(dst, v.Bits)
	case c.typ.Kind() == reflect.Array:
		copy(c.value(dst).Bytes(), v.Text)
	case v.Kind != choice.Nil:
		data := make([]byte, len(v.Text)) // a conversion may leave spare capacity
		copy(data, v.Text)
		*ref[[]byte](dst) = data
	}
}

func (c *cell) storeBits(dst slot, bits uint64) {
	switch {
	case c.size == 8:
		*ref[uint64](dst) = bits
	case c.kind == choice.Float:
		*ref[float32](dst) = choice.Narrow(math.Float64frombits(bits))
	case c.size == 4:
		*ref[uint32](dst) = uint32(bits)
	case c.size == 2:
		*ref[uint16](dst) = uint16(bits)
	default:
		*ref[uint8](dst) = uint8(bits)
	}
}

func (c *cell) load(src slot) choice.Value {
	v := choice.Value{Kind: c.kind}
	switch {
	case c.kind == choice.Text:
		v.Text = *ref[string](src)
	case c.kind == choice.Bytes && c.typ.Kind() == reflect.Slice && *ref[[]byte](src) == nil:
		v.Kind = choice.Nil
	case c.kind == choice.Bytes:
		v.Text = string(c.value(src).Bytes())
	case c.size == 8:
		v.Bits = *ref[uint64](src)
	case c.kind == choice.Float:
		v.Bits = math.Float64bits(choice.Widen(*ref[float32](src)))
	case c.kind == choice.Int:
		v.Bits = uint64(c.value(src).Int())
	case c.kind == choice.Uint:
		v.Bits = c.value(src).Uint()
	default:
		v.Bits = uint64(*ref[uint8](src))
	}
	return v
}
