package fuzzinput

import (
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/search/dictionary"
)

// A recursive value is shaped freely down to this depth, and up to this size.
const shallow, large = 5, 96

// structure may choose a pointer, a variant or a length in place of the ordinary
// distribution, which keeps to small values.
func (d *Decoder) structure(dom *choice.Domain) (v choice.Value, ok bool) {
	at := &d.place
	if dom.Kind == choice.Variant && !at.SimplestOnly {
		v, ok = d.asserted(dom)
	}
	switch {
	case ok, at.SimplestOnly:
	case dom.Cyclic:
		v, ok = d.recursion(dom)
	case d.temper == bareTemper && dom.Kind == choice.Pointer:
		return choice.Value{Kind: choice.Pointer}, true // it may lead to the field that a parser reads
	case d.temper == bareTemper && dom.Kind == choice.Length:
		return dom.Nearest(choice.LengthValue(1))
	case dom.Kind == choice.Length:
		v, ok = d.length(dom)
	}
	at.Budget = at.Budget * min(at.Bias.Budget(), rootRoom) / rootRoom
	return v, ok
}

// asserted may give a variant that the source looks for.
func (d *Decoder) asserted(dom *choice.Domain) (choice.Value, bool) {
	if dom.Cyclic && (d.place.Depth >= shallow || d.recursions > large) || !d.chance(d.temper.words) {
		return choice.Value{}, false
	}
	if word, ok := d.pick(d.names.words(dictionary.Type)); ok {
		for i, variant := range dom.Variants {
			if d.names.typeKey(variant.Name) == word.Text {
				return dom.Variant(i), true
			}
		}
	}
	return choice.Value{}, false
}

// length may give one near a length that the source asks for, or a long one.
func (d *Decoder) length(dom *choice.Domain) (choice.Value, bool) {
	const longestWord = 1024
	if d.chance(d.temper.words / 2) {
		if word, ok := d.pick(d.names.words(dictionary.Length)); ok && word.Bits < longestWord {
			return dom.Nearest(choice.LengthValue(max(0, int(word.Bits)+d.dice.Below(4)-1)))
		}
	}
	if d.chance(d.temper.growth) {
		return dom.Nearest(choice.LengthValue(d.dice.Below(d.place.Budget*3/4 + 1)))
	}
	return choice.Value{}, false
}

// recursion may choose evenly whatever the depth, so that a mutation can give any
// shape to any part of a tree. It does so less and less as the tree grows, and
// leaves a large one to the ordinary distribution, which ends it.
func (d *Decoder) recursion(dom *choice.Domain) (choice.Value, bool) {
	rate := d.temper.depth
	if d.place.Depth >= shallow {
		rate /= 2
	}
	switch {
	case d.recursions > large || !d.chance(rate):
		return choice.Value{}, false
	case dom.Kind == choice.Variant:
		return dom.Variant(d.dice.Below(len(dom.Variants))), true
	case dom.Kind == choice.Length:
		return dom.Nearest(choice.LengthValue(d.dice.Below(4)))
	case dom.Nilable && d.chance(6):
		return choice.Value{}, true
	default:
		return choice.Value{Kind: choice.Pointer}, true
	}
}
