package gosyntax

import (
	"fmt"
	"reflect"
	"runtime"
	"strconv"
	"strings"
)

// genericSuffix ends the runtime's name for an instance of a generic function.
const genericSuffix = "[...]"

// namer names types and functions as one package sees them.
type namer struct {
	pkg string
	// imports maps an import path to the name that stands for it, and taken back.
	imports map[string]string
	taken   map[string]bool
}

func newNamer(pkg string) *namer {
	return &namer{pkg: pkg, imports: map[string]string{}, taken: map[string]bool{}}
}

// funcName returns the name of a top-level function. A generic one keeps its suffix.
func (n *namer) funcName(fn reflect.Value) (string, bool) {
	pkg, name := splitSymbol(runtime.FuncForPC(fn.Pointer()).Name())
	text, ok := n.qualify(pkg, "", name)
	isClosureOrMethod := strings.Contains(strings.TrimSuffix(name, genericSuffix), ".")
	return text, ok && !isClosureOrMethod
}

// typeName returns the source for t, and whether that compiles in the package.
func (n *namer) typeName(t reflect.Type) (string, bool) {
	switch {
	case t.Name() == "":
		return n.underlying(t)
	case t.PkgPath() == "":
		return t.Name(), true
	}
	declared, _, _ := strings.Cut(t.String(), ".")
	base, _, _ := strings.Cut(t.Name(), "[")
	name, ok := n.qualify(t.PkgPath(), declared, base)
	arguments, argumentsOK := n.typeArguments(t)
	return name + arguments, ok && argumentsOK
}

// typeArguments returns the bracketed part of a generic type's name. Reflect gives
// it only as text, in which a name follows its package's whole import path.
func (n *namer) typeArguments(t reflect.Type) (string, bool) {
	start := strings.Index(t.Name(), "[")
	if start < 0 {
		return "", true
	}
	n.learnImports(t, map[reflect.Type]bool{})
	var text strings.Builder
	allOK := true
	for rest := t.Name()[start:]; rest != ""; {
		token := nextToken(rest)
		rest = rest[len(token):]
		switch dot := strings.LastIndex(token, "."); {
		case token == "," && !strings.HasPrefix(rest, " "):
			token = ", "
		case token == "interface {}":
			token = "any"
		case dot > 0 && token[0] != '"' && token[0] != '.':
			name, _, _ := strings.Cut(token[dot+1:], "·") // the counter of a local type
			var ok bool
			token, ok = n.qualify(unescape(token[:dot]), "", name)
			allOK = allOK && ok
		}
		text.WriteString(token)
	}
	return text.String(), allOK
}

// nextToken returns the struct tag, name or punctuation that a type's text starts with.
func nextToken(text string) string {
	if tag, err := strconv.QuotedPrefix(text); err == nil {
		return tag
	}
	for _, token := range []string{"interface {}", "..."} {
		if strings.HasPrefix(text, token) {
			return token
		}
	}
	return text[:max(1, strings.IndexAny(text, "[]{}()*,; "))]
}

// learnImports finds the declared names of the packages of a generic type's
// arguments, among the types that it holds.
func (n *namer) learnImports(t reflect.Type, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	if t.PkgPath() != "" && !strings.Contains(t.Name(), "[") {
		declared, _, _ := strings.Cut(t.String(), ".")
		n.qualify(t.PkgPath(), declared, t.Name())
		return
	}
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			n.learnImports(t.Field(i).Type, seen)
		}
	case reflect.Map:
		n.learnImports(t.Key(), seen)
		n.learnImports(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Chan:
		n.learnImports(t.Elem(), seen)
	default:
	}
}

// underlying spells the structure of t, without its name.
func (n *namer) underlying(t reflect.Type) (string, bool) {
	allOK := true
	name := func(t reflect.Type) string {
		text, ok := n.typeName(t)
		allOK = allOK && ok
		return text
	}
	var text string
	switch t.Kind() {
	case reflect.Pointer:
		text = "*" + name(t.Elem())
	case reflect.Slice:
		text = "[]" + byteAlias(name(t.Elem()))
	case reflect.Array:
		text = fmt.Sprintf("[%d]%s", t.Len(), byteAlias(name(t.Elem())))
	case reflect.Map:
		text = "map[" + name(t.Key()) + "]" + name(t.Elem())
	case reflect.Chan:
		text = t.ChanDir().String() + " " + name(t.Elem())
	case reflect.Func:
		text = "func" + signature(t, name)
	case reflect.Interface:
		// Calling t.Method would make the linker keep every method of every type, which
		// slows the fuzzer. The text will do unless it names something of a package.
		if text = "any"; t.NumMethod() > 0 {
			text = strings.Replace(t.String(), "interface {", "interface{", 1)
			allOK = !strings.Contains(strings.ReplaceAll(text, "...", ""), ".")
		}
	case reflect.Struct:
		var fields []string
		for i := range t.NumField() {
			fields = append(fields, declaration(t.Field(i), name))
			allOK = allOK && (t.Field(i).IsExported() || t.Field(i).PkgPath == n.pkg)
		}
		text = "struct" + braces(fields)
	default:
		text = t.Kind().String()
	}
	return text, allOK
}

func byteAlias(name string) string {
	if name == "uint8" {
		return "byte"
	}
	return name
}

func braces(members []string) string {
	if members == nil {
		return "{}"
	}
	return "{ " + strings.Join(members, "; ") + " }"
}

func declaration(f reflect.StructField, name func(reflect.Type) string) string {
	text := name(f.Type)
	if !f.Anonymous {
		text = f.Name + " " + text
	}
	if f.Tag != "" {
		text += " " + strconv.Quote(string(f.Tag))
	}
	return text
}

func signature(t reflect.Type, name func(reflect.Type) string) string {
	var in, out []string
	for i := range t.NumIn() {
		in = append(in, name(t.In(i)))
	}
	if t.IsVariadic() {
		in[len(in)-1] = "..." + strings.TrimPrefix(in[len(in)-1], "[]")
	}
	for i := range t.NumOut() {
		out = append(out, name(t.Out(i)))
	}
	results := strings.Join(out, ", ")
	if len(out) > 1 {
		results = "(" + results + ")"
	}
	return strings.TrimSpace("(" + strings.Join(in, ", ") + ") " + results)
}
