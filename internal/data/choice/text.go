package choice

import (
	"slices"
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/mix"
)

// pooledBudget is the size budget of a string from the case's pool, which must come
// out the same at every depth. No string has less.
const pooledBudget = 8

const (
	lower  = "abcdefghijklmnopqrstuvwxyz"
	digits = "0123456789"
	alnum  = lower + "ABCDEFGHIJKLMNOPQRSTUVWXYZ" + digits
	spaces = "  \n\n\t\r"
	marks  = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
)

// The styles of text, in the order of textStyles. Each of the first has one alphabet.
const (
	trickyStyle = len(alphabets) + iota
	unicodeStyle
	accentedStyle
	tokensStyle
	mixedStyle
)

var alphabets = [...]string{
	"ab", lower, lower, alnum, alnum, digits, spaces, "ab" + spaces, marks, alnum + marks + spaces,
}

var textStyles = newMixture(append(
	slices.Repeat([]int{alphabetText / len(alphabets)}, len(alphabets)),
	trickyText, unicodeText, accentedText, tokensText, mixedText)...)

// The styles of binary data, in the order of binaryStyles.
const (
	filledStyle = iota
	edgesStyle
)

var binaryStyles = newMixture(filledBytes, edgeBytes, anyBytes)

// baseLetters and combiningMarks make characters of several runes. Some have a
// composed form and some do not, and the marks reorder when they are normalized.
var (
	baseLetters    = []rune("aeinoAEIZ\u03b1\u0438\u0915")
	combiningMarks = []rune("\u0300\u0301\u0303\u0307\u0308\u030a\u0323\u0327\u0345\u094d\u20d7\ufe0f")
)

// trickyRunes break code that assumes one byte, one column or one case mapping.
var trickyRunes = []rune("\x00\x01\b\v\f\x1b\x7f\u0080\u0085\u00a0\u00df\u00e9\u00ff\u0130\u0131\u017f\u0301\u03a3\u05d0" +
	"\u07ff\u0800\u200b\u200d\u2028\u202e\u212a\u3000\u4e16\ud7ff\ue000\ufeff\ufffd\uffff\U00010000\U0001f600\U0010ffff")

// tokens mean something to common formats and parsers.
var tokens = [...]string{
	"0", "1", "-1", "-0", "+1", "007", "0x1F", "1e9", "1.5", ".5", "1_000", "NaN", "Inf", "9223372036854775808",
	"true", "false", "null", "nil", "no", "on", "~", "2006-01-02", "12:30",
	".", "..", "/", "../", "//", "\\", "\\n", "%", "%s", "%20", "$1", "*", "?", "#", "-", "--", "---", "=", "<<", ",", ":", ": ", ";", "@",
	"'", "\"", "\"\"", "`", "<a>", "&amp;", "[]", "{}", "[", "{", "(", "\r\n", "\n", " ", "\x00", "a",
}

// AppendText is [Domain.Sample] for a Text or Bytes with no Options, Language or
// Sampler, and that is not nil.
func (d *Domain) AppendText(buf []byte, at *Place) []byte {
	r, lo, hi := mix.Split(at.Seed), int(d.Min), int(d.Max)
	if at.SimplestOnly {
		return append(buf, d.Nth(at.Attempt).Text...)
	}
	if d.Fixture {
		return appendFixture(buf, &r, d.FixtureSize())
	}
	budget, start := max(at.Budget, pooledBudget), len(buf)
	pooled, miss := at.Bias.pool(&r)
	if pooled {
		budget = pooledBudget
	}
	size := lo + textSize(&r, hi-lo, budget)
	if d.Kind == Bytes && (lo == hi || !chance(&r, textBytes)) {
		buf = appendBinary(buf, &r, at.Bias.style(&r, binaryStyles, textTrait), size)
	} else {
		buf = appendRunes(buf, &r, at.Bias.style(&r, textStyles, textTrait), start+size, start+hi)
	}
	// A near miss is the pool's string with one more letter.
	for len(buf)-start < lo || miss > 0 && len(buf)-start < hi {
		buf, miss = append(buf, 'a'), 0
	}
	return buf
}

// textSize returns a size up to limit: mostly short, now and then long.
func textSize(r *mix.Split, limit, budget int) int {
	switch roll := r.Below(100); {
	case roll < veryLongText:
		return r.Below(min(limit, 8*budget) + 1)
	case roll < veryLongText+longText:
		return r.Below(min(limit, 2*budget) + 1)
	case roll < veryLongText+longText+statedBound && limit <= 64*budget:
		return limit
	default:
		return min(limit, int(shortSizes[r.Below(len(shortSizes))]-'0'))
	}
}

// shortSizes lists each size of a short string as often as it is to occur.
const shortSizes = "000000" + "111111111111" + "22222222333333344444455555566667777888899"

// appendRunes grows buf to the length goal, or a little past it, but never past limit.
func appendRunes(buf []byte, r *mix.Split, style, goal, limit int) []byte {
	if style < len(alphabets) {
		return appendLetters(buf, r, alphabets[style], goal)
	}
	for len(buf) < goal {
		current, before := style, len(buf)
		if style == mixedStyle {
			current = textStyles.pick(r)
		}
		switch current {
		case trickyStyle:
			buf = utf8.AppendRune(buf, trickyRunes[r.Below(len(trickyRunes))])
		case unicodeStyle:
			// A surrogate becomes U+FFFD, which keeps the string valid.
			buf = utf8.AppendRune(buf, rune(r.Below([4]int{0x100, 0x800, 0x10000, utf8.MaxRune + 1}[r.Below(4)])))
		case accentedStyle:
			buf = utf8.AppendRune(buf, baseLetters[r.Below(len(baseLetters))])
			for range r.Below(3) {
				buf = utf8.AppendRune(buf, combiningMarks[r.Below(len(combiningMarks))])
			}
		case tokensStyle, mixedStyle:
			buf = append(buf, tokens[r.Below(len(tokens))]...)
		default:
			buf = append(buf, alphabets[current][r.Below(len(alphabets[current]))])
		}
		if len(buf) > limit {
			buf = append(buf[:before], alnum[r.Below(len(alnum))])
		}
	}
	return buf
}

// appendLetters takes six letters from each draw.
func appendLetters(buf []byte, r *mix.Split, alphabet string, goal int) []byte {
	for len(buf) < goal {
		for bits, n := r.Next(), min(6, goal-len(buf)); n > 0; bits, n = bits>>10, n-1 {
			buf = append(buf, alphabet[int(bits&1023)*len(alphabet)>>10])
		}
	}
	return buf
}

func appendBinary(buf []byte, r *mix.Split, style, size int) []byte {
	const edges = "\x00\x00\x01\x7f\x80\xff\xff\n"
	fill := edges[r.Below(len(edges))]
	for range size {
		switch style {
		case filledStyle:
			buf = append(buf, fill)
		case edgesStyle:
			buf = append(buf, edges[r.Below(len(edges))])
		default:
			buf = append(buf, byte(r.Next()))
		}
	}
	return buf
}
