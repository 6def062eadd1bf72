package runner

import (
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// These stand in for an explanation where the body cannot be run for one. Each
// marks a full tree that nothing else holds.

// markUnsimple marks the choices that are not the simplest. In a shrunk case they
// matter, or shrinking would have removed them.
func markUnsimple(full *recipe.Node) {
	for i, c := range full.Choices {
		full.Choices[i].Matters = c.Value != c.Domain.Simplest()
	}
	for _, kid := range full.Kids {
		markUnsimple(kid)
	}
}

// markPins marks what a parsed recipe says about its case. A pinned one must spell
// every value that is not zero, so there a simplest value says nothing, and a zero
// says that it matters.
func markPins(full, given *recipe.Recipe) {
	if given.Pinned {
		markUnsimple(full.Tree)
	}
	var walk func(node, pins *recipe.Node)
	walk = func(node, pins *recipe.Node) {
		if last := len(node.Choices) - 1; last >= 0 && len(pins.Choices) > 0 && len(pins.Kids) == 0 {
			c := &node.Choices[last]
			c.Matters = c.Matters || !given.Pinned || c.Domain.Silent(c.Value)
		}
		byStep := make(map[choice.Step]*recipe.Node, len(pins.Kids))
		for _, kid := range pins.Kids {
			byStep[kid.Step] = kid
		}
		for _, kid := range node.Kids {
			if below := byStep[kid.Step]; below != nil {
				walk(kid, below)
			}
		}
	}
	walk(full.Tree, given.Tree)
}
