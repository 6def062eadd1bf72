package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Go reads each line with go/parser. Linking that would slow every fuzz target that
// imports this package, so this file reads the few expressions that Go lets through.

// parseLine reads one conversion, such as int(-5) or []byte("a").
func parseLine(line string) (any, error) {
	tokens, err := tokenize(strings.TrimPrefix(line, byteOrderMark))
	if err != nil {
		return nil, err
	}
	if len(tokens) == 0 {
		return nil, errors.New("go test refuses a line with only a comment; put the comment after a value")
	}
	open, end := slices.Index(tokens, "("), slices.Index(tokens, ")")
	switch {
	case open < 0:
		return nil, errors.New(`want a type and a value, such as int(5) or string("a")`)
	case end < open:
		return nil, errors.New("no closing parenthesis; the file may be cut off")
	case end != len(tokens)-1:
		return nil, errors.New("want one plain value on each line")
	}
	operand := tokens[open+1 : end]
	if n := len(operand); n > 0 && operand[n-1] == "," {
		operand = operand[:n-1]
	}
	typeName := strings.Join(tokens[:open], " ")
	convert, ok := converters[typeName]
	if !ok {
		return nil, errors.New("go test knows only []byte, string, bool and the built-in integer and float types")
	}
	signed := len(operand) == 2 && (operand[0] == "-" || operand[0] == "+")
	if len(operand) != 1 && !signed {
		return nil, errors.New("want one literal between the parentheses")
	}
	return convert(strings.Join(operand, ""))
}

// tokenize splits a line into literals, names and single punctuation marks, and
// drops comments.
func tokenize(line string) ([]string, error) {
	if !utf8.ValidString(line) || strings.ContainsAny(line, "\x00"+byteOrderMark) {
		return nil, errors.New("has a NUL, a byte-order mark or invalid UTF-8; write such bytes as \\x escapes")
	}
	const maxTokens = 16 // more than any valid line has
	var tokens []string
	for len(tokens) < maxTokens {
		line = strings.TrimLeft(line, " \t\r")
		if line == "" || strings.HasPrefix(line, "//") {
			return tokens, nil
		}
		if comment, ok := strings.CutPrefix(line, "/*"); ok {
			if _, line, ok = strings.Cut(comment, "*/"); !ok {
				return nil, errors.New("the comment does not end on this line")
			}
			continue
		}
		n := tokenLen(line)
		if n < 0 {
			return nil, fmt.Errorf("no closing %c; the file may be cut off, or the line wrapped", line[0])
		}
		tokens, line = append(tokens, line[:n]), line[n:]
	}
	return nil, errors.New("want one plain value on each line")
}

// tokenLen returns the length of the first token, or -1 if its quote is not closed.
func tokenLen(s string) int {
	n := 1
	switch first := s[0]; {
	case first == '"' || first == '\'' || first == '`':
		for ; n < len(s); n++ {
			if s[n] == first {
				return n + 1
			}
			if s[n] == '\\' && first != '`' {
				n++
			}
		}
		return -1
	case startsNumber(s):
		for n < len(s) && (isWordByte(s[n]) || s[n] == '.' || isExponentSign(s[n-1], s[n])) {
			n++
		}
	case isWordByte(first):
		for n < len(s) && isWordByte(s[n]) {
			n++
		}
	}
	return n
}

func startsNumber(s string) bool {
	s = strings.TrimPrefix(s, ".")
	return s != "" && '0' <= s[0] && s[0] <= '9'
}

func isWordByte(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' || c >= utf8.RuneSelf
}

func isExponentSign(before, c byte) bool {
	return (c == '+' || c == '-') && strings.IndexByte("eEpP", before) >= 0
}
