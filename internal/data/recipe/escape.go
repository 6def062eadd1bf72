package recipe

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Besides ASCII letters and digits, these are written as themselves. The sets
// leave out what ends each kind of token, and what a shell expands inside quotes.
const (
	plainInField   = "_"
	plainInName    = "_-./"
	plainInVariant = "_-./*[]"
	plainInText    = "_-./:@+"
)

// appendEscaped percent-encodes every byte of s but letters, digits and those of plain.
// Package url has no such function: its sets of plain bytes are fixed.
func appendEscaped(buf []byte, s, plain string) []byte {
	const digits = "0123456789ABCDEF"
	for i := range len(s) {
		if c := s[i]; '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' || strings.IndexByte(plain, c) >= 0 {
			buf = append(buf, c)
		} else {
			buf = append(buf, '%', digits[c>>4], digits[c&15])
		}
	}
	return buf
}

// appendReadable is appendEscaped for people: it also keeps spaces, and the
// letters and digits of every script.
func appendReadable(buf []byte, s, plain string) []byte {
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if r == ' ' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			buf = append(buf, s[:size]...)
		} else {
			buf = appendEscaped(buf, s[:size], plain)
		}
		s = s[size:]
	}
	return buf
}

// unescape decodes percent-encoded text.
func unescape(s string) (string, error) {
	if isQuoted(s) {
		quote, _ := utf8.DecodeRuneInString(s)
		return "", errQuote(quote)
	}
	text, err := url.PathUnescape(s)
	if bad := url.EscapeError(""); errors.As(err, &bad) {
		return "", fmt.Errorf("%q is not an escape: %% takes two hex digits, and is itself written %%25", string(bad))
	}
	return text, err
}

// isQuoted reports whether s stands in quotation marks, such as the typographic ones
// that chat programs put in. A mark at one end or inside, as in it’s, is just text.
func isQuoted(s string) bool {
	first, size := utf8.DecodeRuneInString(s)
	last, _ := utf8.DecodeLastRuneInString(s[size:])
	return first >= utf8.RuneSelf && unicode.Is(unicode.Quotation_Mark, first) && unicode.Is(unicode.Quotation_Mark, last)
}

func errQuote(quote rune) error {
	return fmt.Errorf("nothing in a recipe is quoted; a %c in a string is written %s", quote, appendEscaped(nil, string(quote), ""))
}

// clip shortens s for a message.
func clip(s string) string {
	const most = 60
	if len(s) <= most {
		return s
	}
	return strings.ToValidUTF8(s[:most], "") + "..."
}
