package compile

import (
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/spec"
)

// A loop that builds each level of a value from the last, as in Of[[]V](Type(inner))
// and Of[map[string]V](Type(inner)), pushes one more rule for V at each level. Each
// combination of lists and maps would be a scope to compile, though only the
// innermost rule can win. So a layer whose rules can no longer win leaves the scope.

// withoutShadowed returns a scope without the layers that stronger ones hide completely.
func (c *compiler) withoutShadowed(s *scope) *scope {
	var kept []*spec.Layer
	for i, l := range s.layers {
		if slices.ContainsFunc(l.Rules, func(r *spec.Clause) bool { return !s.shadows(r, i) }) {
			kept = append(kept, l)
			continue
		}
		for _, r := range l.Rules {
			c.used[r] = true // it lost to a stronger rule, which is no mistake
		}
	}
	if len(kept) == len(s.layers) {
		return s
	}
	return c.push(&scope{}, 0, kept)
}

// shadows reports whether a rule in the layer of the given rank can never win.
func (s *scope) shadows(r *spec.Clause, rank int) bool {
	hides := func(stronger *spec.Clause) bool {
		return stronger == r || stronger.Mistake == "" && (r.Kind == spec.BoundsCollections && stronger.Kind == r.Kind ||
			fillsType(r) && fillsType(stronger) && stronger.Type == r.Type && !s.passesOn(stronger))
	}
	return slices.ContainsFunc(s.layers[:rank], func(l *spec.Layer) bool { return slices.ContainsFunc(l.Rules, hides) })
}

func fillsType(r *spec.Clause) bool {
	return r.Kind == spec.Fills && r.Reach == spec.ByType && !r.Fallback
}

// passesOn reports whether a Type rule may leave its position to the next weaker one.
func (s *scope) passesOn(r *spec.Clause) bool {
	switch r.Spec.(type) {
	case *spec.Choice, *spec.Listed:
		return true // if a Len or a NotNil rules out its values
	default:
		return s.mayAskFor(r.Type, r.Spec, map[spec.Spec]bool{})
	}
}

// mayAskFor reports whether a spec may ask the rules for a t without first stepping
// into an element. If in doubt, it says yes.
func (s *scope) mayAskFor(t reflect.Type, given spec.Spec, seen map[spec.Spec]bool) bool {
	if seen[given] {
		return false
	}
	seen[given] = true
	asks := func(inner spec.Spec) bool { return s.mayAskFor(t, inner, seen) }
	switch given := given.(type) {
	case *spec.Choice, *spec.Listed, *spec.Slice, *spec.Map, *build.FuncSpec:
		return false
	case *spec.With:
		return asks(given.Inner)
	case *spec.Filter:
		return asks(given.Inner)
	case *spec.Shared:
		return asks(given.Inner)
	case *spec.Recursive:
		return asks(given.Body)
	case *spec.Labelled:
		return asks(given.Spec)
	case *spec.Either:
		return slices.ContainsFunc(given.Specs, asks)
	case *spec.Joined:
		return slices.ContainsFunc(given.Parts, func(p spec.Part) bool { return asks(p.Spec) })
	case *spec.ByRules:
		own := given.Type()
		ruled := slices.ContainsFunc(s.rules, func(r ranked) bool { return r.Type == own && r.Spec != nil })
		return own == t || ruled || own.Kind() == reflect.Pointer || own.Kind() == reflect.Interface
	default:
		return true
	}
}
