package etna

import (
	"pgregory.net/rapid"

	"github.com/compono-go/compono/compose"
)

// The simply typed lambda calculus, with de Bruijn indices. It is held out: it was read
// only once the search was written, and nothing was added or adjusted for it. It is,
// however, the one benchmark that needs the search to keep its cases by size.

type (
	term     interface{ isTerm() }
	variable struct{ Index int }
	boolean  struct{ Value bool }
	lambda   struct {
		Param *funcType
		Body  term
	}
	application struct{ Func, Arg term }

	// funcType is the type of a term. Nil is that of a boolean.
	funcType struct{ From, To *funcType }

	// A program is valid if it is closed and well typed.
	program struct{ Term term }
)

func (variable) isTerm()    {}
func (boolean) isTerm()     {}
func (lambda) isTerm()      {}
func (application) isTerm() {}

func (a *funcType) equal(b *funcType) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.From.equal(b.From) && a.To.equal(b.To)
}

// typeOf has the innermost variable last in scope.
func typeOf(t term, scope []*funcType) (*funcType, bool) {
	switch t := t.(type) {
	case variable:
		if 0 <= t.Index && t.Index < len(scope) {
			return scope[len(scope)-1-t.Index], true
		}
	case boolean:
		return nil, true
	case lambda:
		if result, ok := typeOf(t.Body, append(scope, t.Param)); ok {
			return &funcType{t.Param, result}, true
		}
	case application:
		if f, _ := typeOf(t.Func, scope); f != nil && hasType(t.Arg, scope, f.From) {
			return f.To, true
		}
	}
	return nil, false
}

func hasType(t term, scope []*funcType, want *funcType) bool {
	got, ok := typeOf(t, scope)
	return ok && got.equal(want)
}

func (p program) valid() bool {
	_, ok := typeOf(p.Term, nil)
	return ok
}

// shift adds by to each variable that is free under so many binders.
func shift(m mutant, t term, by, binders int) term {
	switch t := t.(type) {
	case variable:
		bound := t.Index < binders || m == "shift_var_leq" && t.Index == binders
		if m == "shift_var_none" || bound && m != "shift_var_all" {
			return t
		}
		return variable{t.Index + by}
	case lambda:
		if m != "shift_abs_no_incr" {
			binders++
		}
		return lambda{t.Param, shift(m, t.Body, by, binders)}
	case application:
		return application{shift(m, t.Func, by, binders), shift(m, t.Arg, by, binders)}
	}
	return t
}

func substitute(m mutant, t term, index int, with term) term {
	switch t := t.(type) {
	case variable:
		if m == "subst_var_all" || t.Index == index && m != "subst_var_none" {
			return with
		}
	case lambda:
		if m != "subst_abs_no_shift" {
			with = shift(m, with, 1, 0)
		}
		if m != "subst_abs_no_incr" {
			index++
		}
		return lambda{t.Param, substitute(m, t.Body, index, with)}
	case application:
		return application{substitute(m, t.Func, index, with), substitute(m, t.Arg, index, with)}
	}
	return t
}

func betaReduce(m mutant, body, arg term) term {
	if m == "substTop_no_shift" {
		return substitute(m, body, 0, arg)
	}
	result := substitute(m, body, 0, shift(m, arg, 1, 0))
	if m == "substTop_no_shift_back" {
		return result
	}
	return shift(m, result, -1, 0)
}

// reduce takes one parallel step, and reports whether there was any to take.
func reduce(m mutant, t term) (term, bool) {
	switch t := t.(type) {
	case lambda:
		body, stepped := reduce(m, t.Body)
		return lambda{t.Param, body}, stepped
	case application:
		arg, argStepped := reduce(m, t.Arg)
		if f, ok := t.Func.(lambda); ok {
			body, _ := reduce(m, f.Body)
			return betaReduce(m, body, arg), true
		}
		f, funcStepped := reduce(m, t.Func)
		return application{f, arg}, funcStepped || argStepped
	}
	return t, false
}

var termVariants = compose.Implement[term](variable{}, boolean{}, lambda{}, application{})

// rapidTerms picks evenly among the variants, and unlike Compono never gives nil.
func rapidTerms(depth int) *rapid.Generator[term] {
	variants := []*rapid.Generator[term]{
		rapid.Map(rapid.Int(), func(i int) term { return variable{i} }),
		rapid.Map(rapid.Bool(), func(b bool) term { return boolean{b} }),
	}
	if depth > 0 {
		below, types := rapidTerms(depth-1), bounded[funcType](4)
		variants = append(variants,
			rapid.Custom(func(t *rapid.T) term { return lambda{types.Draw(t, "param").(*funcType), below.Draw(t, "body")} }),
			rapid.Custom(func(t *rapid.T) term { return application{below.Draw(t, "func"), below.Draw(t, "arg")} }))
	}
	return rapid.Custom(func(t *rapid.T) term { return rapid.OneOf(variants...).Draw(t, "term") })
}

func preservedByOneStep(m mutant, p program) bool {
	want, _ := typeOf(p.Term, nil)
	next, _ := reduce(m, p.Term)
	return hasType(next, nil, want)
}

func preservedByAll(m mutant, p program) bool {
	want, _ := typeOf(p.Term, nil)
	for t, fuel := p.Term, 40; fuel > 0; fuel-- {
		var stepped bool
		if t, stepped = reduce(m, t); !stepped {
			return hasType(t, nil, want)
		}
	}
	return true
}

const preservation = "SinglePreserve MultiPreserve"

var stlc = newWorkload("STLC", []property{
	state("SinglePreserve", preservedByOneStep, termVariants),
	state("MultiPreserve", preservedByAll, termVariants),
}, map[mutant]string{
	"shift_var_none": preservation, "shift_var_all": preservation, "shift_var_leq": preservation, "shift_abs_no_incr": preservation,
	"subst_var_all": preservation, "subst_var_none": preservation, "subst_abs_no_shift": preservation, "subst_abs_no_incr": preservation,
	"substTop_no_shift": preservation, "substTop_no_shift_back": preservation,
})
