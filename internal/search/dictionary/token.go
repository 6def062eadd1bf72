package dictionary

import (
	"slices"
	"strconv"
	"strings"
	"text/scanner"
)

type tokenKind uint8

const (
	end tokenKind = iota
	identifier
	literal
	symbol // a keyword or an operator
)

type token struct {
	kind  tokenKind
	text  string
	value *atom // of a literal
}

func (t token) is(symbols ...string) bool {
	return t.kind == symbol && slices.Contains(symbols, t.text)
}

var (
	keywords = strings.Fields(`break case chan const continue default defer else fallthrough for func go goto if
		import interface map package range return select struct switch type var`)
	longOperators = strings.Fields(`== != <= >= && || << >> &^ := <- ++ -- += -= *= /= %= &= |= ^= <<= >>= &^= .. ...`)
)

// tokenize splits Go source, and puts in the semicolons that line ends imply.
func tokenize(source string) (tokens []token) {
	var s scanner.Scanner
	s.Init(strings.NewReader(source))
	s.Whitespace &^= 1 << '\n'
	s.Error = func(*scanner.Scanner, string) {} // the compiler reports those
	for kind := s.Scan(); kind != scanner.EOF; kind = s.Scan() {
		t := token{kind: symbol, text: s.TokenText()}
		switch {
		case kind == '\n' && (len(tokens) == 0 || !tokens[len(tokens)-1].endsStatement()):
			continue
		case kind == '\n':
			t.text = ";"
		case kind == scanner.Ident && !slices.Contains(keywords, t.text):
			t.kind = identifier
		case kind < 0 && kind != scanner.Ident:
			t.kind, t.value = literal, parseLiteral(kind, t.text)
		case kind > 0:
			for strings.ContainsRune("=&|<>^+-.", s.Peek()) && slices.Contains(longOperators, t.text+string(s.Peek())) {
				t.text += string(s.Next())
			}
		}
		tokens = append(tokens, t)
	}
	return tokens
}

func (t token) endsStatement() bool {
	return t.kind != symbol || t.is(")", "]", "}", "++", "--", "return", "break", "continue", "fallthrough")
}

// parseLiteral gives zero for a literal that is malformed.
func parseLiteral(kind rune, text string) *atom {
	var a atom
	switch kind {
	case scanner.Int:
		n, _ := strconv.ParseUint(text, 0, 64)
		a = integerAtom(int64(n))
	case scanner.Float:
		f, _ := strconv.ParseFloat(text, 64)
		a = floatAtom(f)
	case scanner.Char:
		r, _, _, _ := strconv.UnquoteChar(text[1:], '\'')
		a = atom{kind: charConstant, n: int64(r)}
	default:
		s, _ := strconv.Unquote(text)
		a = textAtom(s)
	}
	return &a
}

// A cursor moves through tokens.
type cursor struct{ rest []token }

func (c *cursor) peek(ahead int) token {
	if ahead < len(c.rest) {
		return c.rest[ahead]
	}
	return token{}
}

func (c *cursor) next() token {
	t := c.peek(0)
	c.rest = c.rest[min(1, len(c.rest)):]
	return t
}

func (c *cursor) at(symbols ...string) bool { return c.peek(0).is(symbols...) }

func (c *cursor) accept(symbols ...string) bool {
	found := c.at(symbols...)
	if found {
		c.next()
	}
	return found
}

// until calls step until it has passed a closing bracket. It skips a token
// whenever step takes none, so it ends on any input.
func (c *cursor) until(closer string, step func()) {
	for len(c.rest) > 0 && !c.accept(closer) {
		before := len(c.rest)
		if step(); len(c.rest) == before {
			c.next()
		}
	}
}

// skip passes one token, or one pair of brackets with all between them.
func (c *cursor) skip() {
	for depth := 0; len(c.rest) > 0; {
		if t := c.next(); t.is("(", "[", "{") {
			depth++
		} else if t.is(")", "]", "}") {
			depth--
		}
		if depth <= 0 {
			return
		}
	}
}

// skipItem passes the rest of one item of a list, and its comma.
func (c *cursor) skipItem(closer string) {
	for len(c.rest) > 0 && !c.at(closer) && !c.accept(",") {
		c.skip()
	}
}
