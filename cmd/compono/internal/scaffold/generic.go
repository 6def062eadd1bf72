package scaffold

import (
	"go/types"
	"slices"
)

// likeInstance instantiates a generic type or signature with the type arguments of another
// type. It returns one that is not generic as it is, and nil if the arguments do not fit.
func likeInstance(generic, other types.Type) types.Type {
	params := typeParams(generic)
	if params.Len() == 0 {
		return generic
	}
	if len(typeArgs(other)) != params.Len() {
		return nil
	}
	instance, _ := types.Instantiate(nil, generic, typeArgs(other), true)
	return instance
}

func typeParams(t types.Type) *types.TypeParamList {
	if generic, ok := t.(interface{ TypeParams() *types.TypeParamList }); ok && len(typeArgs(t)) == 0 {
		return generic.TypeParams()
	}
	return nil
}

func typeArgs(t types.Type) []types.Type {
	if named := asNamed(t); named != nil {
		return slices.Collect(named.TypeArgs().Types())
	}
	return nil
}

// instantiate chooses type arguments for a generic type or signature: the first of some plain
// types that meet the constraints. It returns nil if there are none.
func (s *scope) instantiate(generic types.Type) (instance types.Type, args []types.Type) {
	params := slices.Collect(typeParams(generic).TypeParams())
	if len(params) == 0 {
		return generic, nil
	}
	args = make([]types.Type, len(params))
	// Later parameters come first, since S is made from E in [S ~[]E, E any].
	tries := 0
	var search func(i int) bool
	search = func(i int) bool {
		if i < 0 {
			tries++
			instance, _ = types.Instantiate(nil, generic, args, true)
			return instance != nil
		}
		for _, args[i] = range s.candidates(params[i], args) {
			if tries < 10_000 && search(i-1) {
				return true
			}
		}
		args[i] = nil
		return false
	}
	if !search(len(params) - 1) {
		return nil, nil
	}
	return instance, args
}

// candidates lists the types to try for a parameter, given those that are chosen already.
func (s *scope) candidates(param *types.TypeParam, chosen []types.Type) []types.Type {
	constraint := param.Constraint().Underlying().(*types.Interface)
	found := []types.Type{types.Typ[types.Int], types.Typ[types.String]}
	for _, term := range terms(constraint) {
		found = append(found, substitute(term, chosen))
	}
	if constraint.NumMethods() > 0 {
		s.searchedModule = true
		for _, pkg := range s.module {
			for _, obj := range declared[*types.TypeName](s.program, pkg.Types) {
				if t := obj.Type(); typeParams(t).Len() == 0 && !types.IsInterface(t) {
					found = append(found, t, types.NewPointer(t))
				}
			}
		}
	}
	return slices.DeleteFunc(found, func(t types.Type) bool {
		// Only the names of methods can be checked yet: their types may hold other parameters.
		return !all(slices.Collect(constraint.Methods()), func(m *types.Func) bool {
			return types.NewMethodSet(t).Lookup(m.Pkg(), m.Name()) != nil
		}) || !s.canSpell(t)
	})
}

// terms returns the types that a constraint lists.
func terms(t types.Type) []types.Type {
	var found []types.Type
	switch u := t.Underlying().(type) {
	case *types.Interface:
		for embedded := range u.EmbeddedTypes() {
			found = append(found, terms(embedded)...)
		}
	case *types.Union:
		for term := range u.Terms() {
			found = append(found, terms(term.Type())...)
		}
	default:
		found = append(found, t)
	}
	return found
}

// substitute replaces the type parameters in a term such as []E. One that is not chosen yet becomes int.
func substitute(t types.Type, chosen []types.Type) types.Type {
	switch t := t.(type) {
	case *types.TypeParam:
		if t.Index() < len(chosen) && chosen[t.Index()] != nil {
			return chosen[t.Index()]
		}
		return types.Typ[types.Int]
	case *types.Slice:
		return types.NewSlice(substitute(t.Elem(), chosen))
	case *types.Pointer:
		return types.NewPointer(substitute(t.Elem(), chosen))
	case *types.Map:
		return types.NewMap(substitute(t.Key(), chosen), substitute(t.Elem(), chosen))
	}
	return t
}
