package compile

import (
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/gen/spec"
)

// noteRenewed notes the layers of a Type rule's generator, which each value of that type
// pushes anew.
func (c *compiler) noteRenewed(given spec.Spec) {
	var layers []*spec.Layer
	switch s := given.(type) {
	case *spec.ByRules:
		layers = s.Layers
	case *spec.With:
		layers = s.Layers
		c.noteRenewed(s.Inner)
	case *spec.Filter:
		c.noteRenewed(s.Inner)
	}
	for _, l := range layers {
		c.renewed[l] = given.Type()
	}
}

// pruned returns a site's scope without the layers of Type rules' generators that can no
// longer apply.
//
// Types that refer to each other, each with a rule like Type(Of[T](At[T](...))), can be
// nested in any order, and each order would be a scope to compile. But the paths of such
// a layer start at a T, and the next T pushes the layer anew. So the layer can safely
// leave the scope once none of its paths is under way.
func (c *compiler) pruned(at site) *scope {
	var kept []*spec.Layer
	for i, l := range at.scope.layers {
		t, weaker := c.renewed[l], at.scope.layers[i+1:]
		if t == nil || slices.ContainsFunc(l.Rules, func(r *spec.Clause) bool { return at.needs(r, t, weaker) }) {
			kept = append(kept, l)
		}
	}
	if len(c.scopes) >= maxScopes {
		return at.scope
	}
	return c.push(&scope{}, 0, kept)
}

// needs reports whether r, in a layer that each t pushes anew, must stay in scope.
// weaker are the layers below that one, which may hold r too.
func (at site) needs(r *spec.Clause, t reflect.Type, weaker []*spec.Layer) bool {
	switch {
	case r.Fallback:
		return !slices.ContainsFunc(weaker, func(l *spec.Layer) bool { return slices.Contains(l.Rules, r) })
	case r.Reach == spec.ByPath && r.Type == t:
		return slices.ContainsFunc(at.cursors, func(cur cursor) bool { return cur.Clause == r })
	default:
		return true
	}
}
