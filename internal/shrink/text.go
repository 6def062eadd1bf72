package shrink

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/compono-go/compono/internal/choice"
)

// letters returns the ranks of the runes of a Text, or the bytes of a Bytes. The
// simplest is 0 in both.
func letters(v choice.Value) []rune {
	ranks := make([]rune, 0, len(v.Text))
	if v.Kind == choice.Bytes {
		for _, b := range []byte(v.Text) {
			ranks = append(ranks, rune(b))
		}
		return ranks
	}
	for _, r := range v.Text {
		ranks = append(ranks, runeRank(r))
	}
	return ranks
}

// spell is the inverse of letters.
func spell(kind choice.Kind, ranks []rune) choice.Value {
	text := make([]byte, 0, len(ranks))
	for _, rank := range ranks {
		if kind == choice.Bytes {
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
	cut := func(lo, hi int) bool { return x.splice(lo, hi) }
	blank := func(lo, hi int) bool {
		run := letters(x.Value)
		if run = run[min(lo, len(run)):min(hi, len(run))]; !slices.ContainsFunc(run, func(r rune) bool { return r != 0 }) {
			return true
		}
		// A bound on the length counts bytes, and a property may count either.
		return x.splice(lo, hi, make([]rune, len(run))...) || x.splice(lo, hi, make([]rune, len(spell(x.Value.Kind, run).Text))...)
	}
	sweep(0, len(letters(x.Value)), func(lo, hi int) bool {
		if cut(lo, hi) {
			return true
		}
		if hi-lo > 4 && blank(lo, hi) {
			trim(lo, hi, cut)
			return true
		}
		return false
	})
	sweep(0, len(letters(x.Value)), blank)
	if x.Domain.Language != nil {
		x.lowerMatch()
	}
	for k := 0; k < len(letters(x.Value)); k++ {
		text := letters(x.Value)
		if text[k] != 0 && slices.Index(text, text[k]) == k && slices.Contains(text[k+1:], text[k]) {
			x.lowerLetter(text[k], func(r rune) outcome { return x.put(spell(x.Value.Kind, replaced(text, text[k], r))) })
		}
		if text = letters(x.Value); text[k] != 0 {
			x.lowerLetter(text[k], func(r rune) outcome {
				text[k] = r
				return x.put(spell(x.Value.Kind, text))
			})
		}
	}
}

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
	for _, first := range "aA0 !\n\x00\u0080\u00c0\u00e0\u0100\u0800\U00010000" {
		if r := runeRank(first); r < rank && try(r) == accepted {
			rank = r
		}
	}
	s.descend(uint64(rank), func(k uint64) outcome { return try(rune(k)) })
}

// lowerMatch is for a text that has to match a pattern, of which most edits do
// not. It deletes or keeps each stretch, tries other short matches, and grafts on
// the ends of the simplest one.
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

// lowerTextHard sorts a text. In a short one it deletes, swaps and adds up pairs of letters.
func (x *scalar) lowerTextHard() {
	kind := x.Value.Kind
	text := letters(x.Value)
	if x.takes(spell(kind, slices.Sorted(slices.Values(text)))) || len(text) > 2*shortList {
		return
	}
	for a := range text {
		for b := a + 1; b < len(text); b++ {
			if b > a+1 && len(text) > few && a+b != len(text)-1 {
				continue
			}
			without := slices.Delete(slices.Clone(text), b, b+1)
			swapped := slices.Clone(text)
			swapped[a], swapped[b] = text[b], text[a]
			if x.takes(spell(kind, slices.Delete(without, a, a+1))) || x.takes(spell(kind, swapped)) ||
				x.takes(spell(kind, exchanged(text, text[a], text[b]))) || kind == choice.Bytes && x.pour(text, a, b) {
				return
			}
		}
	}
}

// exchanged returns text with each a for a b, and each b for an a.
func exchanged(text []rune, a, b rune) []rune {
	return replaced(replaced(replaced(text, a, -1), b, a), -1, b)
}

// pour moves as much of byte a to byte b as it can hold, for the sake of a checksum.
func (x *scalar) pour(text []rune, a, b int) bool {
	text = slices.Clone(text)
	amount := min(text[a], 255-text[b])
	text[a] -= amount
	text[b] += amount
	return x.takes(spell(choice.Bytes, text))
}

// editTexts edits two strings that depend on each other. It moves one into the
// other, deletes from both, or lowers a letter that they share.
func (s *Shrinker) editTexts(i int) {
	t := s.best
	n := t.at(i)
	if !n.isText() || !n.canLower() {
		return
	}
	kind, a := n.value().Kind, n.value().Text
	for _, j := range t.following(i, few/2, func(m site) bool { return m.isText() && m.value().Kind == kind }) {
		both := func(a, b string) *draft {
			return t.edit().set(i, choice.Value{Kind: kind, Text: a}).set(j, choice.Value{Kind: kind, Text: b})
		}
		b := t.sites[j].value().Text
		if list, position, ok := t.element(i); ok && s.try(both(a, a+b).cut(list, position, position+1).smaller()) {
			return
		}
		if s.try(both("", a+b)) || s.try(both(a[:len(a)-1], a[len(a)-1:]+b)) || b != "" && s.editBoth(kind, a, b, both) {
			return
		}
	}
}

func (s *Shrinker) editBoth(kind choice.Kind, a, b string, both func(a, b string) *draft) bool {
	before := s.best
	x, y := letters(choice.Value{Kind: kind, Text: a}), letters(choice.Value{Kind: kind, Text: b})
	try := func(p, q []rune) outcome {
		o := s.attempt(both(spell(kind, p).Text, spell(kind, q).Text))
		if o == accepted {
			x, y = p, q
		}
		return o
	}
	// Line the texts up where one holds the other, or else at the start.
	xFrom, yFrom := 0, 0
	if at := strings.Index(a, b); at > 0 {
		xFrom = len(letters(choice.Value{Kind: kind, Text: a[:at]}))
	} else if at := strings.Index(b, a); at > 0 {
		yFrom = len(letters(choice.Value{Kind: kind, Text: b[:at]}))
	}
	sweep(0, min(len(x), len(y)), func(lo, hi int) bool {
		return try(slices.Delete(slices.Clone(x), xFrom+lo, xFrom+hi), slices.Delete(slices.Clone(y), yFrom+lo, yFrom+hi)) == accepted
	})
	for k := range min(len(x), shortList) {
		p, q := x, y
		if p[k] != 0 && slices.Contains(q, p[k]) {
			s.lowerLetter(p[k], func(r rune) outcome { return try(replaced(p, p[k], r), replaced(q, p[k], r)) })
		} else if k < len(q) && p[k] != 0 { // they may differ only in case
			s.descend(uint64(min(p[k], q[k])%26), func(to uint64) outcome {
				by := min(p[k], q[k])%26 - rune(to)
				return try(replaced(p, p[k], p[k]-by), replaced(q, q[k], q[k]-by))
			})
		}
	}
	return s.best != before
}
