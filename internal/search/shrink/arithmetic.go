package shrink

import (
	"math"
	"math/big"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
)

// This file does arithmetic on choices, which hold any number in 64 bits.

func magnitude(v choice.Value) uint64 {
	if v.Kind.Signed() && v.Int() < 0 {
		return -v.Bits
	}
	return v.Bits
}

func negative(v choice.Value) choice.Value { return choice.Value{Kind: v.Kind, Bits: -v.Bits} }

// less compares two numbers of one kind.
func less(a, b choice.Value) bool {
	switch {
	case a.Kind == choice.Float:
		return a.Float() < b.Float()
	case a.Kind.Signed():
		return a.Int() < b.Int()
	}
	return a.Bits < b.Bits
}

// plus adds to an integer in two's complement, so that a negated delta subtracts.
func plus(v choice.Value, delta uint64) choice.Value {
	v.Bits += delta
	return v
}

// gap returns how far apart two integers of one kind are.
func gap(a, b choice.Value) uint64 {
	if less(a, b) {
		return b.Bits - a.Bits
	}
	return a.Bits - b.Bits
}

func gcd(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// ray is the way from a domain's simplest integer to another one. It lets one search
// over 0 to length serve for positive and negative numbers and for any range.
type ray struct {
	origin choice.Value
	unit   uint64 // 1 or -1
	length uint64
}

func rayTo(c recipe.Choice) ray {
	r := ray{origin: c.Domain.Simplest(), unit: 1}
	if r.length = gap(r.origin, c.Value); less(c.Value, r.origin) {
		r.unit = math.MaxUint64
	}
	return r
}

func (r ray) at(k uint64) choice.Value { return plus(r.origin, k*r.unit) }

// before returns the integer one step short of the end.
func (r ray) before() choice.Value { return r.at(r.length - 1) }

// negate changes the sign of each integer in a range of sites that can have either.
func negate(d *edit.Draft, from, to int) *edit.Draft {
	for i := from; i < to; i++ {
		if n := d.Base.Sites[i]; n.IsInteger() && n.Value().Kind.Signed() && n.Domain().Allows(negative(n.Value())) {
			d.Set(i, negative(n.Value()))
		}
	}
	return d
}

// sum adds v to the number at a site, as the site's Go type would.
func sum(to edit.Site, v choice.Value) choice.Value {
	if to.IsFloat() {
		return floatIn(to.Domain(), to.Value().Float()+v.Float())
	}
	return wrap(plus(to.Value(), v.Bits), to.Domain().Width)
}

// wrap reduces v to the width of its Go type, as that type's own arithmetic would.
func wrap(v choice.Value, width int) choice.Value {
	if spare := 64 - width; width > 0 && v.Kind.Signed() {
		v.Bits = uint64(v.Int() << spare >> spare)
	} else if width > 0 {
		v.Bits = v.Bits << spare >> spare
	}
	return v
}

// bounds returns the least and the greatest number of a domain.
func bounds(d *choice.Domain) (lo, hi choice.Value) {
	return choice.Value{Kind: d.Kind, Bits: d.Min}, choice.Value{Kind: d.Kind, Bits: d.Max}
}

// farthest returns the bound of a number on its own side of the simplest. It keeps
// to 32 bits where it can, so that a sum or a product does not overflow.
func farthest(n edit.Site) choice.Value {
	lo, hi := bounds(n.Domain())
	v, bound, unit := n.Value(), hi, uint64(1)
	if less(v, n.Domain().Simplest()) {
		bound, unit = lo, math.MaxUint64
	}
	if n.IsInteger() && gap(v, bound) > math.MaxUint32 && magnitude(v) < 1<<30 {
		return plus(v, unit<<30)
	}
	return bound
}

// exact returns a number as a fraction, or nil if it is not finite.
func exact(v choice.Value) *big.Rat {
	switch {
	case v.Kind == choice.Float:
		return new(big.Rat).SetFloat64(v.Float())
	case v.Kind.Signed():
		return new(big.Rat).SetInt64(v.Int())
	}
	return new(big.Rat).SetUint64(v.Bits)
}

// rounded returns a fraction as a number of d's type. An integer is rounded away from
// zero, which keeps a product over its limit, and wraps around as Go's would.
func rounded(r *big.Rat, d *choice.Domain) choice.Value {
	if d.Kind == choice.Float {
		f, _ := r.Float64()
		return floatIn(d, f)
	}
	n, rest := new(big.Int).QuoRem(r.Num(), r.Denom(), new(big.Int))
	n.Add(n, big.NewInt(int64(rest.Sign())))
	low := n.And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
	return wrap(choice.Value{Kind: d.Kind, Bits: low}, d.Width)
}

// isWithin reports whether a fraction is within the bounds of d.
func isWithin(r *big.Rat, d *choice.Domain) bool {
	lo, hi := bounds(d)
	return r != nil && exact(lo) != nil && exact(hi) != nil && exact(lo).Cmp(r) <= 0 && r.Cmp(exact(hi)) <= 0
}
