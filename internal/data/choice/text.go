package choice

import (
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/mix"
)

// pooledRoom stands in for the room of an echoed string, which must come out
// the same at every depth.
const pooledRoom = 8

const (
	lower  = "abcdefghijklmnopqrstuvwxyz"
	digits = "0123456789"
	alnum  = lower + "ABCDEFGHIJKLMNOPQRSTUVWXYZ" + digits
	spaces = "  \n\n\t\r"
	marks  = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
)

// The first styles of text draw on an alphabet each.
var alphabets = [...]string{
	"ab", lower, lower, alnum, alnum, digits, spaces, "ab" + spaces, marks, alnum + marks + spaces,
}

const (
	trickyStyle = len(alphabets) + iota
	unicodeStyle
	tokenStyle
	tokensStyle
	// The rest mix all of the above.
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
		return appendTame(buf, &r, d.FixtureSize())
	}
	room, start := max(at.Budget, pooledRoom), len(buf)
	echoed, miss := at.Bias.echo(&r)
	if echoed {
		room = pooledRoom
	}
	style, size := at.Bias.style(textStyle, &r), lo+textSize(&r, hi-lo, room)
	if d.Kind == Bytes && (lo == hi || r.Next()&3 != 0) {
		buf = appendBinary(buf, &r, style, size)
	} else {
		buf = appendRunes(buf, &r, style, start+size, start+hi)
	}
	for len(buf)-start < lo || miss > 0 && len(buf)-start < hi {
		buf, miss = append(buf, 'a'), 0
	}
	return buf
}

// textSize returns a size up to limit: mostly short, now and then long.
func textSize(r *mix.Split, limit, room int) int {
	switch roll := r.Below(64); {
	case roll < 4 && limit <= 64*room:
		return limit // a stated bound is worth reaching
	case roll < len(shortSizes):
		return min(limit, int(shortSizes[roll]-'0'))
	case roll < 63:
		return r.Below(min(limit, 2*room) + 1)
	default:
		return r.Below(min(limit, 8*room) + 1)
	}
}

// shortSizes is a table, since a branch on a random number is mispredicted.
const shortSizes = "2345" + "000000" + "111111111111" + "2222222333333444445555566667777888899"

// appendRunes grows buf to the length goal, or a little past it, but never past limit.
func appendRunes(buf []byte, r *mix.Split, style, goal, limit int) []byte {
	if style < len(alphabets) {
		return appendLetters(buf, r, alphabets[style], goal)
	}
	for len(buf) < goal {
		current, before := style, len(buf)
		if style > tokensStyle {
			current = r.Below(tokensStyle)
		}
		switch current {
		case trickyStyle:
			buf = utf8.AppendRune(buf, trickyRunes[r.Below(len(trickyRunes))])
		case unicodeStyle:
			// A surrogate becomes U+FFFD, which keeps the string valid.
			buf = utf8.AppendRune(buf, rune(r.Below([4]int{0x100, 0x800, 0x10000, utf8.MaxRune + 1}[r.Below(4)])))
		case tokenStyle, tokensStyle:
			buf = append(buf, tokens[r.Below(len(tokens))]...)
		default:
			buf = append(buf, alphabets[current][r.Below(len(alphabets[current]))])
		}
		if len(buf) > limit {
			buf = append(buf[:before], alnum[r.Below(len(alnum))])
		} else if style == tokenStyle {
			break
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
		switch {
		case style == 0:
			buf = append(buf, fill)
		case style < 5:
			buf = append(buf, edges[r.Below(len(edges))])
		default:
			buf = append(buf, byte(r.Next()))
		}
	}
	return buf
}
