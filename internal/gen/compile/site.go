package compile

import (
	"reflect"
	"slices"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/spec"
)

// A site is a position being compiled, with all that decides its node.
type site struct {
	typ   reflect.Type
	scope *scope
	// above counts the strongest layers of scope that come from a With. They stay
	// stronger than the layers of the Of inside it.
	above int
	// cursors are the path rules that lead to or through this position.
	cursors []cursor
	// applied are the rules that are being applied at this position already. A nested
	// Of passes over them, so that a rule for T can start from Of[T].
	applied []*spec.Clause
	limits  limits
	field   fieldRef
	// counted has the Depth rules that count this position as a level already.
	counted build.DepthSet
	// private is set once the path has led through a private field. opened are the
	// structs on the path whose private fields were filled. Together they let an
	// unexported struct recur, but keep the compiler out of other private state.
	private bool
	opened  []reflect.Type
	// path is the display path of the first position with this site, for messages.
	path string
}

// A cursor is a path rule, and how many of its steps have been taken.
type cursor struct {
	*spec.Clause
	taken int
}

func (c cursor) arrived() bool { return c.taken == len(c.Path) }

// limits are what Len and NotNil demand of a position.
type limits struct {
	length        spec.Bounds
	sized, notNil bool
	// overrules marks a Len that a weaker Matching seldom meets by chance.
	overrules bool
}

// fieldRef is the nearest enclosing field. direct is set at the field itself and
// behind its pointers.
type fieldRef struct {
	owner  reflect.Type
	index  int
	direct bool
}

// as returns the same position, seen as another type.
func (at site) as(t reflect.Type) site {
	at.typ = t
	return at
}

// step returns the site of a part. The cursors whose paths take that step go along.
func (at site) step(step spec.PathStep, t reflect.Type) site {
	next := site{typ: t, scope: at.scope, private: at.private, opened: at.opened, path: at.path + spec.SpellStep(step)}
	switch step.Kind {
	case choice.Param:
		next.applied = at.applied
	case choice.Elem, choice.MapValue:
		next.field = fieldRef{owner: at.field.owner, index: at.field.index}
	default:
	}
	for _, c := range at.cursors {
		if !c.arrived() && leadsTo(c.Path[c.taken], step) {
			next.cursors = append(next.cursors, cursor{c.Clause, c.taken + 1})
		}
	}
	return next
}

func leadsTo(wanted, step spec.PathStep) bool {
	return wanted.Kind == step.Kind && wanted.Name == step.Name && (wanted.Index == spec.AnyIndex || wanted.Index == step.Index)
}

// indexes returns the indexes that paths single out among the parts of a kind.
func (at site) indexes(kind choice.StepKind) []int {
	var found []int
	for _, c := range at.cursors {
		if !c.arrived() && c.Path[c.taken].Kind == kind && c.Path[c.taken].Index != spec.AnyIndex {
			found = append(found, c.Path[c.taken].Index)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// entered reports whether a path leads on into the site's parts.
func (at site) entered() bool {
	return slices.ContainsFunc(at.cursors, func(c cursor) bool { return !c.arrived() })
}

// activated adds a cursor for each path rule that starts at the site's type.
func (at site) activated() site {
	for _, r := range at.scope.rules {
		if fresh := (cursor{Clause: r.Clause}); startsAt(r.Clause, at.typ) && !slices.Contains(at.cursors, fresh) {
			at.cursors = append(slices.Clip(at.cursors), fresh)
		}
	}
	return at
}

// startsAt reports whether a rule has a path that starts at a t. A path that leads
// anywhere starts at what its owner points to as well. One that begins with a
// parameter also starts at a pointer to its owner, which the constructor may return.
func startsAt(r *spec.Clause, t reflect.Type) bool {
	switch {
	case r.Reach != spec.ByPath:
		return false
	case r.Type == t || len(r.Path) == 0:
		return r.Type == t
	case r.Path[0].Kind == choice.Param:
		return spec.Deref(r.Type) == spec.Deref(t)
	default:
		return spec.Deref(r.Type) == t
	}
}

func (at site) markApplied(r *spec.Clause) site {
	if !slices.Contains(at.applied, r) {
		at.applied = append(slices.Clip(at.applied), r)
	}
	return at
}

// A siteKey is a site without its path, in comparable form. Sites with equal keys
// compile to the same node.
type siteKey struct {
	vertex  *vertex
	typ     reflect.Type
	scope   *scope
	above   int
	limits  limits
	field   fieldRef
	private bool
	counted build.DepthSet
	lists   string
}

func (c *compiler) keyOf(v *vertex, at site) siteKey {
	var lists strings.Builder
	for _, cur := range at.cursors {
		lists.WriteRune(c.symbol(cur))
	}
	for _, r := range at.applied {
		lists.WriteRune(c.symbol(r))
	}
	for _, t := range at.opened {
		lists.WriteRune(c.symbol(t))
	}
	return siteKey{v, at.typ, at.scope, at.above, at.limits, at.field, at.private, at.counted, lists.String()}
}

// symbol gives each cursor, rule and type a rune of its own, so that a list of them can
// be a string in a key.
func (c *compiler) symbol(of any) rune {
	if _, known := c.symbols[of]; !known {
		c.symbols[of] = 0x10000 + rune(len(c.symbols)) // past the surrogates
	}
	return c.symbols[of]
}
