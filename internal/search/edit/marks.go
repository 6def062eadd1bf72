package edit

import (
	"slices"

	"github.com/compono-go/compono/internal/data/recipe"
)

// MarkNonSimplest returns a copy of a full tree in which exactly the choices that
// are not the simplest are marked as mattering. It stands in for an explanation
// where the body cannot be run for one: in a shrunk case those choices matter, or
// shrinking would have removed them. The copy shares no node with r.
func MarkNonSimplest(r *recipe.Recipe) *recipe.Recipe {
	marked := *r
	marked.Tree = markNonSimplest(r.Tree)
	return &marked
}

func markNonSimplest(n *recipe.Node) *recipe.Node {
	marked := *n
	marked.Choices, marked.Kids = slices.Clone(n.Choices), slices.Clone(n.Kids)
	for i, c := range n.Choices {
		marked.Choices[i].Matters = !IsSimplest(c)
	}
	for i, kid := range n.Kids {
		marked.Kids[i] = markNonSimplest(kid)
	}
	return &marked
}
