package choice

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/mix"
)

// Nth returns a simple value that differs for each k, while the domain has
// enough of them. Nth(0) is the simplest. A retry uses it to find a simple value
// that a filter or a map accepts.
func (d *Domain) Nth(k int) Value {
	if k == 0 {
		return d.Simplest()
	}
	if d.Nilable {
		k--
	}
	switch {
	case d.Options != nil:
		return d.Options[k%len(d.Options)]
	case d.Language != nil:
		r := mix.Split(k)
		return Value{Kind: d.Kind, Text: d.Language.Sample(&r, k/4)}
	}
	v := Value{Kind: d.Kind}
	switch d.Kind {
	case Bool:
		v.Bits = uint64(k % 2)
	case Int, Uint, Instant, Length:
		s := d.span()
		v.Bits = s.nth(uint64(k)) ^ s.shift
	case Float:
		v = FloatValue(d.nthFloat(k))
	case Text, Bytes:
		v.Text = d.nthText(k)
	case Variant:
		v = d.Variant((d.lowestVariant() + k) % len(d.Variants))
	}
	return v
}

// nth counts 0, 1, -1, 2, -2 from the origin, and goes on along the longer side.
func (s span) nth(k uint64) uint64 {
	if width := s.hi - s.lo; k > width {
		k %= width + 1
	}
	above, below := s.hi-s.origin, s.origin-s.lo
	if both := min(above, below); (k+1)/2 > both {
		return s.away(k-both, below > above)
	}
	return s.away((k+1)/2, k%2 == 0)
}

func (d *Domain) nthFloat(k int) float64 {
	origin := d.simplestFloat()
	step := float64((k + 1) / 2 * (k%2*2 - 1))
	for _, f := range []float64{origin + step, origin - step + float64(1-k%2)/2} {
		if f = d.round(f); d.allowsFloat(f) {
			return f
		}
	}
	r := mix.Split(k)
	return d.uniformFloat(&r)
}

// nthText counts "", "a" to "z", "aa" and on, in the last places of the shortest text.
func (d *Domain) nthText(k int) string {
	first, base, fill := byte('a'), 26, "a"
	if d.Kind == Bytes {
		first, base, fill = 0, 256, "\x00"
	}
	text := []byte(strings.Repeat(fill, int(d.Min)))
	i := len(text) - 1
	for ; i >= 0 && k > 0; i, k = i-1, k/base {
		text[i] = first + byte(k%base)
	}
	for ; k > 0 && len(text) < int(d.Max); k = (k - 1) / base {
		text = slices.Insert(text, 0, first+byte((k-1)%base))
	}
	return string(text)
}

// Nearest returns the value of the domain that is most like v. It reports false
// if v is of an unrelated kind, or if there is no telling what is near.
func (d *Domain) Nearest(v Value) (Value, bool) {
	if d.Allows(v) {
		return v, true
	}
	near := Value{Kind: d.Kind}
	switch {
	case v.Kind.Integer() && d.Kind.Integer(), v.Kind == Length && d.Kind == Length:
		near.Bits = d.clampInteger(v)
	case v.Kind == Nil && d.Kind == Length:
		near.Bits = d.Min
	case v.Kind == Float && d.Kind == Float && !math.IsNaN(v.Float()):
		near = FloatValue(d.clampFloat(v.Float()))
	case (v.Kind == Text || v.Kind == Bytes) && (d.Kind == Text || d.Kind == Bytes):
		near.Text = d.clampText(v.Text)
	case v.Kind == Variant && d.Kind == Variant:
		i := slices.IndexFunc(d.Variants, func(a Alternative) bool { return a.Name == v.Text })
		if i < 0 {
			return Value{}, false
		}
		near = d.Variant(i)
	default:
		return Value{}, false
	}
	return near, d.Allows(near)
}

func (d *Domain) clampInteger(v Value) uint64 {
	switch s := d.span(); {
	case v.Kind.Signed() == d.Kind.Signed() || v.Int() >= 0:
		return min(max(v.Bits^s.shift, s.lo), s.hi) ^ s.shift
	case v.Kind.Signed():
		return d.Min
	default:
		return d.Max
	}
}

func (d *Domain) clampText(s string) string {
	s = s[:min(len(s), int(d.Max))]
	fill := "\x00"
	if d.Kind == Text {
		fill = "a"
		if !utf8.ValidString(s) {
			s = strings.ToValidUTF8(s, "")
		}
	}
	return s + strings.Repeat(fill, max(0, int(d.Min)-len(s)))
}
