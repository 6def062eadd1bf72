package builtin

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/gen/plan"
)

// gobCodec is the one form of a big.Float that keeps its precision and its mode:
// a version, a byte of flags, the precision, and for a number that is neither
// zero nor infinite an exponent and a mantissa. Go keeps that form readable.
type gobCodec interface {
	GobEncode() ([]byte, error)
	GobDecode([]byte) error
}

const (
	gobVersion  = 1
	gobNegative = 1
	gobFinite   = 1 << 1
	gobInfinite = 2 << 1
	gobExact    = 1 << 3
	gobModeAt   = 5
	lastMode    = 5
	float64Prec = 53
)

// bigFloat is a big.Float as a recipe has it: lead, with the bits of tail after
// its own 53, times 2**exp, cut off at prec bits. No prec means a float64's.
type bigFloat struct {
	lead            float64
	tail            []byte
	exp, prec, mode int64
}

func floatSpec(t reflect.Type, tame bool) plan.Spec {
	// rarely gives one of the values in a quarter of all cases, and otherwise 0.
	rarely := func(lo, hi, pinLo, pinHi int64, values ...int64) plan.Spec {
		if tame {
			lo, hi, values = 0, 0, []int64{0}
		}
		d := between(int64Type, lo, hi, func(r *mix.Split, _ *choice.Place) int64 { return pick(r, 0, 0, 0, pick(r, values...)) })
		d.Wider.Min, d.Wider.Max = uint64(pinLo), uint64(pinHi)
		return plan.Scalar(int64Type, d)
	}
	tail := plan.DomainOf(bytesType)
	tail.Max, tail.Wider = 32, plan.DomainOf(bytesType)
	if tame {
		tail.Sampler = func(*mix.Split, *choice.Place) choice.Value { return choice.Value{} }
	}
	parts := []plan.Part{
		{Spec: plan.Scalar(floatType, floats(tame))},
		{Name: "tail", Spec: plan.Scalar(bytesType, tail)},
		{Name: "exp", Spec: rarely(-2048, 2048, math.MinInt32, math.MaxInt32, 1, -1, 64, -64, 1024, -1075, 2048, -2048)},
		{Name: "prec", Spec: rarely(0, 512, 0, math.MaxUint32, 1, 24, 64, 64, 65, 113, 128, 256)},
		{Name: "mode", Spec: rarely(0, lastMode, 0, lastMode, 0, 1, 2, 3, 4, lastMode)},
	}
	join := func(parts []reflect.Value) (reflect.Value, error) {
		data, err := bigFloat{parts[0].Float(), parts[1].Bytes(), parts[2].Int(), parts[3].Int(), parts[4].Int()}.gob()
		if err != nil {
			return reflect.Value{}, err
		}
		p := reflect.New(t)
		return p.Elem(), p.Interface().(gobCodec).GobDecode(data)
	}
	split := func(v reflect.Value) ([]reflect.Value, error) {
		data, err := pointerTo(v).(gobCodec).GobEncode()
		if err != nil {
			return nil, err
		}
		f := parseGob(data)
		return values(f.lead, f.tail, f.exp, f.prec, f.mode), nil
	}
	return plan.Form(t, parts, join, split)
}

func (f bigFloat) gob() ([]byte, error) {
	flags := byte(f.mode)<<gobModeAt | gobExact
	if math.Signbit(f.lead) {
		flags |= gobNegative
	}
	header := func(form byte, prec int64) []byte {
		return binary.BigEndian.AppendUint32([]byte{gobVersion, flags | form}, uint32(prec))
	}
	fraction, exp := math.Frexp(math.Abs(f.lead))
	f.exp += int64(exp)
	switch {
	case f.lead == 0:
		return header(0, f.prec), nil
	case math.IsInf(f.lead, 0):
		return header(gobInfinite, f.prec), nil
	case math.IsNaN(f.lead) || f.exp != int64(int32(f.exp)):
		return nil, errors.New("a big.Float cannot be NaN, and its exponent must fit an int32")
	}
	prec := cmp.Or(f.prec, float64Prec)
	data := binary.BigEndian.AppendUint32(header(gobFinite, prec), uint32(f.exp))
	return append(data, mantissa(fraction, f.tail, prec)...), nil
}

// mantissa returns the first prec bits of fraction and tail, in whole words.
func mantissa(fraction float64, tail []byte, prec int64) []byte {
	m := binary.BigEndian.AppendUint64(nil, uint64(math.Ldexp(fraction, float64Prec))<<(64-float64Prec))
	m = append(m, make([]byte, len(tail))...)
	for i, b := range tail { // 53 bits are 6 bytes and 5 bits
		m[6+i] |= b >> 5
		m[7+i] = b << 3
	}
	if last := prec / 8; last < int64(len(m)) {
		m = m[:last+1]
		m[last] &^= 0xff >> (prec % 8)
	}
	m = bytes.TrimRight(m, "\x00")
	return append(m, make([]byte, -len(m)&7)...)
}

func parseGob(data []byte) bigFloat {
	flags := data[1]
	f := bigFloat{prec: int64(binary.BigEndian.Uint32(data[2:])), mode: int64(flags >> gobModeAt)}
	if flags&gobInfinite != 0 {
		f.lead = math.Inf(1)
	} else if flags&gobFinite != 0 {
		m := slices.Concat(data[10:], make([]byte, 8))
		f.lead = math.Ldexp(float64(binary.BigEndian.Uint64(m)>>(64-float64Prec)), -float64Prec)
		f.exp = int64(int32(binary.BigEndian.Uint32(data[6:])))
		if -1021 <= f.exp && f.exp <= 1024 { // a float64 has all its 53 bits
			f.lead, f.exp = math.Ldexp(f.lead, int(f.exp)), 0
		}
		for i := 7; i < len(m); i++ {
			f.tail = append(f.tail, m[i-1]<<5|m[i]>>3)
		}
		f.tail = append([]byte(nil), bytes.TrimRight(f.tail, "\x00")...)
		if f.prec == float64Prec {
			f.prec = 0
		}
	}
	if flags&gobNegative != 0 {
		f.lead = -f.lead
	}
	return f
}
