package shrink

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// Compare orders two full trees of one generator, and is negative if a is the
// simpler. The one with fewer parts is simpler, and otherwise the first choice
// that differs decides. Only finitely many trees are simpler than a given one, so
// shrinking ends.
func Compare(a, b *recipe.Recipe) int { return compareNodes(a.Tree, b.Tree) }

func compareNodes(a, b *recipe.Node) int {
	if c := cmp.Compare(sizeOf(a), sizeOf(b)); c != 0 {
		return c
	}
	return compareChoices(a, b)
}

// sizeOf counts the parts that a value could do without: elements, entries,
// draws, pointees and variants. Fields come with their struct, and do not count. A
// step of a stateful test outweighs any number of other parts.
func sizeOf(n *recipe.Node) (size int64) {
	for _, c := range n.Choices {
		if c.Value.Kind == choice.Pointer || c.Value.Kind == choice.Variant {
			size++
		} else if c.Value.Kind == choice.Length && c.Domain.Operations {
			size += int64(len(n.Kids)) << 32
		}
	}
	for _, kid := range n.Kids {
		if k := kid.Step.Kind; k == choice.Elem || k == choice.MapKey || k == choice.Param {
			size++
		}
		size += sizeOf(kid)
	}
	return size
}

// compareChoices finds the first choice that differs, in the order of building.
func compareChoices(a, b *recipe.Node) int {
	// The zone and the nanoseconds of a time come before its seconds. Otherwise the
	// simplest time on a given date would be in whichever zone starts that day first.
	if isTime(a) && isTime(b) {
		if c := slices.CompareFunc(a.Kids, b.Kids, compareChoices); c != 0 {
			return c
		}
	}
	if c := slices.CompareFunc(a.Choices, b.Choices, func(x, y recipe.Choice) int {
		return compareValues(x.Domain, x.Value, y.Value)
	}); c != 0 {
		return c
	}
	return slices.CompareFunc(a.Kids, b.Kids, compareChoices)
}

func isTime(n *recipe.Node) bool {
	return len(n.Choices) > 0 && n.Choices[len(n.Choices)-1].Value.Kind == choice.Instant
}

// compareValues orders two values of the domain d.
func compareValues(d *choice.Domain, a, b choice.Value) int {
	switch {
	case a == b:
		return 0
	case a.Kind != b.Kind:
		return cmp.Compare(a.Kind, b.Kind) // Nil is the least
	}
	if d.Options != nil || d.Language != nil {
		if c := cmp.Compare(listedAt(d, a), listedAt(d, b)); c != 0 {
			return c
		}
	}
	switch a.Kind {
	case choice.Int, choice.Instant: // 0, 1, -1, 2, -2
		return cmp.Or(cmp.Compare(magnitude(a), magnitude(b)), cmp.Compare(b.Int(), a.Int()))
	case choice.Float:
		return compareFloats(a.Float(), b.Float(), d.Width)
	case choice.Text:
		return cmp.Or(cmp.Compare(len(a.Text), len(b.Text)), compareRunes(a.Text, b.Text), strings.Compare(a.Text, b.Text))
	default:
		return cmp.Or(cmp.Compare(a.Bits, b.Bits), cmp.Compare(len(a.Text), len(b.Text)), strings.Compare(a.Text, b.Text))
	}
}

// listedAt returns the place of v among the values that d itself puts first.
func listedAt(d *choice.Domain, v choice.Value) int {
	if v == d.Simplest() {
		return 0
	}
	if i := slices.Index(d.Options, v); i >= 0 {
		return i
	}
	return math.MaxInt
}

func compareRunes(a, b string) int {
	for a != "" && b != "" {
		x, xSize := utf8.DecodeRuneInString(a)
		y, ySize := utf8.DecodeRuneInString(b)
		if x != y {
			return cmp.Compare(runeRank(x), runeRank(y))
		}
		a, b = a[xSize:], b[ySize:]
	}
	return cmp.Compare(len(a), len(b))
}

// ascii is in order of simplicity, the most readable first. Other runes follow
// by their code point.
const ascii = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~" +
	"\n\t\r\x00\x01\x02\x03\x04\x05\x06\x07\x08\x0b\x0c\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f\x7f"

// runeRank returns the place of r in the order of simplicity. rankedRune is its inverse.
func runeRank(r rune) rune {
	if r < utf8.RuneSelf {
		return rune(strings.IndexByte(ascii, byte(r)))
	}
	return r
}

func rankedRune(rank rune) rune {
	if rank < utf8.RuneSelf {
		return rune(ascii[rank])
	}
	return rank
}

// compareFloats puts whole numbers first, then fractions by their number of
// decimals, then the infinities, then NaN. Among fractions of one length, those
// that a float holds exactly come first: 0.5 is simpler than 0.1.
func compareFloats(a, b float64, width int) int {
	class := func(f float64) int {
		if math.IsNaN(f) || math.IsInf(f, 0) {
			return math.MaxInt
		}
		places := decimals(f, width)
		if scaled := math.Ldexp(f, places); scaled == math.Trunc(scaled) {
			return 2 * places
		}
		return 2*places + 1
	}
	// Without the sign, the bits are in order of magnitude, with NaN last.
	x, y := math.Float64bits(a), math.Float64bits(b)
	return cmp.Or(cmp.Compare(class(a), class(b)), cmp.Compare(x<<1, y<<1), cmp.Compare(x, y))
}
