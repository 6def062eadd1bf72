package fuzzinput

import (
	"math"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/search/dictionary"
)

// number may choose a number or an instant in place of the default distribution. The
// position of a Pick is left to that, as no word or other leaf says anything of it.
func (d *Decoder) number(dom *choice.Domain) (v choice.Value, ok bool) {
	if d.place.SimplestOnly || dom.Position {
		return v, false
	}
	if d.chance(d.profile.words) {
		v, ok = d.fromWords(dom)
	}
	if !ok && d.chance(d.profile.copies) {
		v, ok = d.earlier(dom.Kind)
		if ok && dom.Options == nil && d.chance(nudgeCopy) {
			v = d.nudge(v, dom)
		}
	}
	if !ok && d.chance(d.profile.literals/2) && d.chance(literalNumber) {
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
	if len(d.names.words(dictionary.Peer)) > 0 && d.chance(peerNumber) {
		if v, ok := d.peer(dom.Kind); ok {
			return d.shift(v, distance, dom), true
		}
	}
	v, ok := d.numberWord(role, dom)
	roll := d.roll()
	if dom.Kind == choice.Instant && d.chance(inexactDate) {
		roll = exactWord + roll/2
	}
	switch {
	case !ok || roll < exactWord || dom.Options != nil:
		return v, ok
	case roll < exactWord+nudgedWord:
		return d.nudge(v, dom), true
	case roll < exactWord+nudgedWord+betweenWords:
		other, _ := d.numberWord(role, dom)
		return d.between(v, other), true
	default:
		return d.shift(v, distance, dom), true
	}
}

// moveInstant may move an instant within its day or its fortnight. It has tags of its
// own, so that a mutation can keep a month that matters and try another hour.
func (d *Decoder) moveInstant(v choice.Value, key uint64, dom *choice.Domain) choice.Value {
	const day = 24 * 60 * 60
	tags := d.in.tagged(^key)
	if tags == 0 {
		return v
	}
	moved := v
	d.rng = mix.Split(hash(key, tags))
	switch roll := d.roll(); {
	case roll < otherDay:
		moved.Bits += uint64(day * (d.rng.Below(15) - 7))
	case roll < otherDay+otherHour:
		moved.Bits += d.rng.UpTo(day-1) - v.Bits%day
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
	sign, far := int64(d.rng.Below(2)*2-1), d.chance(farNudge)
	switch {
	case v.Kind == choice.Float && far:
		return rounded(v.Float()+float64(sign)*d.rng.Fraction(), dom)
	case v.Kind == choice.Float:
		return rounded(v.Float()+float64(sign)*max(math.Abs(v.Float()), 1)/(1<<20), dom)
	case far && v.Kind == choice.Instant:
		sign *= int64(d.rng.UpTo(1 << (10 + d.rng.Below(16))))
	case far:
		sign *= int64(d.rng.UpTo(2 << d.rng.Below(10)))
	}
	v.Bits += uint64(sign)
	return v
}

// shift may move v by a word in the given role, give or take a little.
func (d *Decoder) shift(v choice.Value, role dictionary.Role, dom *choice.Domain) choice.Value {
	if by, ok := d.numberWord(role, dom); ok && d.chance(shiftByWord) {
		sign := int64(1)
		if d.chance(shiftDown) {
			sign = -1
		}
		if v.Kind == choice.Float {
			v = rounded(v.Float()+float64(sign)*by.Float(), dom)
		} else {
			v.Bits += uint64(sign * by.Int())
		}
	}
	if d.chance(nudgeShifted) {
		return d.nudge(v, dom)
	}
	return v
}

// between picks a number from a to b. For flags it may be their union.
func (d *Decoder) between(a, b choice.Value) choice.Value {
	switch {
	case a.Kind == choice.Float:
		return choice.FloatValue(a.Float() + (b.Float()-a.Float())*d.rng.Fraction())
	case a.Bits&b.Bits == 0 && d.chance(unionOfFlags):
		a.Bits |= b.Bits
	default:
		lo, hi := min(a.Int(), b.Int()), max(a.Int(), b.Int())
		a.Bits = uint64(lo) + d.rng.UpTo(uint64(hi-lo))
	}
	return a
}
