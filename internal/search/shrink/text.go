package shrink

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/choice"
)

// strayByte plus a byte is the rank of that byte where it is not part of a rune.
const strayByte = utf8.MaxRune + 1

// letters returns the ranks of the runes of a Text, or the bytes of a Bytes. The
// simplest is 0 in both.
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

// lowerScatteredText sorts a text. In a short one it deletes, swaps and adds up pairs of letters.
func (x *scalar) lowerScatteredText() {
	x.lowerNumerals()
	x.lowerInCategories()
	kind := x.Value.Kind
	if kind == choice.Bytes {
		x.lowerCounts()
	}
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
				x.takes(spell(kind, exchanged(text, text[a], text[b]))) || kind == choice.Bytes && x.combine(text, a, b) {
				return
			}
		}
	}
}

// lowerNumerals lowers each run of digits as a number. Letter by letter, 70000
// could not become 65536.
func (x *scalar) lowerNumerals() {
	const piece = 18 // digits that fit a uint64
	for at := 0; at < len(x.Value.Text); at++ {
		text := x.Value.Text
		after := strings.TrimLeft(text[at:], "0123456789")
		run := len(text) - at - len(after)
		width := min(run, piece)
		if width == 0 {
			continue
		}
		n, _ := strconv.ParseUint(text[at:at+width], 10, 64)
		after = strings.Repeat("9", run-width) + after
		x.descend(n, func(k uint64) outcome {
			return x.put(choice.Value{Kind: x.Value.Kind, Text: fmt.Sprintf("%s%0*d%s", text[:at], width, k, after)})
		})
		at += width - 1
	}
}

// lowerInCategories replaces each rune beyond ASCII by the first ones that share its
// Unicode category. The digits, the spaces or the capitals lie scattered among the
// code points, where a bisection stops at the start of whichever script it is in.
func (x *scalar) lowerInCategories() {
	const members, runes = 64, 4
	wide := slices.DeleteFunc([]rune(x.Value.Text), func(r rune) bool { return r <= utf8.RuneSelf })
	slices.Sort(wide)
	wide = slices.Compact(wide)
	for _, was := range wide[:min(len(wide), runes)] {
		category, tried := categoryOf(was), 0
		for r := rune(utf8.RuneSelf); x.Value.Kind == choice.Text && r < was && tried < members; r++ {
			if !unicode.Is(category, r) {
				continue
			}
			if tried++; x.takes(choice.TextValue(strings.ReplaceAll(x.Value.Text, string(was), string(r)))) {
				break
			}
		}
	}
}

// categoryOf returns the general category of r, such as Nd for the decimal digits.
func categoryOf(r rune) *unicode.RangeTable {
	for name, table := range unicode.Categories {
		// The other names are of unions, such as N and LC.
		if len(name) == 2 && unicode.IsLower(rune(name[1])) && unicode.Is(table, r) {
			return table
		}
	}
	return &unicode.RangeTable{}
}

// exchanged returns text with each a for a b, and each b for an a.
func exchanged(text []rune, a, b rune) []rune {
	return replaced(replaced(replaced(text, a, -1), b, a), -1, b)
}

// lowerCounts lowers each early byte that may count those after it, and deletes as
// many of them, from either end. Binary formats are full of such lengths.
func (x *scalar) lowerCounts() {
	for at := 0; at < 2*shortList && at < len(x.Value.Text); at++ {
		for _, fromFront := range []bool{true, false} {
			text := x.Value.Text
			head, count, rest := text[:at], int(text[at]), text[at+1:]
			least := max(count-len(rest), 0)
			if least > few { // a count may take in a header, but not much more
				break
			}
			x.descend(uint64(count-least), func(k uint64) outcome {
				gone := count - least - int(k)
				return x.put(choice.Value{Kind: choice.Bytes, Text: head + string([]byte{byte(count - gone)}) + dropBytes(rest, gone, fromFront)})
			})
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

// combine keeps a checksum. It deletes byte a and folds it into byte b, or moves as
// much of it as b can hold.
func (x *scalar) combine(text []rune, a, b int) bool {
	for _, folded := range []rune{text[a] ^ text[b], (text[a] + text[b]) & 0xff} {
		if x.takes(spell(choice.Bytes, slices.Concat(text[:a], text[a+1:b], []rune{folded}, text[b+1:]))) {
			return true
		}
	}
	text = slices.Clone(text)
	amount := min(text[a], 255-text[b])
	text[a] -= amount
	text[b] += amount
	return x.takes(spell(choice.Bytes, text))
}
