package runner

import (
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
)

// markPins returns a copy of a full tree, marked with what the recipe that gave it says
// about its case. That stands in for an explanation, which would need more runs.
//
// A pinned recipe must spell every value that is not zero. So there a simplest value
// says nothing, and a zero says that it matters.
func markPins(full, given *recipe.Recipe) *recipe.Recipe {
	marked := edit.MarkNonSimplest(full)
	var walk func(node, pins *recipe.Node)
	walk = func(node, pins *recipe.Node) {
		for i := range node.Choices {
			c := &node.Choices[i]
			c.Matters = c.Matters && given.Pinned
			if i == len(node.Choices)-1 && len(pins.Choices) > 0 && len(pins.Kids) == 0 {
				c.Matters = c.Matters || !given.Pinned || c.Domain.Silent(c.Value)
			}
		}
		byStep := make(map[choice.Step]*recipe.Node, len(pins.Kids))
		for _, kid := range pins.Kids {
			byStep[kid.Step] = kid
		}
		for _, kid := range node.Kids {
			if below := byStep[kid.Step]; below != nil {
				walk(kid, below)
			} else {
				walk(kid, new(recipe.Node))
			}
		}
	}
	walk(marked.Tree, given.Tree)
	return marked
}
