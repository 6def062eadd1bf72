package gosyntax

import (
	"fmt"
	"reflect"
	"strings"
)

// reference identifies what a pointer, a slice or a map refers to.
type reference struct {
	t       reflect.Type
	address uintptr
	length  int
}

func referenceTo(v reflect.Value) reference {
	ref := reference{t: v.Type(), address: v.Pointer()}
	if v.Kind() == reflect.Slice {
		ref.length = v.Len()
	}
	return ref
}

// pointers gives a variable to each pointer that occurs more than once, so that
// the source rebuilds shared values and cycles as they were.
type pointers struct {
	seen, repeated map[reference]bool
	variables      map[reference]string
	statements     []string
}

// repeats notes one occurrence of ref, and reports whether it was not the first.
func (ps *pointers) repeats(ref reference) bool {
	if ps.seen == nil {
		ps.seen, ps.variables = map[reference]bool{}, map[reference]string{}
	}
	if !ps.seen[ref] {
		ps.seen[ref] = true
		return false
	}
	if ps.repeated == nil {
		ps.repeated = map[reference]bool{}
	}
	ps.repeated[ref] = true
	return true
}

func (ps *pointers) declare(ref reference, value string) {
	ps.variables[ref] = fmt.Sprintf("p%d", len(ps.variables)+1)
	ps.statements = append(ps.statements, ps.variables[ref]+" := "+value)
}

// pointer spells a pointer that is not nil.
func (p *printer) pointer(v reflect.Value, at place) string {
	t := v.Type()
	if t.Name() != "" {
		text := p.pointer(v.Convert(reflect.PointerTo(t.Elem())), typed)
		if at == alone {
			return p.convert(t, text)
		}
		return text
	}
	name, ok := p.name(t.Elem())
	if !ok && (at != element || t.Elem().Kind() != reflect.Struct) {
		return p.unnameable(v)
	}
	ref := referenceTo(v)
	// Values of no size can share an address by chance.
	if p.pointers != nil && ok && t.Elem().Size() > 0 {
		if p.pointers.repeats(ref) {
			if p.pointers.variables[ref] == "" {
				p.pointers.declare(ref, "new("+name+")")
			}
			return p.spend(p.pointers.variables[ref])
		}
		if p.pointers.repeated[ref] {
			return p.variable(v, name)
		}
	}
	if p.open[ref] {
		return p.cycle()
	}
	p.open[ref] = true
	defer delete(p.open, ref)
	if !ok {
		return p.literal(addressable(v.Elem()), element)
	}
	return addressOf(name, p.expr(v.Elem(), typed), at)
}

// variable spells the first occurrence of a repeated pointer.
func (p *printer) variable(v reflect.Value, name string) string {
	ref, ps := referenceTo(v), p.pointers
	target := p.expr(v.Elem(), typed)
	if variable, isCycle := ps.variables[ref]; isCycle {
		ps.statements = append(ps.statements, "*"+variable+" = "+target)
	} else {
		ps.declare(ref, addressOf(name, target, typed))
	}
	return ps.variables[ref]
}

// addressOf returns a pointer to target, whose type has the given name. Before
// Go 1.26 only a composite literal has an address, so all else goes into one.
func addressOf(name, target string, at place) string {
	switch isComposite := strings.HasPrefix(target, name+"{") && !strings.HasPrefix(name, "*"); {
	case isComposite && at == element:
		return strings.TrimPrefix(target, name)
	case isComposite:
		return "&" + target
	case target == "0" || target == `""` || target == "false" || target == "nil":
		return "new(" + name + ")"
	}
	return "&[]" + name + "{" + target + "}[0]"
}
