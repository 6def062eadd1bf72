package fuzzinput

import (
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/search/dictionary"
)

// A recursive value is shaped regardless of the size budget down to this depth, and
// up to this many nodes.
const freeDepth, freeNodes = 5, 96

// structure may choose a pointer, a variant or a length in place of the default
// distribution, which keeps to small values.
func (d *Decoder) structure(dom *choice.Domain) (v choice.Value, ok bool) {
	at := &d.place
	if dom.Kind == choice.Variant && !dom.Operations && !at.SimplestOnly {
		v, ok = d.asserted(dom)
	}
	switch {
	case ok, at.SimplestOnly:
	case dom.Kind == choice.Length && dom.Operations && len(d.in.script) > 0:
		return dom.Nearest(choice.LengthValue(min(len(d.in.script), maxScript)))
	case dom.Cyclic:
		v, ok = d.recursion(dom)
	case d.profile == rawProfile && dom.Kind == choice.Pointer:
		return choice.Value{Kind: choice.Pointer}, true // it may lead to the field that a parser reads
	case d.profile == rawProfile && dom.Kind == choice.Length:
		return dom.Nearest(choice.LengthValue(1))
	case dom.Kind == choice.Length:
		if v, ok = d.length(dom); !dom.Operations {
			// Only the profile makes a collection long. The distribution's own long ones, which
			// it gives to an outermost collection, would slow each input and thin out its mutations.
			at.Item = max(at.Item, 1)
		}
	}
	// The builder's budget comes from Root. Scale it to that of the input's own bias.
	at.Budget = at.Budget * min(at.Bias.Budget(), rootBudget) / rootBudget
	return v, ok
}

// asserted may give a variant whose type the source names in a type assertion or switch.
func (d *Decoder) asserted(dom *choice.Domain) (choice.Value, bool) {
	if dom.Cyclic && (d.place.Depth >= freeDepth || d.recursions > freeNodes) || !d.chance(d.profile.words) {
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
	if d.chance(d.profile.words / 2) {
		if word, ok := d.pick(d.names.words(dictionary.Length)); ok && word.Bits < longestWord {
			return dom.Nearest(choice.LengthValue(max(0, int(word.Bits)+d.rng.Below(4)-1)))
		}
	}
	if d.chance(d.profile.long) {
		return dom.Nearest(choice.LengthValue(d.rng.Below(d.place.Budget*3/4 + 1)))
	}
	return choice.Value{}, false
}

// recursion may choose evenly whatever the depth, so that a mutation can give any
// shape to any part of a tree. It does so less and less as the tree grows, and
// leaves a large one to the default distribution, which ends it.
func (d *Decoder) recursion(dom *choice.Domain) (choice.Value, bool) {
	rate := d.profile.deep
	if d.place.Depth >= freeDepth {
		rate /= 2
	}
	switch {
	case d.recursions > freeNodes || !d.chance(rate):
		return choice.Value{}, false
	case dom.Kind == choice.Variant:
		return dom.Variant(d.rng.Below(len(dom.Variants))), true
	case dom.Kind == choice.Length:
		return dom.Nearest(choice.LengthValue(d.rng.Below(4)))
	case dom.Nilable && d.chance(nilBranch):
		return choice.Value{}, true
	default:
		return choice.Value{Kind: choice.Pointer}, true
	}
}
