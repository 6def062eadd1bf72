package validatex

import (
	"cmp"
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"
)

// A measure is what min and max bound: a number itself, or a length. Measures of all
// types are coded as int64s in the same order, and neighbouring values have neighbouring
// codes. So one kind of interval serves them all, and "greater" is "at least one more".

// A class is a group of types that the validator treats alike.
type class int

const (
	opaque class = iota // has no measure
	boolean
	signed
	unsigned
	float
	text
	collection
	instant
)

var (
	timeType     = reflect.TypeFor[time.Time]()
	durationType = reflect.TypeFor[time.Duration]()
)

func classOf(t reflect.Type) class {
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		return boolean
	case kind >= reflect.Int && kind <= reflect.Int64:
		return signed
	case kind >= reflect.Uint && kind <= reflect.Uintptr:
		return unsigned
	case kind == reflect.Float32 || kind == reflect.Float64:
		return float
	case kind == reflect.String:
		return text
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map:
		return collection
	case kind == reflect.Struct && t.ConvertibleTo(timeType):
		return instant
	default:
		return opaque
	}
}

func (c class) isInteger() bool { return c == signed || c == unsigned }
func (c class) isNumber() bool  { return c.isInteger() || c == float }

// measureOf counts a string in runes, and a time in seconds of Unix time.
func measureOf(v reflect.Value) int64 {
	switch classOf(v.Type()) {
	case boolean:
		if v.Bool() {
			return 1
		}
	case signed:
		return v.Int()
	case unsigned:
		return unsignedMeasure(v.Uint())
	case float:
		return floatMeasure(v.Float(), v.Type().Bits())
	case text:
		return int64(utf8.RuneCountInString(v.String()))
	case collection:
		return int64(v.Len())
	case instant:
		return timeOf(v).Unix()
	case opaque:
	}
	return 0
}

func timeOf(v reflect.Value) time.Time { return v.Convert(timeType).Interface().(time.Time) }

func unsignedMeasure(n uint64) int64 { return int64(n ^ 1<<63) }

// floatMeasure counts the floats between zero and f. NaN lies beyond an infinity.
func floatMeasure(f float64, bits int) int64 {
	n := int64(math.Float64bits(math.Abs(f)))
	if bits == 32 {
		n = int64(math.Float32bits(float32(math.Abs(f))))
	}
	if f < 0 {
		return -n
	}
	return n
}

// floatAt is the inverse of floatMeasure.
func floatAt(measure int64, bits int) float64 {
	n := uint64(max(measure, -measure))
	if bits == 32 {
		return math.Copysign(float64(math.Float32frombits(uint32(n))), float64(measure))
	}
	return math.Copysign(math.Float64frombits(n), float64(measure))
}

// parseMeasure reads a parameter as the validator does for a field of type t.
func parseMeasure(t reflect.Type, param string) (int64, error) {
	switch classOf(t) {
	case boolean:
		b, err := strconv.ParseBool(param)
		return measureOf(reflect.ValueOf(b)), err
	case unsigned:
		n, err := strconv.ParseUint(param, 0, 64)
		return unsignedMeasure(n), err
	case float:
		f, err := strconv.ParseFloat(param, t.Bits())
		if math.IsNaN(f) {
			err = errors.New("NaN is no bound")
		}
		return floatMeasure(f, t.Bits()), err
	default:
		if d, err := time.ParseDuration(param); t == durationType && err == nil {
			return int64(d), nil
		}
		return strconv.ParseInt(param, 0, 64)
	}
}

// A span is the measures from lo to hi, inclusive.
type span struct{ lo, hi int64 }

// spans are in order, and do not touch.
type spans []span

var everything = spans{{math.MinInt64, math.MaxInt64}}

// compared returns the measures that stand to n as op says: "eq", "ne", "gt", "gte", "lt" or "lte".
func compared(op string, n int64) spans {
	switch op {
	case "eq":
		return spans{{n, n}}
	case "gte":
		return spans{{n, math.MaxInt64}}
	case "lte":
		return spans{{math.MinInt64, n}}
	default:
		return compared(map[string]string{"ne": "eq", "gt": "lte", "lt": "gte"}[op], n).not()
	}
}

func (s spans) has(n int64) bool {
	return slices.ContainsFunc(s, func(part span) bool { return part.lo <= n && n <= part.hi })
}

func (s spans) hull() span { return span{s[0].lo, s[len(s)-1].hi} }

func (s spans) and(other spans) (both spans) {
	for _, a := range s {
		for _, b := range other {
			if lo, hi := max(a.lo, b.lo), min(a.hi, b.hi); lo <= hi {
				both = append(both, span{lo, hi})
			}
		}
	}
	return both
}

func (s spans) or(other spans) (either spans) {
	for _, part := range slices.SortedFunc(slices.Values(slices.Concat(s, other)), func(a, b span) int { return cmp.Compare(a.lo, b.lo) }) {
		if last := len(either) - 1; last >= 0 && (part.lo <= either[last].hi || part.lo-1 == either[last].hi) {
			either[last].hi = max(either[last].hi, part.hi)
		} else {
			either = append(either, part)
		}
	}
	return either
}

func (s spans) not() (rest spans) {
	from := int64(math.MinInt64)
	for _, part := range s {
		if from < part.lo {
			rest = append(rest, span{from, part.lo - 1})
		}
		if from = part.hi + 1; part.hi == math.MaxInt64 {
			return rest
		}
	}
	return append(rest, span{from, math.MaxInt64})
}
