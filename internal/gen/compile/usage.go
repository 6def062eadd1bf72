package compile

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/gen/spec"
)

// usage tracks which rules took part, so that none is ignored in silence.
type usage struct {
	// used holds the rules that competed for a position, won or lost.
	used map[*spec.Clause]bool
	// blocked holds why a rule's path ended short of its target.
	blocked map[*spec.Clause]blockage
	// replaced are the types of the positions that a rule took over.
	replaced []reflect.Type
}

// A blockage is where a rule's path could not go on, and why.
type blockage struct{ path, reason string }

// replace notes that winner fills a position. A weaker layer's path that leads
// into it is overridden, which is no mistake.
func (c *compiler) replace(at site, winner ranked) {
	if winner.Reach == spec.BuiltIn {
		c.block(at, "is filled as a whole by "+winner.Name+"; give the whole value a rule, or add a Constructor")
		return
	}
	c.replaced = append(c.replaced, at.typ)
	for _, cur := range at.cursors {
		if at.scope.rank(cur.Clause) > winner.rank {
			c.used[cur.Clause] = true
		}
	}
	if winner.Kind == spec.Skips {
		c.block(at, "is left zero by "+winner.Name+"; remove one of the two rules")
	}
}

// block notes why paths cannot go on from a site. It matters only to a rule that
// reaches its target nowhere.
func (c *compiler) block(at site, reason string) {
	for _, cur := range at.cursors {
		if !cur.arrived() {
			c.blocked[cur.Clause] = blockage{at.path, reason}
		}
	}
}

// blockBut is [compiler.block] for the paths whose next step is not one of the site's
// parts, which have the given kind and names. what says what the site is.
func (c *compiler) blockBut(at site, kind choice.StepKind, names []string, what string) {
	for _, cur := range at.cursors {
		if cur.arrived() {
			continue
		}
		switch next := cur.Path[cur.taken]; {
		case next.Kind == kind && slices.Contains(names, next.Name):
			delete(c.blocked, cur.Clause)
		case next.Kind == kind:
			c.blocked[cur.Clause] = blockage{at.path, fmt.Sprintf("%s, which has no %s; %s", what, spec.SpellStep(next), spec.Suggest(next.Name, names))}
		case kind == choice.Param && len(names) > 0:
			c.blocked[cur.Clause] = blockage{at.path, fmt.Sprintf("%s; give its inputs rules instead, at a path that ends like (%s)", what, names[0])}
		default:
			c.blocked[cur.Clause] = blockage{at.path, fmt.Sprintf("%s, which has no %s; remove that step", what, spec.SpellStep(next))}
		}
	}
}

// checkUsage reports the rules that applied nowhere, and invalid generators in rules
// that never won.
func (c *compiler) checkUsage() {
	for _, l := range c.layers {
		for _, r := range l.Rules {
			if bad, ok := r.Spec.(*spec.Invalid); ok && !c.reported[bad] {
				c.mistake(r.Name + ": " + bad.Mistake)
			} else if mistake := c.unused(r, l); mistake != "" {
				c.mistake(r.Name + ": " + mistake)
			}
		}
	}
}

// unused returns why r applied nowhere, or "" if it did or need not.
func (c *compiler) unused(r *spec.Clause, l *spec.Layer) string {
	if c.used[r] || l.Optional || r.Fallback || r.Mistake != "" || r.Kind == spec.WantsFixtures || r.Kind == spec.BoundsCollections {
		return ""
	}
	if b, ok := c.blocked[r]; ok {
		return "the path cannot go on from " + b.path + ", which " + b.reason
	}
	if slices.Contains(c.depthRules, r) {
		return fmt.Sprintf("no %s that the generator makes can contain another (draws in a Func do not count); remove the rule", r.Type)
	}
	// A rule that lost all of its positions to other rules was not ignored.
	seen := map[reflect.Type]bool{}
	if slices.ContainsFunc(c.replaced, func(t reflect.Type) bool { return c.concerns(r, t, seen) }) {
		return ""
	}
	const remedy = "; remove the rule, or put it in a Profile, whose rules may go unused (draws in a Func inherit no rules)"
	switch {
	case r.Kind == spec.ReadsTags:
		return fmt.Sprintf("no exported field has a tag with the key %q; check the key, which is usually \"validate\", or \"binding\" for gin", r.Key) + remedy
	case r.Match != nil:
		return fmt.Sprintf("it matches no field that can hold a %s", r.Spec.Type()) + remedy
	case r.Reach == spec.ByPath && len(r.Path) > 0:
		return fmt.Sprintf("the generator makes no %s with that path", r.Type) + remedy
	default:
		return fmt.Sprintf("the generator makes no %s", r.Type) + remedy
	}
}

// concerns reports whether the rule would have matched some part of a t, had no other
// rule filled that t.
func (c *compiler) concerns(r *spec.Clause, t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	if r.Type != nil && spec.Deref(r.Type) == t {
		return true
	}
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if f := t.Field(i); r.Match != nil && c.matches(r, f) || r.HasTag(f) || c.concerns(r, f.Type, seen) {
				return true
			}
		}
		return false
	case reflect.Map:
		return c.concerns(r, t.Key(), seen) || c.concerns(r, t.Elem(), seen)
	case reflect.Interface:
		return r.Type != nil && t.NumMethod() > 0 && reflect.PointerTo(spec.Deref(r.Type)).Implements(t)
	default:
		return nests(t) && c.concerns(r, t.Elem(), seen)
	}
}
