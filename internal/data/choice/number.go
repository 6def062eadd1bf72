package choice

import (
	"math"
	"math/bits"

	"github.com/compono-go/compono/internal/data/mix"
)

// SampleBits is [Domain.Sample] for a bool or a number with no Options or Sampler.
func (d *Domain) SampleBits(at *Place) uint64 {
	r := mix.Split(at.Seed)
	switch {
	case at.SimplestOnly:
		return d.Nth(at.Attempt).Bits
	case d.Fixture:
		return d.tameBits(at.Seed)
	case d.Kind == Bool:
		return r.Next() >> 63
	case d.Kind == Float:
		return math.Float64bits(d.sampleFloat(&r, at.Bias))
	}
	s := d.span()
	_, miss := at.Bias.echo(&r)
	n := s.hunt(&r, at.Bias)
	if near := n + uint64(miss); s.holds(near) && near > n == (miss > 0) {
		n = near
	}
	return n ^ s.bias
}

// A span is a range of integers, shifted by bias so that signed and unsigned
// ones order alike. Its origin is the simplest of them.
type span struct{ lo, origin, hi, bias uint64 }

func (d *Domain) span() span {
	var bias uint64
	if d.Kind.Signed() {
		bias = 1 << 63
	}
	lo, hi := d.Min^bias, d.Max^bias
	return span{lo, min(max(bias, lo), hi), hi, bias}
}

func (s span) holds(n uint64) bool { return s.lo <= n && n <= s.hi }

func (s span) uniform(r *mix.Split) uint64 { return s.lo + r.UpTo(s.hi-s.lo) }

// away returns the number at a distance from the origin. It turns round if there
// is no room on that side, and wraps if there is too little.
func (s span) away(distance uint64, down bool) uint64 {
	side := s.hi - s.origin
	if down = s.origin > s.lo && down || side == 0; down {
		side = s.origin - s.lo
	}
	if distance > side {
		distance %= side + 1
	}
	if down {
		return s.origin - distance
	}
	return s.origin + distance
}

// hunt favours the numbers that programs get wrong.
func (s span) hunt(r *mix.Split, mood Bias) uint64 {
	style, coins := mood.style(numberStyle, r), r.Next()
	down, nudge := coins&3 == 0, coins>>2&0xff%3
	switch width := s.hi - s.lo; {
	case width < 16 && coins>>10&7 != 0, width <= 1<<16 && coins>>10&1 == 0:
		return s.uniform(r)
	case style < 4:
		return s.away(r.UpTo([4]uint64{2, 5, 10, 20}[style]), down)
	case style < 7:
		return s.away(r.UpTo([3]uint64{100, 1000, 10_000}[style-4]), down)
	case style < 9 && coins&1 == 0:
		return s.lo + min(nudge&(coins>>13), width)
	case style < 9:
		return s.hi - min(nudge&(coins>>13), width)
	case style < 11:
		return s.landmark(r, down, nudge)
	case style < 14:
		return s.away(r.Next()>>(64-r.Below(bits.Len64(width)+1)), coins&1 == 0)
	default:
		return s.uniform(r)
	}
}

// landmark returns a power of two or ten, or a neighbour of one.
func (s span) landmark(r *mix.Split, down bool, nudge uint64) uint64 {
	reach := max(bits.Len64(max(s.hi, s.bias)-s.bias), bits.Len64(s.bias-min(s.lo, s.bias)), 1)
	power := uint64(1) << r.Below(reach)
	switch r.Below(4) {
	case 0:
		power = uint64(math.Pow10(r.Below(reach*3/10 + 1)))
	case 1:
		power = 1 << min([8]int{7, 8, 15, 16, 31, 32, 53, 63}[r.Below(8)], reach-1)
	}
	distance := power + nudge - 1
	n := s.bias + distance
	if down && s.bias != 0 {
		n = s.bias - distance
	}
	if s.holds(n) {
		return n
	}
	return s.away(distance, down)
}
