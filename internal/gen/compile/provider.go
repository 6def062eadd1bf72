package compile

import (
	"slices"

	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/spec"
)

// public returns what a provider is told about the site.
func (at site) public() spec.Site {
	s := spec.Site{Type: at.typ, Owner: at.field.owner, Filled: at.scope.filled}
	if s.Owner != nil {
		s.Field = s.Owner.Field(at.field.index)
	}
	return s
}

// ask returns a provider's advice as a candidate, if it gives any. Its advice on each
// type counts as a rule of its own. So while its advice on one type is being applied, it
// is still asked about the types of that one's inputs.
func (c *compiler) ask(provider ranked, at *site) (k candidate, ok bool) {
	id := identity{typ: at.typ, rule: provider.Clause}
	if slices.Contains(at.applied, c.advised[id]) {
		return k, false
	}
	advice := provider.Advise(at.public())
	at.limits.notNil = at.limits.notNil || advice.NotNil
	switch k.fill, k.ignore = advice.Spec, advice.Ignore; {
	case advice.Err != nil:
		k.fill = &spec.Invalid{Typed: spec.Typed{T: at.typ}, Mistake: advice.Err.Error()}
	case advice.Tidy != nil:
		k.fill = &spec.Tidy{Typed: spec.Typed{T: at.typ}, Tidy: advice.Tidy}
	case k.fill == nil && !k.ignore:
		return k, false
	}
	if c.advised[id] == nil {
		own := *provider.Clause
		c.advised[id] = &own
	}
	k.ranked = ranked{c.advised[id], provider.rank}
	return k, true
}

func (c *compiler) described(at site, s *spec.Labelled) build.Node {
	return &build.Labelled{Node: c.node(at, s.Spec), About: s.About}
}
