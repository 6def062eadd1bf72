package gosyntax

import (
	"reflect"
	"time"

	"github.com/compono-go/compono/internal/gen/builtin"
)

var (
	timeType     = reflect.TypeFor[time.Time]()
	durationType = reflect.TypeFor[time.Duration]()
)

// builtIn spells the types of the standard library that a literal cannot make, such
// as a time. Package builtin knows how, since it also generates them.
func (p *printer) builtIn(v reflect.Value) (string, bool) {
	if v.Kind() == reflect.Interface || isNil(v) {
		return "", false
	}
	budget := p.budget
	text := builtin.Source(builtInPrinter{p}, v)
	if text == "" {
		return "", false
	}
	p.budget = budget // the text includes its parts, which must not be paid for twice
	return p.spend(text), true
}

// builtInPrinter is a printer as a [builtin.Printer].
type builtInPrinter struct{ p *printer }

func (b builtInPrinter) Source(v reflect.Value) string   { return b.p.expr(v, alone) }
func (b builtInPrinter) Argument(v reflect.Value) string { return b.p.expr(v, typed) }
func (b builtInPrinter) Quote(s string) string           { return b.p.quote(s) }
func (builtInPrinter) Comment(text string) string        { return Comment(text) }

func (b builtInPrinter) Convert(t reflect.Type, expr string) string { return b.p.convert(t, expr) }

func (builtInPrinter) Block(resultType string, statements []string, result string) string {
	return block(resultType, statements, result)
}
