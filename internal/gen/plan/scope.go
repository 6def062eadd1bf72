package plan

import (
	"fmt"
	"reflect"
	"slices"
)

// A layer is a set of rules of equal standing.
type layer struct {
	rules []*rule
	// optional marks a Profile, whose rules may go unused.
	optional bool
}

// layersOf returns the layer of some rules, and then those of their profiles.
func layersOf(rules []Rule) []*layer {
	var layers []*layer
	for optional := false; len(rules) > 0; optional = true {
		l := &layer{optional: optional}
		var weaker []Rule
		for _, group := range rules {
			if group.rules == nil {
				group = one(&rule{name: "Rule{}", mistake: "it is the zero Rule; make rules with Type, At and the like"})
			}
			for _, r := range group.rules {
				if r.kind == groups {
					weaker = append(weaker, r.members...)
				} else if !slices.Contains(l.rules, r) {
					l.rules = append(l.rules, r)
				}
			}
		}
		layers, rules = append(layers, l), weaker
	}
	return layers
}

// A scope is the layers in force, strongest first. Scopes are interned, so that
// a recursive type meets one that it has met before.
type scope struct {
	layers []*layer
	rules  []ranked
	filled bool
	// collections is nil without a CollectionSize.
	collections *bounds
}

// ranked is a rule with the place of its layer in a scope.
type ranked struct {
	*rule
	rank int
}

// maxScopes bounds the cost of compiling, since a type is compiled once in each scope.
const maxScopes = 2000

// push returns the scope in which layers come after the first above of outer's.
func (c *compiler) push(outer *scope, above int, layers []*layer) *scope {
	var merged []*layer
	for _, l := range slices.Concat(outer.layers[:above], layers, outer.layers[above:]) {
		if !slices.Contains(merged, l) {
			merged = append(merged, l)
		}
	}
	for _, known := range c.scopes {
		if slices.Equal(known.layers, merged) {
			return known
		}
	}
	if len(c.scopes) >= maxScopes {
		c.mistake(fmt.Sprintf("the rules of nested generators combine in more than %d ways; give them to the outermost Of instead", maxScopes))
		return outer
	}
	s := &scope{layers: merged}
	for rank, l := range merged {
		c.meet(l)
		for _, r := range l.rules {
			s.add(r, rank)
		}
	}
	c.scopes = append(c.scopes, s)
	return s
}

func (s *scope) add(r *rule, rank int) {
	switch {
	case r.mistake != "", slices.ContainsFunc(s.rules, func(stronger ranked) bool { return stronger.rule == r }):
	case r.kind == tames:
		s.filled = true
	case r.kind != sizesAll:
		s.rules = append(s.rules, ranked{r, rank})
	case s.collections == nil:
		s.collections = &r.length
	}
}

func (s *scope) rank(r *rule) int {
	return s.rules[slices.IndexFunc(s.rules, func(known ranked) bool { return known.rule == r })].rank
}

// meet reports the mistakes that a layer has wherever it is used, once.
func (c *compiler) meet(l *layer) {
	if slices.Contains(c.layers, l) {
		return
	}
	c.layers = append(c.layers, l)
	for i, r := range l.rules {
		if r.mistake != "" {
			c.mistake(r.name + ": " + r.mistake)
		}
		for _, earlier := range l.rules[:i] {
			if samePlace(earlier, r) {
				c.conflict(earlier, r)
			}
		}
	}
}

func samePlace(a, b *rule) bool {
	switch {
	case a.mistake != "" || b.mistake != "" || a.fallback || b.fallback:
		return false
	case a.kind == sizesAll:
		return b.kind == sizesAll
	default:
		return a.typ != nil && a.typ == b.typ && a.reach == b.reach && slices.Equal(a.path, b.path) && clash(a.kind, b.kind)
	}
}

// clash reports whether two rules for one place contradict or repeat each other.
// Len and NotNil narrow whatever fills the place.
func clash(a, b ruleKind) bool {
	if a == skips || b == skips {
		return a != opens && b != opens
	}
	return a == b && (a == fills || a == sizes)
}

func (c *compiler) conflict(a, b *rule) {
	c.used[a], c.used[b] = true, true
	c.mistake(fmt.Sprintf("%s and %s are two rules for one place in one layer; remove one, or move the winner into With", a.name, b.name))
}

// ofSpec fills a type by the rules in force, to which it adds its own.
type ofSpec struct {
	typed
	layers []*layer
}

// Of returns the spec of a type and its rules.
func Of(t reflect.Type, rules ...Rule) Spec { return &ofSpec{typed{t}, layersOf(rules)} }

// Default returns the spec of whatever the rules in force give for a type.
func Default(t reflect.Type) Spec { return Of(t) }

func (s *ofSpec) compile(c *compiler, at site) node {
	if len(s.layers) > 0 {
		at.scope = c.push(at.scope, at.above, s.layers)
	}
	at.above = 0
	return c.resolve(at)
}

// withSpec adds rules that win over those of the Of inside it.
type withSpec struct {
	typed
	inner  Spec
	layers []*layer
}

// With returns a copy of g in which these rules win.
func (g *Gen[T]) With(rules ...Rule) *Gen[T] {
	return g.derive(&withSpec{typed{g.Type()}, g.Spec(), layersOf(rules)})
}

func (s *withSpec) compile(c *compiler, at site) node {
	stronger := at.scope.layers[:at.above]
	at.scope = c.push(at.scope, at.above, s.layers)
	for _, l := range s.layers {
		if !slices.Contains(stronger, l) {
			at.above = min(at.above+1, len(at.scope.layers))
		}
	}
	return c.override(at, s.inner, s.layers)
}
