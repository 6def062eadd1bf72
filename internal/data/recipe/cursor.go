package recipe

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
)

// fewKids is how many kids are faster to scan than to index.
const fewKids = 16

// A cursor hands out the choices and the kids of one node, and knows which are
// left. The zero cursor has none.
type cursor struct {
	choices []Choice // those not yet given
	kids    []*Node
	next    int    // all kids before it are taken
	taken   []bool // made when a kid is taken out of order
	index   map[choice.Step]int
}

func cursorAt(n *Node) cursor {
	if n == nil {
		return cursor{}
	}
	return cursor{choices: n.Choices, kids: n.Kids}
}

func (c *cursor) pop() (Choice, bool) {
	if len(c.choices) == 0 {
		return Choice{}, false
	}
	first := c.choices[0]
	c.choices = c.choices[1:]
	return first, true
}

// leftover returns the first kid that is not taken, or nil.
func (c *cursor) leftover() *Node {
	if c.next == len(c.kids) {
		return nil
	}
	return c.kids[c.next]
}

// take returns the kid at a step, or nil. It gives each kid once.
func (c *cursor) take(step choice.Step) *Node {
	i := c.find(step)
	if i < c.next || c.taken != nil && c.taken[i] {
		return nil
	}
	if i == c.next {
		for c.next++; c.taken != nil && c.next < len(c.kids) && c.taken[c.next]; {
			c.next++
		}
		return c.kids[i]
	}
	if c.taken == nil {
		c.taken = make([]bool, len(c.kids))
	}
	c.taken[i] = true
	return c.kids[i]
}

// find returns the index of the kid at a step, or -1.
func (c *cursor) find(step choice.Step) int {
	switch first := c.leftover(); {
	case first == nil:
		return -1
	case first.Step == step:
		return c.next
	case len(c.kids) <= fewKids:
		return slices.IndexFunc(c.kids, func(kid *Node) bool { return kid.Step == step })
	case c.index == nil:
		c.index = make(map[choice.Step]int, len(c.kids))
		for i, kid := range c.kids {
			c.index[kid.Step] = i
		}
	}
	if i, ok := c.index[step]; ok {
		return i
	}
	return -1
}

// takePins is take for a parsed tree, where the elements of a field named Key or
// Value were read as a map's entries.
func (c *cursor) takePins(step choice.Step) *Node {
	node := c.take(step)
	kind, ambiguous := entryKind(step)
	if !ambiguous {
		return node
	}
	var elements []*Node
	for _, kid := range c.kids[c.next:] {
		if kid.Step.Kind == kind && c.take(kid.Step) != nil {
			element := *kid
			element.Step.Kind = choice.Elem
			elements = append(elements, &element)
		}
	}
	switch {
	case elements == nil:
		return node
	case node == nil:
		return &Node{Step: step, Kids: elements}
	default:
		return &Node{Step: step, Choices: node.Choices, Kids: append(elements, node.Kids...)}
	}
}

// extent returns the length that the kids imply.
func (c *cursor) extent() (length int) {
	for _, kid := range c.kids {
		if isElement(kid.Step) {
			length = max(length, kid.Step.Index+1)
		}
	}
	return length
}
