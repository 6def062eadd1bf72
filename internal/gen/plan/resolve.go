package plan

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

// A candidate is a rule that has something to say about a position.
type candidate struct {
	ranked
	spec Spec
	// ignore is a provider's Advice.Ignore.
	ignore bool
}

func (k candidate) narrows() bool { return k.kind == sizes || k.kind == forbidsNil }

// precedence orders candidates, strongest first: by reach, then by layer.
func precedence(a, b candidate) int {
	return cmp.Or(
		cmp.Compare(b.reach, a.reach),
		cmp.Compare(len(b.path), len(a.path)),
		cmp.Compare(wildcards(a.path), wildcards(b.path)),
		compareBools(a.fallback, b.fallback),
		cmp.Compare(a.rank, b.rank),
	)
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	default:
		return -1
	}
}

func wildcards(path []pathStep) (count int) {
	for _, step := range path {
		if step.Index == anyIndex {
			count++
		}
	}
	return count
}

// resolve compiles a position by the strongest rule for it, or else by its type.
func (c *compiler) resolve(at site) node {
	at = at.activated()
	candidates := append(c.pathCandidates(at), c.otherCandidates(&at)...)
	return c.decide(at, candidates, c.expand)
}

// override compiles a position that has a generator of its own, which only a
// path rule of the given layers can replace.
func (c *compiler) override(at site, spec Spec, layers []*layer) node {
	at = at.activated()
	own := func(at site) node { return c.adapt(at, spec) }
	if leadsToOf(spec) {
		return own(at) // its own rules compete too
	}
	candidates := slices.DeleteFunc(c.pathCandidates(at), func(k candidate) bool {
		return !slices.Contains(layers, at.scope.layers[k.rank])
	})
	return c.decide(at, candidates, own)
}

// leadsToOf reports whether a spec leaves the choice of a rule to an Of.
func leadsToOf(spec Spec) bool {
	switch s := spec.(type) {
	case *withSpec:
		return leadsToOf(s.inner)
	case *filterSpec:
		return leadsToOf(s.inner)
	case *sharedSpec:
		return leadsToOf(s.inner)
	default:
		_, isOf := spec.(*ofSpec)
		return isOf
	}
}

func (c *compiler) pathCandidates(at site) []candidate {
	var found []candidate
	for _, cur := range at.cursors {
		if cur.arrived() && !slices.Contains(at.spent, cur.rule) {
			found = append(found, candidate{ranked: ranked{cur.rule, at.scope.rank(cur.rule)}, spec: cur.spec})
		}
	}
	return found
}

func (c *compiler) otherCandidates(at *site) []candidate {
	var found []candidate
	for _, r := range at.scope.rules {
		k := candidate{ranked: r, spec: r.spec}
		switch {
		case r.reach == byPath || r.kind == opens || slices.Contains(at.spent, r.rule):
			continue
		case r.kind == provides:
			var advised bool
			if k, advised = c.ask(r, at); !advised {
				continue
			}
		case r.match != nil:
			if !at.field.direct || !fitsBehindPointers(r.spec, at.typ) || !c.matches(r.rule, at.field.owner.Field(at.field.index)) {
				continue
			}
		case r.typ != at.typ:
			continue
		}
		found = append(found, k)
	}
	return found
}

// matches asks a When about a field.
func (c *compiler) matches(r *rule, f reflect.StructField) bool {
	defer func() {
		if value := recover(); value != nil {
			c.used[r] = true
			c.mistake(fmt.Sprintf("%s: its function panicked%s: %v; make it answer for any field", r.name, panicSite(), value))
		}
	}()
	return r.match(f)
}

// decide applies the strongest candidate that fills the position, narrowed by
// those at least as strong that only limit it.
func (c *compiler) decide(at site, candidates []candidate, otherwise func(site) node) node {
	slices.SortStableFunc(candidates, precedence)
	for i, k := range candidates {
		c.used[k.rule] = true
		for _, other := range candidates[:i] {
			switch {
			case precedence(other, k) != 0 || k.fallback:
			case clash(other.kind, k.kind):
				c.conflict(other.rule, k.rule)
			case precedence(candidates[0], k) == 0:
				c.checkLimit(at, other, k)
				c.checkLimit(at, k, other)
			}
		}
	}
	for i, k := range candidates {
		if k.narrows() {
			at = c.narrow(at.spend(k.rule), k.rule)
			continue
		}
		if i > 0 && precedence(candidates[0], k) < 0 && !at.limits.reachable(k) {
			continue // a stronger Len or NotNil wins
		}
		for _, weaker := range candidates[i+1:] {
			if weaker.narrows() {
				if at = at.spend(weaker.rule); precedence(weaker, k) == 0 {
					at = c.narrow(at, weaker.rule)
				}
			}
		}
		return c.apply(at, k)
	}
	return otherwise(at)
}

func (c *compiler) apply(at site, k candidate) node {
	if k.spec != nil && at.typ.Kind() == reflect.Pointer && !fits(k.spec, at.typ) && fitsBehindPointers(k.spec, at.typ) {
		return c.pointer(at) // the rule is met again at the pointee
	}
	c.replace(at, k.ranked)
	if k.spec == nil {
		return &zeroNode{layout: layoutOf(at.typ), reason: "by " + k.name, internal: k.ignore}
	}
	if !fits(k.spec, at.typ) {
		return c.fail(at, "%s gives %s, but the position holds %s; give it a generator of that type, with Map if need be", k.name, k.spec.Type(), at.typ)
	}
	at = at.spend(k.rule)
	at.above = 0
	if k.reach == ByType && !k.fallback {
		at.scope = c.tidied(at)
		c.noteRenewed(k.spec)
	}
	if !k.fallback {
		at.private, at.opened = false, nil // the user chose this generator, so it is a root
	}
	switch k.spec.(type) {
	case *scalarSpec, *valuesSpec:
		return named(k.name, c.adapt(at, k.spec))
	default:
		return named(k.name, c.memo(identity{rule: k.rule}, at, func(at site) node { return c.adapt(at, k.spec) }))
	}
}

// ruledNode is a node that Describe credits to a rule.
type ruledNode struct {
	node
	rule string
}

func named(rule string, n node) node { return &ruledNode{n, rule} }

func (n *ruledNode) describe(d *describer) {
	d.say("by " + n.rule)
	n.node.describe(d)
}
