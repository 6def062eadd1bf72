package builtin

import "reflect"

// Printer is what a built-in needs from the package that writes Go source.
type Printer interface {
	// Source returns an expression for v that has v's type wherever it stands.
	Source(v reflect.Value) string
	// Argument is Source for a parameter of v's type, where a constant or nil will do.
	Argument(v reflect.Value) string
	// Quote returns a string literal, which is cut short if s is long.
	Quote(s string) string
	// Convert returns the conversion of an expression to t.
	Convert(t reflect.Type, expr string) string
	// Block makes one expression of statements and their result.
	Block(resultType string, statements []string, result string) string
	// Comment returns text as a comment.
	Comment(text string) string
}

// printers are tried in turn. Each returns "" for a value that is not its own.
var printers []func(Printer, reflect.Value) string

// Source returns Go source for a value of a built-in type, or "" if v is not one,
// or if an ordinary literal spells it well. v is neither nil nor an interface.
func Source(p Printer, v reflect.Value) string {
	for _, printer := range printers {
		if text := printer(p, v); text != "" {
			return text
		}
	}
	return ""
}

// printWith registers how to spell a T, and the types that are defined over it. If
// T is an interface, source is asked about every value that implements it. It may
// return "" to leave a value to the ordinary printer.
func printWith[T any](source func(Printer, T) string) {
	base := reflect.TypeFor[T]()
	printers = append(printers, func(p Printer, v reflect.Value) string {
		switch t := v.Type(); {
		case t == base, base.Kind() == reflect.Interface && t.Implements(base):
			return source(p, as[T](v))
		case isOrRedefines[T](t) && !v.IsZero():
			return p.Convert(t, source(p, as[T](v)))
		}
		return ""
	})
}

// printPointerWith is [printWith] for a struct whose constructors return a pointer.
// A T itself is spelled as what that pointer points to.
func printPointerWith[T any](source func(Printer, *T) string) {
	printWith(source)
	printWith(func(p Printer, v T) string {
		if reflect.ValueOf(v).IsZero() {
			return reflect.TypeFor[T]().String() + "{}"
		}
		return "*" + source(p, &v)
	})
}

// firstResult makes an expression of a call that also returns an error or a bool.
func firstResult(p Printer, resultType, call string) string {
	return p.Block(resultType, []string{"v, _ := " + call}, "v")
}

// packageOf returns the import path of the type that v has, or that it points to.
func packageOf(v any) string {
	t := reflect.TypeOf(v)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.PkgPath()
}
