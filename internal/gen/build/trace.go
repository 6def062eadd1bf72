package build

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// A trace records a build as a tree. Shrinking records every candidate, so nodes
// and their first choices are cut from slabs.
type trace struct {
	tree *recipe.Node
	open []*recipe.Node
	// sharedUses lists the shared values that accepted attempts have used.
	sharedUses []int
	// views is nil unless the build is inspected.
	views map[*recipe.Node]*View

	nodes   []recipe.Node
	choices []recipe.Choice
	slab    int
}

func newTrace(inspect bool) *trace {
	t := &trace{tree: &recipe.Node{}, slab: 8}
	t.open = append(make([]*recipe.Node, 0, 16), t.tree)
	if inspect {
		t.views = map[*recipe.Node]*View{}
	}
	return t
}

func (t *trace) top() *recipe.Node { return t.open[len(t.open)-1] }

func (t *trace) enter(step choice.Step, shape string) {
	if len(t.nodes) == 0 {
		t.slab = min(2*t.slab, 256)
		t.nodes, t.choices = make([]recipe.Node, t.slab), make([]recipe.Choice, t.slab)
	}
	n := &t.nodes[0]
	n.Step, n.Shape, n.Choices = step, shape, t.choices[:0:1]
	t.nodes, t.choices = t.nodes[1:], t.choices[1:]
	if step.Kind != choice.Shared {
		parent := t.top()
		parent.Kids = append(parent.Kids, n)
	}
	t.open = append(t.open, n)
}

func (t *trace) leave() { t.open = t.open[:len(t.open)-1] }

func (t *trace) choose(v choice.Value, d *choice.Domain) {
	n := t.top()
	n.Choices = append(n.Choices, recipe.Choice{Value: v, Domain: d})
}

// expect makes room for the kids of the current node. A nil trace ignores this
// and the calls below.
func (t *trace) expect(kids int) {
	if t != nil {
		t.top().Kids = slices.Grow(t.top().Kids, kids)
	}
}

// settle records the length that the current collection came to have.
func (t *trace) settle(count int) {
	if t != nil {
		choices := t.top().Choices
		choices[len(choices)-1].Value = choice.LengthValue(count)
	}
}

// dropKid forgets the part that was just left.
func (t *trace) dropKid(since mark) {
	if t != nil {
		n := t.top()
		n.Kids, t.sharedUses = n.Kids[:len(n.Kids)-1], t.sharedUses[:since.sharedUses]
	}
}

// A mark is how much the current node held before an attempt.
type mark struct{ choices, kids, sharedUses int }

func (t *trace) mark() mark {
	if t == nil {
		return mark{}
	}
	return mark{len(t.top().Choices), len(t.top().Kids), len(t.sharedUses)}
}

func (t *trace) rewind(m mark) {
	if t != nil {
		n := t.top()
		n.Choices, n.Kids, t.sharedUses = n.Choices[:m.choices], n.Kids[:m.kids], t.sharedUses[:m.sharedUses]
	}
}

// finish returns the tree, with the shared values that it uses.
func (t *trace) finish(shared []sharedValue) *recipe.Node {
	for i, value := range shared {
		if slices.Contains(t.sharedUses, i) {
			t.tree.Kids = append(t.tree.Kids, value.node)
		}
	}
	return t.tree
}
