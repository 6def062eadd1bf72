package build

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/internal/gen/spec"
)

// A capturer turns a value back into the choices that give it. It walks the plan as a
// builder does, but each node reads its slot and adds choices to the tree.
type capturer struct {
	root  reflect.Type
	tree  *recipe.Node
	node  *recipe.Node
	steps []choice.Step
	// nesting and nodes stop a value that points into itself.
	nesting, nodes int
}

// Capture returns the full tree that gives v.
func (p *Plan) Capture(v reflect.Value) (*recipe.Recipe, error) {
	if p.err != nil {
		return nil, p.err
	}
	c := &capturer{root: p.root.Type, tree: &recipe.Node{}}
	c.node = c.tree
	if err := c.visit(choice.Step{}, p.root, p.root.Hold(v)); err != nil {
		return nil, err
	}
	// Replaying applies the limits of a build, and gives the tree its usual form.
	_, full, err := p.Replay(&recipe.Recipe{Pinned: true, Tree: c.tree})
	if rejected := (*rejectedPin)(nil); errors.As(err, &rejected) {
		c.steps = rejected.steps
		return nil, c.errorf("%w; change the value or the rule", rejected.cause)
	}
	return full, err
}

func (c *capturer) errorf(format string, args ...any) error {
	return fmt.Errorf("compose: cannot capture %s: %w", displayPath(c.root, c.steps), fmt.Errorf(format, args...))
}

// visit captures a part as a kid of the current node.
func (c *capturer) visit(step choice.Step, p *Part, src memory.Slot) error {
	kid := &recipe.Node{Step: step}
	c.node.Kids = append(c.node.Kids, kid)
	return c.into(kid, p, src)
}

// into captures a part into n, which the caller places in the tree.
func (c *capturer) into(n *recipe.Node, p *Part, src memory.Slot) error {
	if c.nodes++; c.nodes > maxNodes {
		return c.errorf("the value passes the limit of %d nodes", maxNodes)
	}
	parent := c.node
	c.node, c.steps = n, append(c.steps, n.Step)
	err := p.capture(c, src)
	c.node, c.steps = parent, c.steps[:len(c.steps)-1]
	return err
}

// choose records a choice, if a recipe may hold it.
func (c *capturer) choose(d *choice.Domain, v choice.Value) error {
	if !d.Admits(v) {
		return c.errorf("it is %s, but the generator gives %s; change the value or the rule", spec.DescribeValue(v), spec.DescribeDomain(d.Widest()))
	}
	c.node.Choices = append(c.node.Choices, recipe.Choice{Value: v, Domain: d})
	return nil
}

// tentatively runs capture, and forgets what it recorded if it fails.
func (c *capturer) tentatively(capture func() error) error {
	choices, kids, shared := len(c.node.Choices), len(c.node.Kids), len(c.tree.Kids)
	err := capture()
	if err != nil {
		c.node.Choices, c.node.Kids, c.tree.Kids = c.node.Choices[:choices], c.node.Kids[:kids], c.tree.Kids[:shared]
	}
	return err
}

// compareNodes orders captured trees by their choices alone.
func compareNodes(a, b *recipe.Node) int {
	if order := slices.CompareFunc(a.Choices, b.Choices, compareChoices); order != 0 {
		return order
	}
	return slices.CompareFunc(a.Kids, b.Kids, compareNodes)
}

func compareChoices(a, b recipe.Choice) int {
	x, y := a.Value, b.Value
	return cmp.Or(cmp.Compare(x.Kind, y.Kind), cmp.Compare(x.Bits, y.Bits), cmp.Compare(x.Text, y.Text))
}

// captureLength records the length of a slice or a map.
func (c *capturer) captureLength(d *choice.Domain, isNil bool, count int) error {
	if isNil {
		return c.choose(d, choice.Value{})
	}
	return c.choose(d, choice.LengthValue(count))
}
