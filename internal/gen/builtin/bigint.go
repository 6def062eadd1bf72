package builtin

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/gen/plan"
)

// A whole number of any size is two parts: an int64, and the decimal digits that
// follow it. So a number that fits an int64 reads and shrinks as one.

const (
	// Conversion is quadratic, so a recipe's digits have a limit.
	maxPinnedDigits = 20_000
	maxDigits       = 700
	headDigits      = 18 // any so many fit an int64
)

func isBigInt(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && privateTo(t) == "math/big" && t.Field(0).Name == "neg"
}

// wholeParts returns the two parts of a number. They must start a form.
func wholeParts(tame bool) []plan.Part {
	small := plan.DomainOf(int64Type)
	head := plan.DomainOf(int64Type)
	head.Sampler = func(r *mix.Split, at *choice.Place) choice.Value {
		if large := sampleLarge(foresee(at, 1)); large != "" {
			n, _ := strconv.ParseInt(large[:headDigits], 10, 64)
			return choice.IntValue(n * pick[int64](r, 1, 1, -1))
		}
		return small.Sample(at)
	}
	if tame {
		head = between(int64Type, 1, choice.FixtureMax, nil)
	}
	return []plan.Part{{Spec: plan.Scalar(int64Type, head)}, {Name: "digits", Spec: furtherDigits(tame)}}
}

func furtherDigits(tame bool) plan.Spec {
	sample := func(r *mix.Split, _ int) string {
		large := sampleLarge(r)
		return large[min(headDigits, len(large)):]
	}
	upTo := func(limit int) *choice.Domain {
		return &choice.Domain{Kind: choice.Text, Max: uint64(limit), Language: &language{
			name: fmt.Sprintf("at most %d decimal digits", limit), sample: sample,
			contains: func(s string) bool { return only(s, digits) },
		}}
	}
	d := upTo(maxDigits)
	d.Wider = upTo(maxPinnedDigits)
	d.Sampler = func(r *mix.Split, at *choice.Place) choice.Value { return choice.TextValue(sample(r, at.Budget)) }
	if tame {
		d.Options, d.Sampler = []choice.Value{choice.TextValue("")}, nil
	}
	return plan.Scalar(stringType, d)
}

// sampleLarge returns a number of more than headDigits digits, or more often "".
func sampleLarge(r *mix.Split) string {
	switch r.Below(16) {
	case 0, 1:
		exponent := pick(r, 63, 64, 64, 127, 128, 255, 256, 60+r.Below(2000))
		power := make(magnitude, exponent/bits.UintSize+1)
		power[len(power)-1] = 1 << (exponent % bits.UintSize)
		// A power of two ends in 2, 4, 6 or 8, so its neighbours differ in that digit alone.
		text := []byte(power.String())
		text[len(text)-1] += byte(r.Below(3) - 1)
		return string(text)
	case 2:
		size := headDigits + 1 + r.Below(24)
		return pick(r, "1"+strings.Repeat("0", size), strings.Repeat("9", size))
	case 3, 4:
		return spell(r, digits[1:], 1) + spell(r, digits, headDigits+r.Below(pick(r, 4, 24, 64, 400)))
	}
	return ""
}

func joinWhole(parts []reflect.Value) string {
	return strconv.FormatInt(parts[0].Int(), 10) + parts[1].String()
}

func splitWhole(text string) ([]reflect.Value, error) {
	if len(text) > maxPinnedDigits {
		return nil, errTooLong
	}
	for cut := min(len(text), len("-9223372036854775808")); ; cut-- {
		if n, err := strconv.ParseInt(text[:cut], 10, 64); err == nil {
			return values(n, text[cut:]), nil
		}
	}
}

var errTooLong = fmt.Errorf("the number has more than the %d digits that a recipe can hold", maxPinnedDigits)

// intSpec makes a big.Int. It goes by the fields, because a type that is defined
// over big.Int has those and none of its methods.
func intSpec(t reflect.Type, tame bool) plan.Spec {
	join := func(parts []reflect.Value) (reflect.Value, error) {
		text, negative := strings.CutPrefix(joinWhole(parts), "-")
		v, words := reflect.New(t).Elem(), parseMagnitude(text)
		if len(words) > 0 {
			private(v, "neg").SetBool(negative)
			abs := private(v, "abs")
			abs.Set(reflect.MakeSlice(abs.Type(), len(words), len(words)))
			for i, word := range words {
				abs.Index(i).SetUint(uint64(word))
			}
		}
		return v, nil
	}
	split := func(v reflect.Value) ([]reflect.Value, error) {
		abs, sign := v.FieldByName("abs"), ""
		if abs.Len() > maxPinnedDigits {
			return nil, errTooLong
		}
		words := make(magnitude, abs.Len())
		for i := range words {
			words[i] = uint(abs.Index(i).Uint())
		}
		if v.FieldByName("neg").Bool() {
			sign = "-"
		}
		return splitWhole(sign + words.String())
	}
	return plan.Form(t, wholeParts(tame), join, split)
}

// magnitude is a number in machine words, the lowest first, as math/big keeps it.
type magnitude []uint

func parseMagnitude(text string) magnitude {
	var m magnitude
	for _, digit := range []byte(text) {
		carry := uint(digit - '0')
		for i, word := range m {
			hi, lo := bits.Mul(word, 10)
			m[i], carry = bits.Add(lo, carry, 0)
			carry += hi
		}
		if carry != 0 {
			m = append(m, carry)
		}
	}
	return m
}

// String returns m in decimal.
func (m magnitude) String() string {
	const chunk, chunkDigits = 1e9, 9
	var text []byte
	for m = slices.Clone(m); len(m) > 0; {
		var rest uint
		for i := len(m) - 1; i >= 0; i-- {
			m[i], rest = bits.Div(rest, m[i], chunk)
		}
		if m[len(m)-1] == 0 {
			m = m[:len(m)-1]
		}
		for range chunkDigits {
			text, rest = append(text, digits[rest%10]), rest/10
		}
	}
	slices.Reverse(text)
	return cmp.Or(strings.TrimLeft(string(text), "0"), "0")
}

// ratSpec makes a big.Rat. With no denominator it is a whole number.
func ratSpec(t reflect.Type, tame bool) plan.Spec {
	over := between(int64Type, 0, math.MaxInt64, nil)
	over.Wider = nil
	parts := append(wholeParts(tame),
		plan.Part{Name: "over", Spec: plan.Scalar(int64Type, over)},
		plan.Part{Name: "overDigits", Spec: furtherDigits(tame)},
	)
	join := func(parts []reflect.Value) (reflect.Value, error) {
		// A leading zero would make the text octal.
		numerator, denominator := strings.TrimLeft(joinWhole(parts), "0"), strings.TrimLeft(joinWhole(parts[2:]), "0")
		if numerator == "" {
			return reflect.Zero(t), nil
		}
		return unmarshal(t, numerator+"/"+cmp.Or(denominator, "1"))
	}
	split := func(v reflect.Value) ([]reflect.Value, error) {
		text, err := marshal(v)
		numerator, denominator, _ := strings.Cut(text, "/")
		above, aboveErr := splitWhole(numerator)
		below, belowErr := splitWhole(cmp.Or(denominator, "0"))
		return append(above, below...), cmp.Or(err, aboveErr, belowErr)
	}
	return plan.Form(t, parts, join, split)
}
