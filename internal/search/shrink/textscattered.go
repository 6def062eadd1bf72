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

// lowerScatteredText is for letters that only mean something together: as a number,
// as a length or as a checksum. It also sorts the text, and in a short one it deletes,
// swaps and adds up pairs of letters.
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
			// In a longer text, only neighbours and mirror images, such as brackets.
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
