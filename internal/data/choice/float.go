package choice

import (
	"math"

	"github.com/compono-go/compono/internal/data/mix"
)

// Each product below is wrapped in a conversion where a sum follows. That stops
// the compiler from fusing the two, which would round differently on arm64.

var floatEdges = [...]float64{
	0, 1, 0.1, 0.5, 1 << 24, 1<<24 + 1, 1 << 31, 1 << 53, 1<<53 - 1, 1 << 63, 1 << 64, 1e-7, 1e21, 1 + 0x1p-52, 1 - 0x1p-53,
	math.MaxFloat32, math.SmallestNonzeroFloat32, math.MaxFloat64, math.SmallestNonzeroFloat64, 0x1p-1022,
}

func (d *Domain) sampleFloat(r *mix.Split, mood Bias) float64 {
	_, miss := mood.echo(r)
	f := d.round(d.huntFloat(r, mood))
	if !d.allowsFloat(f) {
		f = d.uniformFloat(r)
	}
	if near := d.adjacent(f, miss); miss != 0 && d.allowsFloat(near) {
		return near
	}
	return f
}

func (d *Domain) huntFloat(r *mix.Split, mood Bias) float64 {
	lo, hi := d.FloatBounds()
	style, coins := mood.style(numberStyle, r), r.Next()
	sign := [4]float64{-1, 1, 1, 1}[coins&3]
	switch {
	case !d.NonFinite && coins>>2&1 == 0 && hi-lo < 1e30:
		return d.uniformFloat(r)
	case style < 3:
		return sign * float64(r.UpTo([3]uint64{2, 10, 1000}[style]))
	case style < 7:
		return sign * float64(r.UpTo(10_000)) / [4]float64{4, 10, 100, 1000}[style-3]
	case style == 7:
		return [4]float64{lo, hi, d.adjacent(lo, 1), d.adjacent(hi, -1)}[coins>>3&3]
	case style == 8:
		return [4]float64{math.Float64frombits(0x7ff8 << 48), math.Inf(1), math.Inf(-1), math.Copysign(0, -1)}[coins>>3&3]
	case style < 11:
		return sign * floatEdges[r.Below(len(floatEdges))]
	case style < 13:
		return sign * r.Fraction()
	case style < 15:
		return sign * math.Ldexp(r.Fraction(), r.Below(96)-32)
	case d.Width == 32:
		return Widen(math.Float32frombits(uint32(r.Next())))
	default:
		return math.Float64frombits(r.Next())
	}
}

func (d *Domain) uniformFloat(r *mix.Split) float64 {
	lo, hi := d.FloatBounds()
	t := r.Fraction()
	return d.clampFloat(float64(lo*(1-t)) + float64(hi*t)) // hi-lo may overflow
}

// clampFloat returns the allowed float that is nearest to f, which is not NaN.
func (d *Domain) clampFloat(f float64) float64 {
	lo, hi := d.FloatBounds()
	return d.round(min(max(f, lo), hi))
}

func (d *Domain) round(f float64) float64 {
	if d.Width == 32 {
		return Widen(Narrow(f))
	}
	return f
}

// adjacent returns the next float of the domain's width, in the direction of sign.
func (d *Domain) adjacent(f float64, sign int64) float64 {
	switch {
	case math.IsNaN(f):
		return f
	case d.Width == 32:
		return float64(math.Nextafter32(float32(f), float32(math.Inf(int(sign)))))
	default:
		return math.Nextafter(f, math.Inf(int(sign)))
	}
}
