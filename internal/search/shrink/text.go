package shrink

import (
	"slices"
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/choice"
)

// A string from an example can hold invalid UTF-8. The rank of such a byte is strayByte
// plus the byte, which is past every rune.
const strayByte = utf8.MaxRune + 1

// letters returns a Text as the ranks of its runes (see runeRank), or a Bytes as its
// bytes. The simplest letter is 0 in both, so one set of edits serves for both.
func letters(v choice.Value) []rune {
	ranks := make([]rune, 0, len(v.Text))
	for text := v.Text; text != ""; {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case v.Kind == choice.Bytes:
			r, size = rune(text[0]), 1
		case r == utf8.RuneError && size == 1:
			r = strayByte + rune(text[0])
		default:
			r = runeRank(r)
		}
		ranks, text = append(ranks, r), text[size:]
	}
	return ranks
}

// spell is the inverse of letters.
func spell(kind choice.Kind, ranks []rune) choice.Value {
	text := make([]byte, 0, len(ranks))
	for _, rank := range ranks {
		if kind == choice.Bytes || rank >= strayByte {
			text = append(text, byte(rank))
		} else {
			text = utf8.AppendRune(text, rankedRune(rank))
		}
	}
	return choice.Value{Kind: kind, Text: string(text)}
}

// splice tries the text with the letters from lo up to hi replaced.
func (x *scalar) splice(lo, hi int, with ...rune) bool {
	text := letters(x.Value)
	return hi <= len(text) && x.takes(spell(x.Value.Kind, slices.Replace(text, lo, hi, with...)))
}

// lowerText deletes runs of letters, makes runs the simplest letter, and lowers
// the letters that are left.
func (x *scalar) lowerText() {
	length := func() int { return len(letters(x.Value)) }
	cut := func(lo, hi int) bool { return x.splice(lo, hi) }
	blank := func(lo, hi int) bool {
		run := letters(x.Value)
		if run = run[min(lo, len(run)):min(hi, len(run))]; !slices.ContainsFunc(run, func(r rune) bool { return r != 0 }) {
			return true
		}
		// A bound on the length counts bytes, and a property may count either.
		return x.splice(lo, hi, make([]rune, len(run))...) || x.splice(lo, hi, make([]rune, len(spell(x.Value.Kind, run).Text))...)
	}
	sweep(length, func(lo, hi int) bool {
		if cut(lo, hi) || x.Value.Kind == choice.Bytes && hi-lo > shortList && x.fold(lo, hi) {
			return true
		}
		if hi-lo > 4 && blank(lo, hi) {
			trim(lo, hi, cut)
			return true
		}
		return false
	})
	sweep(length, blank)
	if x.Domain.Language != nil {
		x.lowerMatch()
	}
	x.lowerLetters()
}

// lowerLetters lowers each letter, first wherever it occurs and then in one place.
func (x *scalar) lowerLetters() {
	text := letters(x.Value)
	put := func(edited []rune) outcome {
		o := x.put(spell(x.Value.Kind, edited))
		if o == accepted {
			text = edited
		}
		return o
	}
	for k := range text {
		if was := text; was[k] != 0 && slices.Index(was, was[k]) == k && slices.Contains(was[k+1:], was[k]) {
			x.lowerLetter(was[k], func(r rune) outcome { return put(replaced(was, was[k], r)) })
		}
		if text[k] != 0 {
			x.lowerLetter(text[k], func(r rune) outcome { return put(slices.Concat(text[:k], []rune{r}, text[k+1:])) })
		}
	}
}

// replaced returns a copy of text with another letter for each old one.
func replaced(text []rune, old, with rune) []rune {
	text = slices.Clone(text)
	for k, r := range text {
		if r == old {
			text[k] = with
		}
	}
	return text
}

// lowerLetter tries the first letter of each class, then searches below the best.
func (s *Shrinker) lowerLetter(rank rune, try func(rune) outcome) {
	for _, first := range "aA0 !\n\x00\u0080\u0085\u00aa\u00c0\u00e0\u0100\u0800\U00010000" {
		if r := runeRank(first); r < rank && try(r) == accepted {
			rank = r
		}
	}
	s.descend(uint64(rank), func(k uint64) outcome { return try(rune(k)) })
}

// lowerMatch is for a text that has to match a pattern. Most edits break the match,
// but those cost no run, so it can try many: other short matches, the text without
// each stretch or with only that, and the text with an end of the simplest match.
func (x *scalar) lowerMatch() {
	const longest = 64
	takes := func(text string) bool { return x.takes(choice.Value{Kind: x.Value.Kind, Text: text}) }
	for k := 1; k <= few; k++ {
		x.takes(x.Domain.Nth(k))
	}
	if len(x.Value.Text) > longest {
		return
	}
	for width := len(x.Value.Text) - 1; width > 0; width-- {
		for lo := 0; lo+width <= len(x.Value.Text); lo++ {
			text := x.Value.Text
			_ = takes(text[:lo]+text[lo+width:]) || takes(text[lo:lo+width])
		}
	}
	simplest := x.Domain.Language.Simplest()
	for at := 0; at <= len(x.Value.Text); at++ {
		for from := range min(len(simplest), longest) + 1 {
			if text := x.Value.Text; at <= len(text) {
				_ = takes(simplest[:from]+text[at:]) || takes(text[:at]+simplest[from:])
			}
		}
	}
}

// fold replaces a run of bytes by one that has the same parity or sum.
func (x *scalar) fold(lo, hi int) bool {
	if hi > len(x.Value.Text) {
		return false
	}
	var parity, sum byte
	for _, b := range []byte(x.Value.Text[lo:hi]) {
		parity, sum = parity^b, sum+b
	}
	return parity != 0 && x.splice(lo, hi, rune(parity)) || sum != 0 && x.splice(lo, hi, rune(sum))
}
