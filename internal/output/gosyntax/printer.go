// Package gosyntax spells values as Go source that compiles in a given package.
//
// The source is one line. What Go cannot spell there, such as another package's
// private field, is left zero and described in a comment. So is the end of a long
// value.
package gosyntax

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/compono-go/compono/internal/output/report"
)

// Roughly how many bytes of source are written before the rest is cut.
const (
	valueBudget   = 2000
	leafBudget    = 300
	commentBudget = 120
)

// place is what the source around an expression says about its type.
type place uint8

const (
	alone   place = iota // nothing: the root, or inside an interface
	typed                // a field or an argument, where nil and plain constants do
	element              // in a slice, an array or a map, where {...} needs no type either
)

// printer writes one expression.
type printer struct {
	*namer
	calls  calls
	budget int
	// inComment is set for text that need not compile.
	inComment bool
	// open holds the references that are being written, to find cycles.
	open map[reference]bool
	// pointers is nil inside a comment, which declares no variables.
	pointers *pointers
}

// Of returns Go source for v, to be read in the package with the import path pkg.
func Of(v reflect.Value, pkg string) string {
	return source(v, alone, newNamer(pkg), nil, valueBudget)
}

// source writes v twice: the first pass finds the pointers that need a variable.
func source(v reflect.Value, at place, names *namer, made calls, budget int) string {
	if !v.IsValid() {
		return "nil"
	}
	var found pointers
	var text string
	for range 2 {
		found = pointers{repeated: found.repeated}
		p := printer{namer: names, calls: made, budget: budget, open: map[reference]bool{}, pointers: &found}
		if text = p.expr(v, at); len(found.repeated) == 0 {
			return text
		}
	}
	name, ok := names.typeName(v.Type())
	if !ok {
		name = "any"
	}
	return block(name, found.statements, text)
}

func (p *printer) expr(v reflect.Value, at place) string {
	v = addressable(v)
	if text, ok := p.constructed(v, at); ok {
		return text
	}
	if text, ok := p.builtIn(v); ok {
		return text
	}
	return p.plain(v, at)
}

// plain spells v by its kind alone.
func (p *printer) plain(v reflect.Value, at place) string {
	if isNil(v) {
		if at == alone && v.Kind() != reflect.Interface {
			return p.convert(v.Type(), p.spend("nil"))
		}
		return p.spend("nil")
	}
	switch v.Kind() {
	case reflect.Interface:
		return p.expr(v.Elem(), alone)
	case reflect.Pointer:
		return p.pointer(v, at)
	case reflect.Struct:
		return p.structure(v, at)
	case reflect.Slice, reflect.Array, reflect.Map:
		return p.collection(v, at)
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return p.spend(p.handle(v, at))
	default:
		return p.scalar(v, at)
	}
}

// handle spells the kinds whose content cannot be read.
func (p *printer) handle(v reflect.Value, at place) string {
	name, ok := p.name(v.Type())
	if v.Kind() == reflect.Chan && ok {
		return fmt.Sprintf("make(%s, %d)", name, v.Cap())
	}
	text := "nil"
	if v.Kind() == reflect.Func {
		if fn, ok := p.funcName(v); ok && !strings.HasSuffix(fn, genericSuffix) {
			text = fn
		}
	}
	note := ""
	if text == "nil" {
		note = " " + Comment("a "+v.Kind().String())
	}
	if at == alone {
		text = p.convert(v.Type(), text)
	}
	return text + note
}

// name is typeName, but in a comment every type has one.
func (p *printer) name(t reflect.Type) (string, bool) {
	name, ok := p.typeName(t)
	return name, ok || p.inComment
}

// convert gives text the type t.
func (p *printer) convert(t reflect.Type, text string) string {
	name, ok := p.name(t)
	switch {
	case !ok:
		return text + " " + Comment("as "+name)
	case t.Name() == "" && t.Kind() != reflect.Slice && t.Kind() != reflect.Map:
		name = "(" + name + ")"
	}
	return p.spend(name) + "(" + text + ")"
}

// unspellable stands in for a value whose type cannot be named.
func (p *printer) unspellable(v reflect.Value) string {
	return "nil " + Comment(p.aside(v, alone))
}

// aside spells v briefly, for a comment.
func (p *printer) aside(v reflect.Value, at place) string {
	brief := printer{namer: p.namer, calls: p.calls, budget: commentBudget, inComment: true, open: p.open}
	if p.inComment {
		brief.budget = p.budget
	}
	return p.spend(brief.expr(v, at))
}

func (p *printer) spend(text string) string {
	p.budget -= len(text) + len(", ")
	return text
}

// Comment returns text as a comment, which the text can neither end nor break into lines.
func Comment(text string) string {
	return "/* " + strings.ReplaceAll(strings.ReplaceAll(report.Escape(text), "\n", `\n`), "*/", `*\/`) + " */"
}

// block makes an expression of statements and their result.
func block(resultType string, statements []string, result string) string {
	var body strings.Builder
	for _, statement := range statements {
		body.WriteString(statement + "; ")
	}
	return fmt.Sprintf("func() %s { %sreturn %s }()", resultType, &body, result)
}

// firstResult makes an expression of a call that returns count values.
func firstResult(resultType, call string, count int) string {
	return block(resultType, []string{"v" + strings.Repeat(", _", count-1) + " := " + call}, "v")
}

func isNil(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return v.IsNil()
	default:
		return false
	}
}

// isZero is stricter than reflect's IsZero, to which -0 is zero.
func isZero(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		return isPlainZero(v.Float())
	case reflect.Complex64, reflect.Complex128:
		return isPlainZero(real(v.Complex())) && isPlainZero(imag(v.Complex()))
	case reflect.Array:
		for i := range v.Len() {
			if !isZero(v.Index(i)) {
				return false
			}
		}
		return true
	case reflect.Struct:
		for i := range v.NumField() {
			if !isZero(v.Field(i)) {
				return false
			}
		}
		return true
	default:
		return v.IsZero()
	}
}
