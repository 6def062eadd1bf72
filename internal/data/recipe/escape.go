package recipe

import (
	"fmt"
	"strconv"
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
func appendEscaped(buf []byte, s, plain string) []byte {
	const digits = "0123456789ABCDEF"
	for i := range len(s) {
		if c := s[i]; isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || strings.IndexByte(plain, c) >= 0 {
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
	if !strings.Contains(s, "%") {
		return s, nil
	}
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		if s[i] != '%' {
			out = append(out, s[i])
			continue
		}
		b, ok := hexByte(s[i+1:])
		if !ok {
			return "", fmt.Errorf("%.3q is not an escape: %% takes two hex digits, and is itself written %%25", s[i:])
		}
		out = append(out, b)
		i += 2
	}
	return string(out), nil
}

// hexByte reads the two hex digits that s begins with.
func hexByte(s string) (byte, bool) {
	b, err := strconv.ParseUint(s[:min(len(s), 2)], 16, 8)
	return byte(b), err == nil && len(s) >= 2
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// cutDigits splits s after its leading digits.
func cutDigits(s string) (digits, rest string) {
	i := 0
	for i < len(s) && isDigit(s[i]) {
		i++
	}
	return s[:i], s[i:]
}

// clip shortens s for a message.
func clip(s string) string {
	const most = 60
	if len(s) <= most {
		return s
	}
	return strings.ToValidUTF8(s[:most], "") + "..."
}
