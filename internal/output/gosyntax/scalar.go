package gosyntax

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/compono-go/compono/internal/output/report"
)

// scalar spells a bool, a number or a string.
func (p *printer) scalar(v reflect.Value, at place) string {
	var text string
	// natural is the type that text has when it stands alone.
	var natural reflect.Type
	isConstant := true
	switch {
	case v.Kind() == reflect.Bool:
		text, natural = strconv.FormatBool(v.Bool()), reflect.TypeFor[bool]()
	case v.Kind() == reflect.String:
		text, natural = p.quote(v.String()), reflect.TypeFor[string]()
	case v.CanInt():
		text, natural = strconv.FormatInt(v.Int(), 10), reflect.TypeFor[int]()
	case v.CanUint():
		text = strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		text, natural, isConstant = float(v)
		if at == alone && v.Type() == natural && isConstant && !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
	default:
		text, natural, isConstant = complexNumber(v)
	}
	p.spend(text)
	if v.Type() == natural || isConstant && at != alone {
		return text
	}
	return p.convert(v.Type(), text)
}

// quote spells as much of s as the budget allows.
func (p *printer) quote(s string) string {
	limit := max(p.budget, commentBudget)
	kept := report.Prefix(s, limit)
	for len(kept) > 8 && len(strconv.Quote(kept)) > 2*limit {
		kept = report.Prefix(kept, len(kept)/2)
	}
	if kept == s {
		return strconv.Quote(s)
	}
	p.cuts++
	return strconv.Quote(kept) + " " + Comment(report.Count(len(s)-len(kept), "more byte"))
}

// float returns source for a float, the type of that source on its own, and whether
// it is a constant, which needs no conversion.
func float(v reflect.Value) (text string, natural reflect.Type, isConstant bool) {
	f, width := v.Float(), v.Type().Bits()
	natural = reflect.TypeFor[float64]()
	switch {
	case math.IsNaN(f) && width == 32:
		// Convert keeps the bits of a NaN, which Float does not.
		narrow, _ := reflect.TypeAssert[float32](v.Convert(reflect.TypeFor[float32]()))
		if bits := math.Float32bits(narrow); bits != math.Float32bits(float32(math.NaN())) {
			return fmt.Sprintf("math.Float32frombits(%#x /* NaN */)", bits), reflect.TypeFor[float32](), false
		}
		return "math.NaN()", natural, false
	case math.IsNaN(f):
		if bits := math.Float64bits(f); bits != math.Float64bits(math.NaN()) {
			return fmt.Sprintf("math.Float64frombits(%#x /* NaN */)", bits), natural, false
		}
		return "math.NaN()", natural, false
	case math.IsInf(f, 0):
		return fmt.Sprintf("math.Inf(%v)", math.Copysign(1, f)), natural, false
	case f == 0 && math.Signbit(f):
		return "math.Copysign(0, -1)", natural, false
	case f == math.Trunc(f) && math.Abs(f) < 1e15:
		return strconv.FormatFloat(f, 'f', -1, width), natural, true
	}
	return strconv.FormatFloat(f, 'g', -1, width), natural, true
}

func complexNumber(v reflect.Value) (text string, natural reflect.Type, isConstant bool) {
	c := v.Complex()
	re, _, isRealConstant := float(reflect.ValueOf(real(c)))
	im, _, isImagConstant := float(reflect.ValueOf(imag(c)))
	if v.Kind() == reflect.Complex64 && isRealConstant && isImagConstant {
		re, _, _ = float(reflect.ValueOf(float32(real(c))))
		im, _, _ = float(reflect.ValueOf(float32(imag(c))))
	}
	return fmt.Sprintf("complex(%s, %s)", re, im), reflect.TypeFor[complex128](), isRealConstant && isImagConstant
}

func isPlainZero(f float64) bool { return math.Float64bits(f) == 0 }
