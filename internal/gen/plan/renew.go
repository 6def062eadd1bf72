package plan

import (
	"reflect"
	"slices"
)

// Types that refer to each other, each with a rule like Type(Of[T](At[T](...))),
// can be nested in any order, and each order would be a scope to compile. But the
// paths of such a layer start at a T, and the next T brings the layer anew. So it
// can leave the scope as soon as its paths have ended.

// noteRenewed notes the layers of a Type rule's generator.
func (c *compiler) noteRenewed(spec Spec) {
	var layers []*layer
	switch s := spec.(type) {
	case *ofSpec:
		layers = s.layers
	case *withSpec:
		layers = s.layers
		c.noteRenewed(s.inner)
	case *filterSpec:
		c.noteRenewed(s.inner)
	}
	for _, l := range layers {
		c.renewed[l] = spec.Type()
	}
}

// tidied returns a site's scope without the layers that have no more to say.
func (c *compiler) tidied(at site) *scope {
	var kept []*layer
	for i, l := range at.scope.layers {
		t, weaker := c.renewed[l], at.scope.layers[i+1:]
		if t == nil || slices.ContainsFunc(l.rules, func(r *rule) bool { return at.needs(r, t, weaker) }) {
			kept = append(kept, l)
		}
	}
	if len(c.scopes) >= maxScopes {
		return at.scope
	}
	return c.push(&scope{}, 0, kept)
}

// needs reports whether a rule in a layer that each t renews must stay in scope.
func (at site) needs(r *rule, t reflect.Type, weaker []*layer) bool {
	switch {
	case r.fallback:
		return !slices.ContainsFunc(weaker, func(l *layer) bool { return slices.Contains(l.rules, r) })
	case r.reach == byPath && r.typ == t:
		return slices.ContainsFunc(at.cursors, func(cur cursor) bool { return cur.rule == r })
	default:
		return true
	}
}
