package plan

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
)

// usage tracks which rules took part, so that none is ignored in silence.
type usage struct {
	// used holds the rules that competed for a position, won or lost.
	used map[*rule]bool
	// blocked holds why a rule's path ended short of its target.
	blocked map[*rule]blockage
	// replaced are the types of the positions that a rule took over.
	replaced []reflect.Type
}

type blockage struct{ path, reason string }

// replace notes that winner fills a position. A weaker layer's path that leads
// into it is overridden, which is no mistake.
func (c *compiler) replace(at site, winner ranked) {
	if winner.reach == BuiltIn {
		c.block(at, "is filled as a whole by "+winner.name+"; give the whole value a rule, or add a Constructor")
		return
	}
	c.replaced = append(c.replaced, at.typ)
	for _, cur := range at.cursors {
		if at.scope.rank(cur.rule) > winner.rank {
			c.used[cur.rule] = true
		}
	}
	if winner.kind == skips {
		c.block(at, "is left zero by "+winner.name+"; remove one of the two rules")
	}
}

// block notes why paths cannot go on from a site. It matters only to a rule that
// reaches its target nowhere.
func (c *compiler) block(at site, reason string) {
	for _, cur := range at.cursors {
		if !cur.arrived() {
			c.blocked[cur.rule] = blockage{at.path, reason}
		}
	}
}

// blockBut is block for a site that has parts with the given names.
func (c *compiler) blockBut(at site, kind choice.StepKind, names []string, what string) {
	for _, cur := range at.cursors {
		if cur.arrived() {
			continue
		}
		switch next := cur.path[cur.taken]; {
		case next.Kind == kind && slices.Contains(names, next.Name):
			delete(c.blocked, cur.rule)
		case next.Kind == kind:
			c.blocked[cur.rule] = blockage{at.path, fmt.Sprintf("%s, which has no %s; %s", what, spellStep(next), suggest(next.Name, names))}
		case kind == choice.Param && len(names) > 0:
			c.blocked[cur.rule] = blockage{at.path, fmt.Sprintf("%s; give its inputs rules instead, at a path that ends like (%s)", what, names[0])}
		default:
			c.blocked[cur.rule] = blockage{at.path, fmt.Sprintf("%s, which has no %s; remove that step", what, spellStep(next))}
		}
	}
}

func (c *compiler) checkUsage() {
	for _, l := range c.layers {
		for _, r := range l.rules {
			if bad, ok := r.spec.(*invalid); ok && !c.reported[bad] {
				c.mistake(r.name + ": " + bad.mistake)
			} else if mistake := c.unused(r, l); mistake != "" {
				c.mistake(r.name + ": " + mistake)
			}
		}
	}
}

func (c *compiler) unused(r *rule, l *layer) string {
	if c.used[r] || l.optional || r.fallback || r.mistake != "" || r.kind == tames || r.kind == sizesAll {
		return ""
	}
	if b, ok := c.blocked[r]; ok {
		return "the path cannot go on from " + b.path + ", which " + b.reason
	}
	// A rule that lost all of its positions to other rules was not ignored.
	seen := map[reflect.Type]bool{}
	if slices.ContainsFunc(c.replaced, func(t reflect.Type) bool { return c.concerns(r, t, seen) }) {
		return ""
	}
	const remedy = "; remove the rule, or put it in a Profile, whose rules may go unused (draws in a Func inherit no rules)"
	switch {
	case r.match != nil:
		return fmt.Sprintf("it matches no field that can hold a %s", r.spec.Type()) + remedy
	case r.reach == byPath && len(r.path) > 0:
		return fmt.Sprintf("the generator makes no %s with that path", r.typ) + remedy
	default:
		return fmt.Sprintf("the generator makes no %s", r.typ) + remedy
	}
}

// concerns reports whether the rule would have had a say in a plain t.
func (c *compiler) concerns(r *rule, t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	if r.typ != nil && pointee(r.typ) == t {
		return true
	}
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if f := t.Field(i); r.match != nil && c.matches(r, f) || c.concerns(r, f.Type, seen) {
				return true
			}
		}
		return false
	case reflect.Map:
		return c.concerns(r, t.Key(), seen) || c.concerns(r, t.Elem(), seen)
	case reflect.Interface:
		return r.typ != nil && t.NumMethod() > 0 && reflect.PointerTo(pointee(r.typ)).Implements(t)
	default:
		return nests(t) && c.concerns(r, t.Elem(), seen)
	}
}
