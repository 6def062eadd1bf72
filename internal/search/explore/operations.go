package explore

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
)

const (
	// maxKinds is the most values of a field that may be the kind of an operation.
	maxKinds = 32
	// longShare is that of the fresh cases which must be long, where there are operations.
	longShare = 0.7
)

// wantsLong reports whether the next fresh case should be a long one. The first cases are
// as they come, so that short lists are tried, and a long run meets enough long ones anyway.
// So are those of a body that gives feedback: labels measure the generator, and long cases
// are the least likely to be valid.
func (s *Source) wantsLong() bool {
	return s.hasOperations && 2*warmUp <= s.cases && s.cases < openingCases && !s.learning() && s.rng.Fraction() < longShare
}

// listsOperations reports whether an outermost slice of a tree looks like the steps of a
// stateful test: each element, or one of its fields, is one of a few kinds. The
// distribution cannot make such a list long, since only a rule for the field tells it from
// a list of data, and that rule must not change the list's length.
func listsOperations(n *recipe.Node) bool {
	last := edit.Site{Node: n}.Last()
	if last.Value.Kind != choice.Length {
		return slices.ContainsFunc(n.Kids, listsOperations)
	}
	d := last.Domain
	if len(n.Kids) == 0 || n.Kids[0].Step.Kind != choice.Elem || d.Operations || d.Fixture || d.Cyclic {
		return false
	}
	return isKind(n.Kids[0]) || slices.ContainsFunc(n.Kids[0].Kids, isKind)
}

func isKind(n *recipe.Node) bool {
	return slices.ContainsFunc(n.Choices, func(c recipe.Choice) bool {
		kind, count := c.Value.Kind, countValues(c.Domain)
		return (kind.Integer() || kind == choice.Text || kind == choice.Variant) && 1 < count && count <= maxKinds
	})
}
