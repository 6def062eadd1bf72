package corpus

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"unicode/utf8"
)

// parseLine reads one conversion, such as int(-5) or []byte("a"). Go reads each line
// with go/parser too, so both take the same comments, spacing and literals.
func parseLine(line string) (any, error) {
	expr, err := parser.ParseExpr(line)
	if err != nil {
		return nil, explainSyntax(line, err)
	}
	call, ok := expr.(*ast.CallExpr)
	if !ok {
		return nil, errors.New(`want a type and a value, such as int(5) or string("a")`)
	}
	convert, ok := converters[text(call.Fun)]
	switch {
	case !ok:
		return nil, errors.New("go test knows only []byte, string, bool and the built-in integer and float types")
	case len(call.Args) != 1 || text(call.Args[0]) == "":
		return nil, errors.New("want one literal between the parentheses")
	}
	return convert(text(call.Args[0]))
}

// text spells a type or a literal without spaces and comments. It is "" for anything else.
func text(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.BasicLit:
		return e.Value
	case *ast.SelectorExpr:
		if pkg, ok := e.X.(*ast.Ident); ok {
			return pkg.Name + "." + e.Sel.Name
		}
	case *ast.ArrayType:
		if e.Len == nil {
			return "[]" + text(e.Elt)
		}
	case *ast.UnaryExpr:
		if e.Op == token.SUB || e.Op == token.ADD {
			return e.Op.String() + text(e.X)
		}
	}
	return ""
}

// explainSyntax turns go/parser's complaint into the likely cause.
func explainSyntax(line string, err error) error {
	said := func(phrase string) bool { return strings.Contains(err.Error(), phrase) }
	cutOff := func(quote rune) error {
		return fmt.Errorf("no closing %c; the file may be cut off, or the line wrapped", quote)
	}
	switch {
	case !utf8.ValidString(line) || strings.ContainsAny(strings.TrimPrefix(line, byteOrderMark), "\x00"+byteOrderMark):
		return errors.New("has a NUL, a byte-order mark or invalid UTF-8; write such bytes as \\x escapes")
	case said("comment not terminated"):
		return errors.New("the comment does not end on this line")
	case strings.HasPrefix(line, "//"), strings.HasPrefix(line, "/*") && said("expected operand, found 'EOF'"):
		return errors.New("go test refuses a line with only a comment; put the comment after a value")
	case said("raw string literal not terminated"):
		return cutOff('`')
	case said("string literal not terminated"):
		return cutOff('"')
	case said("rune literal not terminated"):
		return cutOff('\'')
	case said("illegal rune literal"):
		return errors.New("want one character between the single quotes")
	case said("escape"):
		return errors.New("want a Go literal with valid escapes")
	case strings.Contains(line, "(") && !strings.Contains(line, ")"):
		return errors.New("no closing parenthesis; the file may be cut off")
	}
	return errors.New(`want one plain value on each line, such as int(5) or string("a")`)
}
