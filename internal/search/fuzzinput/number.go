package fuzzinput

import (
	"math"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/search/dictionary"
)

// number may choose a number or an instant in place of the ordinary distribution.
func (d *Decoder) number(dom *choice.Domain) (v choice.Value, ok bool) {
	if d.place.SimplestOnly {
		return v, false
	}
	if d.chance(d.temper.words) {
		v, ok = d.fromWords(dom)
	}
	if !ok && d.chance(d.temper.copies) {
		v, ok = d.earlier(dom.Kind)
		if ok && dom.Options == nil && d.chance(4) {
			v = d.nudge(v, dom)
		}
	}
	if !ok && d.chance(d.temper.literals/2) && d.chance(4) {
		v, ok = exactNumber(d.literal(), dom), true
	}
	v.Kind = dom.Kind
	return v, ok && dom.Allows(v)
}

// fromWords gives a word, a neighbour of one, a number between two, or a peer at
// the distance of a word.
func (d *Decoder) fromWords(dom *choice.Domain) (choice.Value, bool) {
	role, distance := dictionary.Number, dictionary.Number
	if dom.Kind == choice.Instant {
		role, distance = dictionary.Instant, dictionary.Span
	}
	if len(d.names.words(dictionary.Peer)) > 0 && d.chance(8) {
		if v, ok := d.peer(dom.Kind); ok {
			return d.shift(v, distance, dom), true
		}
	}
	v, ok := d.numberWord(role, dom)
	roll := d.dice.Below(16)
	if dom.Kind == choice.Instant && d.chance(8) {
		roll = 8 + roll/2 // dates are bounds far more often than they are exact
	}
	switch {
	case !ok || roll < 8 || dom.Options != nil:
		return v, ok
	case roll < 12:
		return d.nudge(v, dom), true
	case roll < 15:
		other, _ := d.numberWord(role, dom)
		return d.between(v, other), true
	default:
		return d.shift(v, distance, dom), true
	}
}

// retime may move an instant within its day or its fortnight. It has tags of its
// own, so that a mutation can keep a month that matters and try another hour.
func (d *Decoder) retime(v choice.Value, key uint64, dom *choice.Domain) choice.Value {
	const day = 24 * 60 * 60
	record := d.in.tagged(^key)
	if record == 0 {
		return v
	}
	moved := v
	switch d.dice = mix.Split(hash(key, record)); d.dice.Below(8) {
	case 0:
		moved.Bits += uint64(day * (d.dice.Below(15) - 7))
	case 1, 2:
		moved.Bits += d.dice.UpTo(day-1) - v.Bits%day
	}
	if dom.Allows(moved) {
		return moved
	}
	return v
}

// numberWord picks a word and converts it to the kind of dom.
func (d *Decoder) numberWord(role dictionary.Role, dom *choice.Domain) (choice.Value, bool) {
	v, ok := d.word(role)
	switch {
	case dom.Kind == choice.Float && v.Kind != choice.Float:
		v = rounded(float64(v.Int()), dom)
	case dom.Kind == choice.Float:
		v = rounded(v.Float(), dom)
	case v.Kind == choice.Float:
		v = choice.IntValue(int64(min(max(v.Float(), -1<<62), 1<<62)))
	}
	return v, ok
}

func rounded(f float64, dom *choice.Domain) choice.Value {
	if dom.Width == 32 {
		f = choice.Widen(choice.Narrow(f))
	}
	return choice.FloatValue(f)
}

// nudge moves v up or down, mostly by the least step.
func (d *Decoder) nudge(v choice.Value, dom *choice.Domain) choice.Value {
	sign, far := int64(d.dice.Below(2)*2-1), d.chance(4)
	switch {
	case v.Kind == choice.Float && far:
		return rounded(v.Float()+float64(sign)*d.dice.Fraction(), dom)
	case v.Kind == choice.Float:
		return rounded(v.Float()+float64(sign)*max(math.Abs(v.Float()), 1)/(1<<20), dom)
	case far && v.Kind == choice.Instant:
		sign *= int64(d.dice.UpTo(1 << (10 + d.dice.Below(16))))
	case far:
		sign *= int64(d.dice.UpTo(2 << d.dice.Below(10)))
	}
	v.Bits += uint64(sign)
	return v
}

// shift may move v by a word in the given role, give or take a little.
func (d *Decoder) shift(v choice.Value, role dictionary.Role, dom *choice.Domain) choice.Value {
	if by, ok := d.numberWord(role, dom); ok && d.chance(10) {
		sign := [4]int64{1, 1, 1, -1}[d.dice.Below(4)]
		if v.Kind == choice.Float {
			v = rounded(v.Float()+float64(sign)*by.Float(), dom)
		} else {
			v.Bits += uint64(sign * by.Int())
		}
	}
	if d.chance(6) {
		return d.nudge(v, dom)
	}
	return v
}

// between picks a number from a to b. For flags it may be their union.
func (d *Decoder) between(a, b choice.Value) choice.Value {
	switch {
	case a.Kind == choice.Float:
		return choice.FloatValue(a.Float() + (b.Float()-a.Float())*d.dice.Fraction())
	case a.Bits&b.Bits == 0 && d.chance(8):
		a.Bits |= b.Bits
	default:
		lo, hi := min(a.Int(), b.Int()), max(a.Int(), b.Int())
		a.Bits = uint64(lo) + d.dice.UpTo(uint64(hi-lo))
	}
	return a
}
