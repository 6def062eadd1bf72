package shrink

import (
	"math"
	"time"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

func magnitude(v choice.Value) uint64 {
	if v.Kind.Signed() && v.Int() < 0 {
		return -v.Bits
	}
	return v.Bits
}

// less compares two integers of one kind as numbers.
func less(a, b choice.Value) bool {
	if a.Kind.Signed() {
		return a.Int() < b.Int()
	}
	return a.Bits < b.Bits
}

// plus adds in two's complement, so that a negated delta subtracts.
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

// ray is the way from a domain's simplest integer to another one.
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

// subtract lowers the integer at site i.
func (d *draft) subtract(i, amount int) *draft {
	return d.set(i, plus(d.Base.Sites[i].Value(), -uint64(amount)))
}

// negate changes the sign of each integer below site i that can have either.
func (d *draft) negate(i int) *draft {
	for j := i; j < d.Base.Sites[i].End; j++ {
		if n := d.Base.Sites[j]; n.IsInteger() && n.Value().Kind.Signed() && n.Domain().Allows(negative(n.Value())) {
			d.set(j, negative(n.Value()))
		}
	}
	return d
}

func negative(v choice.Value) choice.Value { return choice.Value{Kind: v.Kind, Bits: -v.Bits} }

func (x *scalar) lowerInteger() {
	r := rayTo(x.Choice)
	x.descend(r.length, func(k uint64) outcome { return x.put(r.at(k)) })
	if v := x.Value; v.Kind.Signed() && v.Int() < 0 {
		x.takes(negative(v))
	}
}

func (x *scalar) lowerIntegerHard() {
	r := rayTo(x.Choice)
	if v := x.Value; v.Kind.Signed() && v.Bits != 0 {
		// The largest simpler number of the other sign.
		if x.takes(plus(negative(v), r.unit)) {
			return
		}
	}
	if x.Value.Kind == choice.Instant && x.lowerYear() {
		return
	}
	x.descendHard(r.length, func(k uint64) outcome { return x.put(r.at(k)) })
}

// lowerYear moves a time to the same day of an earlier year, which no fixed number
// of seconds does.
func (x *scalar) lowerYear() bool {
	zero, was := time.Time{}.Unix(), x.Value
	date := time.Unix(was.Int()+zero, 0).UTC()
	inYear := func(year uint64) outcome {
		moved := date.AddDate(int(year)-date.Year(), 0, 0)
		if moved.Day() != date.Day() {
			return unfit // that year has no leap day
		}
		return x.put(choice.Value{Kind: choice.Instant, Bits: uint64(moved.Unix() - zero)})
	}
	x.descend(uint64(max(date.Year(), 0)), inYear)
	return x.Value != was
}

// bounds returns the least and the greatest number of a domain.
func bounds(d *choice.Domain) (lo, hi choice.Value) {
	return choice.Value{Kind: d.Kind, Bits: d.Min}, choice.Value{Kind: d.Kind, Bits: d.Max}
}

// farthest returns the bound of a number on its own side of the simplest. It keeps
// to 32 bits where it can, so that a sum or a product does not overflow.
func farthest(s site) choice.Value {
	lo, hi := bounds(s.Domain())
	v := s.Value()
	if s.IsFloat() {
		if v.Float() < 0 {
			return lo
		}
		return hi
	}
	bound, unit := hi, uint64(1)
	if less(v, s.Domain().Simplest()) {
		bound, unit = lo, math.MaxUint64
	}
	if gap(v, bound) > math.MaxUint32 && magnitude(v) < 1<<30 {
		return plus(v, unit<<30)
	}
	return bound
}

// wrap reduces v to the width of its Go type, as that type's own addition would.
func wrap(v choice.Value, width int) choice.Value {
	if spare := 64 - width; width > 0 && v.Kind.Signed() {
		v.Bits = uint64(v.Int() << spare >> spare)
	} else if width > 0 {
		v.Bits = v.Bits << spare >> spare
	}
	return v
}
