package recipe

import (
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/compono-go/compono/internal/data/choice"
)

// convert codes a pin as a domain does, and reports whether its kind suits the
// domain. If the domain cannot hold the very same value, the result is one that
// the domain does not allow.
func convert(pin choice.Value, d *choice.Domain) (v choice.Value, related bool) {
	isNumber := pin.Kind == choice.Int || pin.Kind == choice.Uint
	switch {
	case pin.Kind == choice.Nil:
		return pin, d.Kind >= choice.Bytes
	case isNumber && d.Kind == choice.Float:
		return exactFloat(pin), true
	case isNumber && (d.Kind == choice.Int || d.Kind == choice.Uint):
		if pin.Int() >= 0 {
			pin.Kind = d.Kind
		}
		return pin, true
	case pin.Kind != d.Kind:
		return pin, false
	case pin.Kind == choice.Length:
		pin.Text = ""
	case pin.Kind == choice.Variant && !d.Allows(pin):
		pin.Bits = uint64(slices.IndexFunc(d.Variants, func(a choice.Alternative) bool { return a.Name == pin.Text }))
	}
	return pin, true
}

// exactFloat returns an integer as a float, or unchanged if that would round it.
func exactFloat(n choice.Value) choice.Value {
	const mantissa = 53
	size, sign := n.Bits, 1.0
	if n.Kind == choice.Int && n.Int() < 0 {
		size, sign = -size, -1
	}
	if bits.Len64(size)-bits.TrailingZeros64(size) > mantissa {
		return n
	}
	return choice.FloatValue(sign * float64(size))
}

// asTyped32 returns the float32 that prints as v does, or v if there is none.
// Whoever types 0.1 for a float32 means that one.
func asTyped32(v choice.Value) choice.Value {
	narrow := choice.Widen(choice.Narrow(v.Float()))
	if math.IsNaN(narrow) || strconv.FormatFloat(narrow, 'e', -1, 32) != strconv.FormatFloat(v.Float(), 'e', -1, 64) {
		return v
	}
	return choice.FloatValue(narrow)
}
