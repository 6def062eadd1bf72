package shrink

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
)

// decimals returns the number of digits after the point in the shortest text of f.
func decimals(f float64, width int) int {
	if f == math.Trunc(f) {
		return 0
	}
	_, fraction, _ := strings.Cut(strconv.FormatFloat(f, 'f', -1, floatWidth(width)), ".")
	return len(fraction)
}

func floatWidth(width int) int {
	if width == 32 {
		return 32
	}
	return 64
}

// floatIn rounds f to the precision of d.
func floatIn(d *choice.Domain, f float64) choice.Value {
	if d.Width == 32 {
		f = choice.Widen(choice.Narrow(f))
	}
	return choice.FloatValue(f)
}

func (x *scalar) takesFloat(f float64) bool { return x.takes(floatIn(x.Domain, f)) }

// lowerFloat makes a float finite, then positive, then short, then small.
func (x *scalar) lowerFloat() {
	finite := func() bool { return !math.IsNaN(x.Value.Float()) && !math.IsInf(x.Value.Float(), 0) }
	if !finite() {
		lo, hi := x.Domain.FloatBounds()
		quiet := math.Float64frombits(0x7ff8 << 48)
		if !slices.ContainsFunc([]float64{1, -1, hi, lo, math.Inf(1), math.Inf(-1), quiet}, x.takesFloat) || !finite() {
			return
		}
	}
	x.takesFloat(math.Abs(x.Value.Float()))
	if f := x.Value.Float(); f != math.Trunc(f) {
		x.shortenFloat(f)
	}
	if f := x.Value.Float(); f != math.Trunc(f) {
		whole, fraction := math.Modf(math.Abs(f))
		places := decimals(f, x.Domain.Width)
		x.descend(uint64(whole), func(k uint64) outcome {
			return x.put(x.scaled(math.Round((float64(k)+fraction)*math.Pow10(min(places, 20))), min(places, 20)))
		})
	}
	x.descend(x.floatSteps())
}

// lowerScatteredFloat tries a few round numbers near the float, and then treats its
// digits as an integer.
func (x *scalar) lowerScatteredFloat() {
	f := x.Value.Float()
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return
	}
	half := math.Copysign(0.5, f)
	_, exponent := math.Frexp(f)
	landmarks := []float64{0.5, 0.1, math.Trunc(f) + half, math.Trunc(f) - half, math.Ldexp(half, exponent), 1 - f}
	if slices.ContainsFunc(landmarks, x.takesFloat) {
		return
	}
	if n, try := x.floatSteps(); n < 1<<32 {
		x.descendScattered(n, try)
	}
}

// shortenFloat rounds f, toward zero or away from it, to as few decimals as it can.
func (x *scalar) shortenFloat(f float64) {
	round := func(places uint64) outcome {
		digits := math.Floor(shifted(math.Abs(f), int(places)))
		down := x.put(x.scaled(digits, int(places)))
		if down == accepted {
			return accepted
		}
		return max(down, x.put(x.scaled(digits+1, int(places))))
	}
	x.descend(uint64(decimals(f, x.Domain.Width)), round)
}

// shifted moves the decimal point of f to the right. It goes through text, because
// powers of ten are inexact and can overflow.
func shifted(f float64, places int) float64 {
	g, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'f', -1, 64)+"e"+strconv.Itoa(places), 64)
	return g
}

// scaled returns the number with those digits and decimals, and the scalar's sign.
func (x *scalar) scaled(digits float64, places int) choice.Value {
	return floatIn(x.Domain, math.Copysign(shifted(digits, -places), x.Value.Float()))
}

// floatSteps numbers the floats that have the sign of the scalar and no more
// decimals. It returns the scalar's number, and a way to try another.
func (x *scalar) floatSteps() (uint64, func(k uint64) outcome) {
	places := decimals(x.Value.Float(), x.Domain.Width)
	digits := math.Round(shifted(math.Abs(x.Value.Float()), places))
	// From exact up, not every whole number is a float, so the bits count instead.
	exact, spareBits := uint64(1<<53), 0
	if x.Domain.Width == 32 && places == 0 {
		exact, spareBits = 1<<24, 29
	}
	first := math.Float64bits(float64(exact))
	n := uint64(min(digits, float64(exact)))
	if n == exact {
		n += (math.Float64bits(digits) - first) >> spareBits
	}
	return n, func(k uint64) outcome {
		if k > exact {
			return x.put(x.scaled(math.Float64frombits(first+(k-exact)<<spareBits), places))
		}
		return x.put(x.scaled(float64(k), places))
	}
}
