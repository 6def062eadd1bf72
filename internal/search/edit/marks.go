package edit

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// MarkNonSimplest returns a copy of a full tree in which exactly the choices that
// are not the simplest are marked as mattering. It tells a report what to list where
// the body cannot be run for an explanation: in a shrunk case those choices matter,
// or shrinking would have removed them. The copy shares no node with r.
func MarkNonSimplest(r *recipe.Recipe) *recipe.Recipe {
	marked := markCopy(r, func(c recipe.Choice) bool { return !IsSimplest(c) })
	unmarkImplied(marked.Tree)
	return marked
}

// unmarkImplied takes the mark off each length whose last element has one, since the
// line for that element says how many there must be. It reports whether any mark is left.
func unmarkImplied(n *recipe.Node) (left bool) {
	lastHasMark := false
	for i, kid := range n.Kids {
		hasMark := unmarkImplied(kid)
		lastHasMark = hasMark || lastHasMark && i > 0 && kid.Step.Kind == choice.MapValue
		left = left || hasMark
	}
	for i, c := range n.Choices {
		n.Choices[i].Matters = c.Matters && (c.Value.Kind != choice.Length || !lastHasMark)
		left = left || c.Matters
	}
	return left
}

// MarkAll returns a copy of a full tree in which every choice is marked, so that its
// text spells out even the zeros. That is how to save a case which is not explained:
// any zero may be the cause, and a later rule that forbids it must make the case
// stale, where silence would let it pass as another case.
func MarkAll(r *recipe.Recipe) *recipe.Recipe {
	return markCopy(r, func(recipe.Choice) bool { return true })
}

// markCopy returns a deep copy of a full tree, with the marks that matters gives.
func markCopy(r *recipe.Recipe, matters func(recipe.Choice) bool) *recipe.Recipe {
	marked := *r
	marked.Tree = mark(r.Tree, matters)
	return &marked
}

func mark(n *recipe.Node, matters func(recipe.Choice) bool) *recipe.Node {
	marked := *n
	marked.Choices, marked.Kids = slices.Clone(n.Choices), slices.Clone(n.Kids)
	for i, c := range n.Choices {
		marked.Choices[i].Matters = matters(c)
	}
	for i, kid := range n.Kids {
		marked.Kids[i] = mark(kid, matters)
	}
	return &marked
}
