package spec

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// A PathStep is a step of a rule's path. Its Index may be [AnyIndex].
type PathStep = choice.Step

// AnyIndex is the index of a step that is written [*].
const AnyIndex = -1

// parsePath reads a rule's path, and checks it against the type as far as types
// alone can tell. What lies past a constructor's parameter is left to the compiler.
func parsePath(owner reflect.Type, text string) (steps []PathStep, mistake string) {
	p := pathParser{typ: owner, rest: text}
	if text != "" && !strings.ContainsAny(text[:1], ".[(") {
		p.rest = "." + text
	}
	for p.rest != "" && text != "." && mistake == "" {
		if p.typ != nil {
			p.typ = Deref(p.typ)
		}
		switch p.rest[0] {
		case '.':
			mistake = p.member()
		case '[':
			mistake = p.element()
		case '(':
			mistake = p.parameter()
		default:
			mistake = p.malformed()
		}
	}
	return p.steps, mistake
}

// A pathParser reads one step at a time. Its methods return a mistake, or "".
type pathParser struct {
	// typ is the type reached so far, or nil past a parameter.
	typ   reflect.Type
	rest  string
	steps []PathStep
}

func (p *pathParser) malformed() string {
	return fmt.Sprintf("the path is malformed at %q; write it like Items[*].Qty, Tags.Key[*] or Price(cents)", p.rest)
}

// member reads .Name, which is a field, or a map's Key or Value.
func (p *pathParser) member() string {
	end := 1 + strings.IndexAny(p.rest[1:]+".", ".[(")
	name := p.rest[1:end]
	if name == "" {
		return p.malformed()
	}
	p.rest = p.rest[end:]
	isEntry := name == "Key" || name == "Value"
	switch {
	case p.typ == nil && (!isEntry || !strings.HasPrefix(p.rest, "[")):
		p.steps = append(p.steps, PathStep{Kind: choice.Field, Name: name})
		return ""
	case isEntry && (p.typ == nil || p.typ.Kind() == reflect.Map):
		return p.entry(name)
	}
	switch p.typ.Kind() {
	case reflect.Struct:
		return p.field(name)
	case reflect.Slice, reflect.Array:
		return fmt.Sprintf("%s has no field %q; write [*] before it to reach the elements", p.typ, name)
	case reflect.Map:
		return fmt.Sprintf("%s has no field %q; write .Key[*] or .Value[*] before it", p.typ, name)
	case reflect.Interface:
		return fmt.Sprintf("%s is an interface, so it has no field %q; start the path at one of its variants", p.typ, name)
	default:
		return fmt.Sprintf("%s has no field %q; end the path before it", p.typ, name)
	}
}

// field steps to a struct's field, by way of the embedded structs that promote it.
func (p *pathParser) field(name string) string {
	f, ok := p.typ.FieldByName(name)
	if !ok && hidesField(p.typ, name) {
		p.typ, p.steps = nil, append(p.steps, PathStep{Kind: choice.Field, Name: name})
		return ""
	}
	if !ok || name == "_" {
		var names []string
		for _, visible := range reflect.VisibleFields(p.typ) {
			names = append(names, visible.Name)
		}
		return fmt.Sprintf("%s has no field %q; %s", TypeName(p.typ), name, Suggest(name, names))
	}
	for _, i := range f.Index {
		member := Deref(p.typ).Field(i)
		p.typ, p.steps = member.Type, append(p.steps, PathStep{Kind: choice.Field, Name: member.Name})
	}
	return ""
}

// hidesField reports whether generated code keeps a field private under a prefixed
// name. A provider may fill such a field by its plain name, so only the compiler
// can check the rest of the path.
func hidesField(t reflect.Type, name string) bool {
	return slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool {
		return !f.IsExported() && strings.HasSuffix(f.Name, "_"+name)
	})
}

// Suggest returns the remedy for a name that is not among the known ones.
func Suggest(name string, known []string) string {
	if closest, ok := recipe.Closest(name, known); ok {
		return fmt.Sprintf("did you mean %q?", closest)
	}
	if len(known) == 0 {
		return "it has none"
	}
	return "use " + strings.TrimPrefix(listOf(known, strconv.Quote), "always ")
}

// entry steps to a map's keys or values, and reads their index if there is one.
func (p *pathParser) entry(name string) string {
	step := PathStep{Kind: choice.MapValue, Index: AnyIndex}
	if strings.HasPrefix(p.rest, "[") {
		var ok bool
		if step.Index, ok = p.index(); !ok {
			return p.malformed()
		}
	}
	next := reflect.Type.Elem
	if name == "Key" {
		step.Kind, next = choice.MapKey, reflect.Type.Key
	}
	if p.steps = append(p.steps, step); p.typ != nil {
		p.typ = next(p.typ)
	}
	return ""
}

// element reads [3] or [*].
func (p *pathParser) element() string {
	if p.typ != nil && p.typ.Kind() == reflect.Map && strings.HasPrefix(p.rest, "[*]") {
		return p.entry("Value")
	}
	index, ok := p.index()
	switch {
	case !ok:
		return p.malformed()
	case p.typ == nil:
	case p.typ.Kind() == reflect.Map:
		return fmt.Sprintf("%s is a map, whose keys a path cannot name; write .Key[*] or .Value[*]", p.typ)
	case p.typ.Kind() != reflect.Slice && p.typ.Kind() != reflect.Array:
		return fmt.Sprintf("%s has no elements; remove the index", p.typ)
	case p.typ.Kind() == reflect.Array && index >= p.typ.Len():
		return fmt.Sprintf("%s has no element %d; use a lower index, or [*]", p.typ, index)
	default:
		p.typ = p.typ.Elem()
	}
	p.steps = append(p.steps, PathStep{Kind: choice.Elem, Index: index})
	return ""
}

func (p *pathParser) index() (index int, ok bool) {
	digits, rest, closed := strings.Cut(p.rest[1:], "]")
	n, err := strconv.ParseUint(digits, 10, 22)
	if !closed || err != nil && digits != "*" {
		return 0, false
	}
	if p.rest = rest; digits == "*" {
		return AnyIndex, true
	}
	return int(n), true
}

// parameter reads (name).
func (p *pathParser) parameter() string {
	name, rest, closed := strings.Cut(p.rest[1:], ")")
	if !closed || name == "" {
		return p.malformed()
	}
	p.typ, p.rest, p.steps = nil, rest, append(p.steps, PathStep{Kind: choice.Param, Name: name})
	return ""
}

// SpellPath is a path as it follows the name of its type.
func SpellPath(steps []PathStep) (text string) {
	for _, step := range steps {
		text += SpellStep(step)
	}
	return text
}

// SpellStep is a step as a suffix of a path.
func SpellStep(step PathStep) string {
	index := "[*]"
	if step.Index != AnyIndex {
		index = "[" + strconv.Itoa(step.Index) + "]"
	}
	switch step.Kind {
	case choice.Field:
		return "." + step.Name
	case choice.MapKey:
		return ".Key" + index
	case choice.MapValue:
		return ".Value" + index
	case choice.Param:
		return "(" + step.Name + ")"
	default:
		return index
	}
}
