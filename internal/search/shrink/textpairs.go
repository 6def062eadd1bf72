package shrink

import (
	"slices"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
)

// deleteLettersAndCount deletes from either end of a text, and lowers by as much an integer
// that may be its length or an index into it.
func (s *Shrinker) deleteLettersAndCount(i int) {
	t := s.best
	if !t.At(i).IsText() {
		return
	}
	text := t.Sites[i].Value()
	for j := max(i-few, 0); j < min(i+few, len(t.Sites)) && s.best == t; j++ {
		count := t.Sites[j]
		if !count.IsInteger() || !count.CanLower() || count.Value().Bits > uint64(len(text.Text)) {
			continue
		}
		for _, fromFront := range []bool{true, false} {
			s.descend(count.Value().Bits, func(k uint64) outcome {
				gone := int(count.Value().Bits - k)
				shorter := choice.Value{Kind: text.Kind, Text: text.Text[:len(text.Text)-gone]}
				if fromFront {
					shorter.Text = text.Text[gone:]
				}
				return s.attempt(t.edit().subtract(j, gone).force(i, shorter))
			})
		}
	}
}

// editTexts edits two strings that depend on each other. It moves one into the
// other, deletes from both, or lowers a letter that they share.
func (s *Shrinker) editTexts(i int) {
	t := s.best
	n := t.At(i)
	if !n.IsText() || !n.CanLower() || n.Value().Text == "" {
		return
	}
	kind, a := n.Value().Kind, n.Value().Text
	for _, j := range t.Following(i, few/2, func(m site) bool { return m.IsText() && m.Value().Kind == kind }) {
		both := func(a, b string) *draft {
			return t.edit().set(i, choice.Value{Kind: kind, Text: a}).set(j, choice.Value{Kind: kind, Text: b})
		}
		b := t.Sites[j].Value().Text
		if list, position, ok := t.Element(i); ok && s.try(both(a, a+b).cut(list, position, position+1).smaller()) {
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
	sweep(func() int { return min(len(x), len(y)) }, func(lo, hi int) bool {
		return xFrom+hi <= len(x) && yFrom+hi <= len(y) &&
			try(slices.Delete(slices.Clone(x), xFrom+lo, xFrom+hi), slices.Delete(slices.Clone(y), yFrom+lo, yFrom+hi)) == accepted
	})
	for k := range min(len(x), shortList) {
		p, q := x, y
		if p[k] != 0 && slices.Contains(q, p[k]) {
			// As in one text, the property may count the letter's bytes.
			wide, narrow := spell(kind, p[k:k+1]).Text, spell(kind, []rune{0}).Text
			narrow = strings.Repeat(narrow, len(wide))
			if len(wide) > 1 && s.try(both(strings.ReplaceAll(spell(kind, p).Text, wide, narrow), strings.ReplaceAll(spell(kind, q).Text, wide, narrow))) {
				return true
			}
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
