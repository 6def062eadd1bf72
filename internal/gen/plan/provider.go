package plan

import (
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/seed"
)

// Site is a position that a provider may give advice on.
type Site struct {
	Type reflect.Type
	// Owner and Field are the nearest enclosing field, also for what it points to,
	// its elements and its map's values. Owner is nil if there is none.
	Owner reflect.Type
	Field reflect.StructField
	// Filled is set where fixture values are wanted.
	Filled bool
}

// Advice is a provider's answer. The zero Advice passes.
type Advice struct {
	Spec   Spec
	NotNil bool
	// Ignore leaves the position zero, and makes Capture overlook it. It is the
	// only advice that is taken on a private field.
	Ignore bool
	// Tidy sees the value once it is filled as it would have been anyway, and may
	// mend it, or reject it with an error.
	Tidy func(addressable reflect.Value) error
	// Err says that the position cannot be filled, and what rule to add.
	Err error
}

// Provide returns a rule that is asked about every position. It yields to a
// user's rule of the same reach, and may go unused.
func Provide(name string, reach Reach, advise func(Site) Advice) Rule {
	return one(&rule{kind: provides, reach: reach, name: name, advise: advise, fallback: true})
}

func (at site) public() Site {
	s := Site{Type: at.typ, Owner: at.field.owner, Filled: at.scope.filled}
	if s.Owner != nil {
		s.Field = s.Owner.Field(at.field.index)
	}
	return s
}

// ask returns a provider's advice as a candidate, if it gives any. Its advice on
// each type counts as a rule of its own, to be spent apart.
func (c *compiler) ask(provider ranked, at *site) (k candidate, ok bool) {
	id := identity{typ: at.typ, rule: provider.rule}
	if slices.Contains(at.spent, c.advised[id]) {
		return k, false
	}
	advice := provider.advise(at.public())
	at.limits.notNil = at.limits.notNil || advice.NotNil
	switch k.spec, k.ignore = advice.Spec, advice.Ignore; {
	case advice.Err != nil:
		k.spec = &invalid{typed{at.typ}, advice.Err.Error()}
	case advice.Tidy != nil:
		k.spec = &tidySpec{typed{at.typ}, advice.Tidy}
	case k.spec == nil && !k.ignore:
		return k, false
	}
	if c.advised[id] == nil {
		own := *provider.rule
		c.advised[id] = &own
	}
	k.ranked = ranked{c.advised[id], provider.rank}
	return k, true
}

// Rarely returns a [Variants] that seeds choose some variants of less often,
// because those have few values.
func Rarely(variants Spec, names ...string) Spec { return &rareSpec{variants, names} }

type rareSpec struct {
	Spec
	names []string
}

func (s *rareSpec) compile(c *compiler, at site) node {
	n := s.Spec.compile(c, at).(*interfaceNode)
	n.domain.Sampler = func(r *mix.Split, at *choice.Place) choice.Value {
		even, again := *n.domain, *at // copied late, once the cycles are known
		even.Sampler, again.Seed = nil, seed.Seed(r.Next())
		if v := even.Sample(at); !slices.Contains(s.names, v.Text) {
			return v
		}
		return even.Sample(&again)
	}
	return n
}

// Described returns a spec that Describe gives in the words of about.
func Described(spec Spec, about string) Spec { return &describedSpec{spec, about} }

type describedSpec struct {
	Spec
	about string
}

func (s *describedSpec) compile(c *compiler, at site) node {
	return &describedNode{s.Spec.compile(c, at), s.about}
}

type describedNode struct {
	node
	about string
}

func (n *describedNode) describe(d *describer) { d.say(n.about) }

type tidySpec struct {
	typed
	tidy func(reflect.Value) error
}

func (s *tidySpec) compile(c *compiler, at site) node {
	return &tidyNode{c.resolve(at), layoutOf(s.typ), s.tidy}
}

type tidyNode struct {
	node
	layout
	tidy func(reflect.Value) error
}

func (n *tidyNode) fill(b *builder, dst slot, s seed.Seed) { b.untilAccepted(n, dst, s) }

func (n *tidyNode) attempt(b *builder, dst slot, s seed.Seed) error {
	n.node.fill(b, dst, s)
	rejection := n.tidy(n.value(dst))
	if rejection != nil {
		n.value(dst).SetZero()
	}
	return rejection
}

func (n *tidyNode) capture(c *capturer, src slot) error {
	tidied := n.hold(n.value(src))
	if err := n.tidy(n.value(tidied)); err != nil {
		return c.errorf("%w", err)
	}
	if !n.sameBytes(src, tidied) {
		return c.errorf("%+v is not in the normal form of its type; use %+v", n.value(src), n.value(tidied))
	}
	return n.node.capture(c, src)
}
