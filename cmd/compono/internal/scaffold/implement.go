package scaffold

import (
	"go/types"
	"slices"
	"strings"
)

// implement writes the rule for an interface.
func (r *rules) implement(t types.Type) (ends bool) {
	if t.Underlying().(*types.Interface).Empty() {
		r.add(r.code("$compose.Type($compose.Map($compose.Of[any](), func($v any) %s { return $v })),", r.spell(t)))
		return true
	}
	var variants []types.Type
	var leftOut []string
	for _, v := range r.implementations(t) {
		if why := r.faultOfVariant(v); why == "" {
			variants = append(variants, v)
		} else if r.owns(packageOf(deref(v))) {
			leftOut = append(leftOut, r.show(v)+" ("+why+")")
		}
	}
	if len(variants) == 0 {
		if made := r.constructorOf(t); made.fn != nil {
			return r.construct(t, made)
		}
		why := "since no type in the module implements it"
		if len(leftOut) > 0 {
			why = "since its implementations are left out: " + strings.Join(leftOut, ", ")
		}
		r.zero(t, why)
		return true
	}
	at := len(r.lines) // the rule reads best before those of its variants
	var leaves, wrappers []string
	for _, v := range variants {
		if r.visit(deref(v)) {
			leaves = append(leaves, r.literal(v))
		} else {
			wrappers = append(wrappers, r.literal(v))
		}
	}
	var note string
	if len(leftOut) > 0 {
		note = comment("Left out: %s.", strings.Join(leftOut, ", "))
	}
	if len(leaves) == 0 {
		note += comment("TODO: each of these holds another, so nil ends the chain. Add a variant that holds none.")
		leaves = []string{"nil"}
	}
	r.lines = slices.Insert(r.lines, at, note+r.code("$compose.Implement[%s](%s),", r.spell(t), list(append(leaves, wrappers...))))
	return true
}

// faultOfVariant says why an implementation cannot be composed, if it cannot.
func (r *rules) faultOfVariant(t types.Type) string {
	switch {
	case !r.canSpell(t) || r.isBlocked(t):
		return "this file cannot name it"
	case r.staysZero(t) || isUnmade(t):
		return "nothing fills it"
	case hasPrivateState(deref(t)) && r.constructorOf(deref(t)).effects.outside != "":
		// With a made-up path or address in its fields, it could do harm.
		return "its constructor " + r.constructorOf(deref(t)).effects.outside
	}
	return ""
}

// implementations returns the named types, or pointers to them, that implement an interface:
// those of the module under test, and those of the interface's own package.
func (p *program) implementations(t types.Type) []types.Type {
	p.searchedModule = true
	var searched []*types.Package
	for _, pkg := range p.module {
		searched = append(searched, pkg.Types)
	}
	if pkg := packageOf(t); pkg != nil && !p.owns(pkg) {
		searched = append(searched, pkg)
	}
	iface := t.Underlying().(*types.Interface)
	var found []types.Type
	for _, pkg := range searched {
		for _, obj := range declared[*types.TypeName](p, pkg) {
			if obj.IsAlias() || types.IsInterface(obj.Type()) {
				continue
			}
			switch v := likeInstance(obj.Type(), t); {
			case v == nil:
			case types.Implements(v, iface):
				found = append(found, v)
			case types.Implements(types.NewPointer(v), iface):
				found = append(found, types.NewPointer(v))
			}
		}
	}
	return found
}

// literal returns an expression of a type, for Implement, which looks only at the type.
func (r *rules) literal(t types.Type) string {
	elem := deref(t)
	switch {
	case isPointer(t) && kindIs[*types.Basic](elem):
		return "new(" + r.spell(elem) + ")"
	case isPointer(t):
		return "&" + r.spell(elem) + "{}"
	case basicIs(t, types.IsString):
		return r.spell(t) + `("")`
	case basicIs(t, types.IsBoolean):
		return r.spell(t) + "(false)"
	case kindIs[*types.Basic](t):
		return r.spell(t) + "(0)"
	}
	return r.spell(t) + "{}"
}
