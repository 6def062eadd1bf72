package scaffold

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/compono-go/compono/internal/data/recipe"
)

// A subject is what a target tests: a function, a method, or the round trips of a type.
type subject struct {
	typ *types.TypeName // nil for a function
	fn  *types.Func     // nil for a type
}

func (s subject) String() string {
	switch {
	case s.typ == nil:
		return s.fn.Name()
	case s.fn == nil:
		return s.typ.Name()
	}
	return s.typ.Name() + "." + s.fn.Name()
}

func (s subject) object() types.Object {
	if s.fn != nil {
		return s.fn
	}
	return s.typ
}

// lookup finds a name such as Parse, Cart.Add or (*Cart).Add. A method's name is enough if it is unique.
func (p *program) lookup(text string) (subject, error) {
	name := strings.NewReplacer("(", "", ")", "", "*", "").Replace(text)
	subjects := p.subjects()
	var names []string
	var methods []subject
	for _, s := range subjects {
		if s.String() == name {
			return s, nil
		}
		if names = append(names, s.String()); s.fn != nil && s.fn.Name() == name {
			methods = append(methods, s)
		}
	}
	switch {
	case len(methods) == 1:
		return methods[0], nil
	case len(methods) > 1:
		return subject{}, fmt.Errorf("%s is a method of several types; choose among %s", name, join(methods, subject.String))
	}
	if rest, ok := strings.CutPrefix(name, p.target.Name+"."); ok {
		return p.lookup(rest)
	}
	hint := "name a function as Parse, and a method as Cart.Add"
	if closest, ok := recipe.Closest(name, names); ok {
		hint = "did you mean " + closest + "?"
	}
	return subject{}, fmt.Errorf("%s has no function, method or type %q; %s", p.target.PkgPath, text, hint)
}

func (p *program) subjects() []subject {
	var found []subject
	for _, obj := range declared[types.Object](p, p.target.Types) {
		switch obj := obj.(type) {
		case *types.Func:
			found = append(found, subject{fn: obj})
		case *types.TypeName:
			found = append(found, subject{typ: obj})
			t := obj.Type()
			if !types.IsInterface(t) {
				t = types.NewPointer(t)
			}
			for m := range types.NewMethodSet(t).Methods() {
				if fn := m.Obj().(*types.Func); fn.Exported() || fn.Pkg() == obj.Pkg() {
					found = append(found, subject{obj, fn})
				}
			}
		}
	}
	return found
}
