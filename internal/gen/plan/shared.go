package plan

import (
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/seed"
)

type sharedSpec struct {
	typed
	inner Spec
	key   string
}

// Shared returns the generator whose value is made once for each root value.
func (g *Gen[T]) Shared(key string) *Gen[T] {
	if key == "" {
		return g.derive(&invalid{typed{g.Type()}, "Shared has an empty key; name the value"})
	}
	return g.derive(&sharedSpec{typed{g.Type()}, g.Spec(), key})
}

const sharedTypes = "the key %q is shared by a %s and a %s; give each type its own key"

func (s *sharedSpec) compile(c *compiler, at site) node {
	if other, known := c.shared[s.key]; known && other != s.typ {
		return c.fail(at, sharedTypes, s.key, other, s.typ)
	}
	c.shared[s.key] = s.typ
	c.block(at, "is shared; put the rule in the shared generator")
	// The value is the same wherever it is used, so nothing of this position's may shape it.
	own := site{typ: s.typ, scope: at.scope, above: at.above, spent: at.spent, path: at.path}
	return enforce(at, &sharedNode{c.newPart(s.typ, c.adapt(own, s.inner)), choice.Step{Kind: choice.Shared, Name: s.key}})
}

type sharedNode struct {
	*part
	step choice.Step
}

// A sharedValue is one that has been built, or is being built, for the current root.
type sharedValue struct {
	key   string
	typ   reflect.Type
	value slot
	// node and uses, the shared values inside this one, are kept only with a trace.
	node *recipe.Node
	uses []int
}

func (n *sharedNode) fill(b *builder, dst slot, _ seed.Seed) {
	i := slices.IndexFunc(b.shared, func(v sharedValue) bool { return v.key == n.step.Name })
	if i < 0 {
		i = n.build(b)
	}
	shared := &b.shared[i]
	if shared.value.isNil() {
		b.failf(nil, "the shared value %q contains itself; use another key inside it", shared.key)
	} else if shared.typ != n.typ {
		b.failf(nil, sharedTypes, shared.key, shared.typ, n.typ)
	}
	n.value(dst).Set(n.value(shared.value))
	if t := b.trace; t != nil {
		t.sharedUses = append(append(t.sharedUses, i), shared.uses...)
		if view := t.view(); view != nil {
			view.Shared = t.views[shared.node]
		}
	}
}

// build makes the value as if it stood beside the root, wherever it is first needed.
func (n *sharedNode) build(b *builder) int {
	i, value := len(b.shared), n.alloc()
	b.shared = append(b.shared, sharedValue{key: n.step.Name, typ: n.typ})
	at, nesting, wide, mood := b.at, b.nesting, b.wide, choice.BiasOf(b.root)
	b.at, b.nesting, b.wide = choice.Place{Bias: mood, OverBudget: at.OverBudget}, nesting[len(nesting):], false
	b.setRoom(mood.Budget() >> b.halvings)
	b.enter(n.step, n.shape)
	before := b.trace.mark()
	n.node.fill(b, value, b.root.ForkKey(n.step.Name))
	if t := b.trace; t != nil {
		t.keep(&n.layout, value)
		b.shared[i].node, b.shared[i].uses = t.top(), slices.Clone(t.sharedUses[before.sharedUses:])
	}
	b.leave()
	at.OverBudget = b.at.OverBudget
	b.at, b.nesting, b.wide, b.shared[i].value = at, nesting, wide, value
	return i
}

func (n *sharedNode) capture(c *capturer, src slot) error {
	captured := &recipe.Node{Step: n.step}
	if err := c.into(captured, n.part, src); err != nil {
		return err
	}
	i := slices.IndexFunc(c.tree.Kids, func(kid *recipe.Node) bool { return kid.Step == n.step })
	if i < 0 {
		c.tree.Kids = append(c.tree.Kids, captured)
	} else if compareNodes(c.tree.Kids[i], captured) != 0 {
		return c.errorf("it differs from the other values that share the key %q; make them equal", n.step.Name)
	}
	return nil
}

func (n *sharedNode) describe(d *describer) {
	d.say("shared as <" + n.step.Name + ">")
	n.node.describe(d)
}
