package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/gen/spec"
)

func init() {
	generateWith[big.Float](floatSpec)
	printPointerWith(floatSource)
}

const (
	float64Prec = 53
	lastMode    = int64(big.ToPositiveInf)
)

// floatSpec makes a big.Float from a float64, with the bits of tail after its own
// 53, times 2**exp, cut off at prec bits. So a number that fits a float64 reads and
// shrinks as one. A prec of 0 stands for 53, unless the number is zero or infinite.
func floatSpec(at spec.Site) spec.Spec {
	// rarely gives one of the values in a quarter of all cases, and otherwise 0.
	// Generated numbers stay from lo to hi, and pinned ones from pinLo to pinHi.
	rarely := func(lo, hi, pinLo, pinHi int64, values ...int64) spec.Spec {
		if at.Filled {
			lo, hi, values = 0, 0, []int64{0}
		}
		d := integers(int64Type, lo, hi, func(r *mix.Split, _ *choice.Place) int64 { return pick(r, 0, 0, 0, pick(r, values...)) })
		d.Wider.Min, d.Wider.Max = uint64(pinLo), uint64(pinHi)
		return spec.Scalar(int64Type, d)
	}
	tail := spec.DomainOf(bytesType)
	tail.Max, tail.Wider = 32, spec.DomainOf(bytesType)
	if at.Filled {
		tail.Sampler = func(*mix.Split, *choice.Place) choice.Value { return choice.Value{} }
	}
	parts := []spec.Part{
		{Spec: spec.Scalar(floatType, floats(at.Filled))},
		{Name: "tail", Spec: spec.Scalar(bytesType, tail)},
		{Name: "exp", Spec: rarely(-2048, 2048, big.MinExp, big.MaxExp, 1, -1, 64, -64, 1024, -1075, 2048, -2048)},
		{Name: "prec", Spec: rarely(0, 512, 0, big.MaxPrec, 1, 24, 64, 64, 65, 113, 128, 256)},
		{Name: "mode", Spec: rarely(0, lastMode, 0, lastMode, 0, 1, 2, 3, 4, lastMode)},
	}
	return form(at.Type, parts, joinFloat, splitFloat)
}

func joinFloat(parts []reflect.Value) (big.Float, error) {
	lead, tail, prec := parts[0].Float(), parts[1].Bytes(), uint(parts[3].Int())
	fraction, leadExp := math.Frexp(math.Abs(lead))
	exp := parts[2].Int() + int64(leadExp)
	f := new(big.Float).SetPrec(prec)
	switch {
	case lead == 0:
	case math.IsInf(lead, 0):
		f.SetInf(false)
	case math.IsNaN(lead) || exp < big.MinExp || exp > big.MaxExp:
		return big.Float{}, errors.New("a big.Float cannot be NaN, and its exponent must fit an int32")
	default:
		prec = cmp.Or(prec, float64Prec)
		bits := big.NewInt(int64(math.Ldexp(fraction, float64Prec)))
		bits.SetBytes(append(bits.Bytes(), tail...))
		bits.Rsh(bits, max(uint(bits.BitLen()), prec)-prec)
		// Trailing zeros would give equal numbers mantissas of different lengths.
		bits.Rsh(bits, bits.TrailingZeroBits())
		f.SetPrec(prec).SetInt(bits).MantExp(f)
		f.SetMantExp(f, int(exp))
	}
	if math.Signbit(lead) {
		f.Neg(f)
	}
	return *f.SetMode(big.RoundingMode(parts[4].Int())), nil
}

func splitFloat(f big.Float) ([]any, error) {
	prec, mode := int64(f.Prec()), int64(f.Mode())
	if f.IsInf() || f.Sign() == 0 {
		lead, _ := f.Float64()
		return []any{lead, []byte(nil), int64(0), prec, mode}, nil
	}
	mantissa := new(big.Float)
	exp := f.MantExp(mantissa)
	tailSize := (max(int(f.MinPrec()), float64Prec) - float64Prec + 7) / 8
	bits, _ := mantissa.SetMantExp(mantissa, float64Prec+8*tailSize).Int(nil)
	all := bits.Bytes()
	tail := append([]byte(nil), all[len(all)-tailSize:]...)
	lead := math.Ldexp(float64(f.Sign())*float64(bits.SetBytes(all[:len(all)-tailSize]).Int64()), -float64Prec)
	if -1021 <= exp && exp <= 1024 { // here a float64 has all its 53 bits
		lead, exp = math.Ldexp(lead, exp), 0
	}
	if prec == float64Prec {
		prec = 0
	}
	return []any{lead, tail, int64(exp), prec, mode}, nil
}

func floatSource(p Printer, f *big.Float) string {
	near, accuracy := f.Float64()
	if accuracy != big.Exact || f.Prec() > float64Prec {
		// Hexadecimal is exact, and quick for any exponent.
		parse := fmt.Sprintf("v, _, _ := big.ParseFloat(%s, 0, %d, big.%v)", p.Quote(f.Text('x', -1)), f.Prec(), f.Mode())
		return p.Block("*big.Float", []string{parse}, "v")
	}
	text := "big.NewFloat(" + p.Argument(reflect.ValueOf(near)) + ")"
	if f.Prec() != float64Prec {
		text += fmt.Sprintf(".SetPrec(%d)", f.Prec())
	}
	if f.Mode() != big.ToNearestEven {
		text += fmt.Sprintf(".SetMode(big.%v)", f.Mode())
	}
	return text
}
