package shrink

import (
	"maps"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
)

// A draw's domain can depend on earlier draws, so an edit can disturb parts that it
// did not touch. No pass knows the generator, but a comparison of the edited tree
// with the tree that was built from it shows two kinds of disturbance:
//
//   - A collection or a loop has become shorter, since its size was computed from a
//     number that the edit lowered. The build drops the last elements, but the
//     failure may need those. See dropOthers.
//   - The range of a later choice has moved. Often it is an index into a list that
//     has lost or gained an item, and now points at another item. See renumber.

type repairEffort bool

const (
	likelyRepairs repairEffort = false // at most one of each kind
	allRepairs    repairEffort = true
)

// repairs returns drafts of an edited tree that may undo what its build has disturbed.
func repairs(edited, built *recipe.Recipe, effort repairEffort) []*edit.Draft {
	a := alignment{Tree: edit.Index(edited)}
	a.built = make([]*recipe.Node, len(a.Sites))
	a.align(0, built.Tree)
	return append(a.dropOthers(effort), a.renumber(effort)...)
}

// alignment pairs each site of an edited tree with the node that was built from it.
type alignment struct {
	*edit.Tree
	built []*recipe.Node // nil for a site that the build did not use
}

func (a *alignment) align(i int, built *recipe.Node) {
	a.built[i] = built
	unused := built.Kids
	for _, kid := range a.Kids(i) {
		n := a.Sites[kid]
		switch {
		case len(unused) > 0 && isBuiltFrom(unused[0], n):
			a.align(kid, unused[0])
			unused = unused[1:]
		case len(unused) == 0 && len(built.Kids) > 0 && n.Step.Kind == choice.Elem && !isOperations(a.Sites[i]):
			a.align(kid, built.Kids[len(built.Kids)-1]) // it was dropped, but would have fared like the others
		}
	}
}

func isBuiltFrom(built *recipe.Node, n edit.Site) bool {
	if isOperations(n) && n.Value().Kind == choice.Variant {
		return built.Choices[0].Value == n.Value() // if not, its action has skipped and left no node
	}
	return built.Step.Kind == n.Step.Kind && built.Step.Name == n.Step.Name
}

// isOperations reports whether n holds the steps of a stateful test, or one such step.
func isOperations(n edit.Site) bool { return n.Domain() != nil && n.Domain().Operations }

// renumber keeps choices at their distance from a bound that has moved.
//
// Say a deleted step had added an item to a list. The items before it keep their
// index, and those after it keep their distance from the end. Which item it was is
// not known, since items may differ from run to run. The build has tried the guess
// that it was the last. This tries the first, and with more effort each one between.
func (a *alignment) renumber(effort repairEffort) (drafts []*edit.Draft) {
	moved, indices := map[int]choice.Value{}, map[uint64]bool{}
	for i, n := range a.Sites {
		if a.built[i] == nil {
			continue
		}
		if v, ok := followBound(n.Last(), edit.Site{Node: a.built[i]}.Last()); ok {
			moved[i], indices[indexOf(n.Last())] = v, true
		}
	}
	for k, least := range slices.Sorted(maps.Keys(indices)) {
		if k > 0 && effort == likelyRepairs || k == few {
			break
		}
		d := a.Edit()
		for i, v := range moved {
			if indexOf(a.Sites[i].Last()) >= least {
				d.Force(i, v)
			}
		}
		drafts = append(drafts, d)
	}
	return drafts
}

// followBound returns the value of now's domain that is as far from the bound that
// has moved as was is in its own. It reports false if that is now's value already.
func followBound(was, now recipe.Choice) (v choice.Value, ok bool) {
	from, to := was.Domain, now.Domain
	if from == nil || to == nil || from == to || from.Kind != to.Kind || from.Operations {
		return v, false
	}
	switch {
	case to.Kind == choice.Variant:
		k := int(was.Value.Bits) + len(to.Variants) - len(from.Variants)
		if len(to.Variants) == len(from.Variants) || k < 0 || k >= len(to.Variants) {
			return v, false
		}
		v = to.Variant(k)
	case !to.Kind.Integer() || to.Options != nil || from.Max == to.Max:
		return v, false
	default:
		v = plus(was.Value, to.Max-from.Max)
	}
	return v, v != now.Value && to.Allows(v)
}

func indexOf(c recipe.Choice) uint64 { return c.Value.Bits }

// dropOthers shortens by hand what the build has shortened, and chooses the elements
// to drop: simplest ones, which the failure is unlikely to need, or else the first ones,
// and with more effort each stretch in turn. All collections lose the same positions, as the rows of a
// matrix or parallel lists must.
func (a *alignment) dropOthers(effort repairEffort) (drafts []*edit.Draft) {
	var shortened []int
	for i := range a.Sites {
		if a.lost(i) > 0 {
			shortened = append(shortened, i)
		}
	}
	if shortened == nil {
		return nil
	}
	first := shortened[0]
	length, lost := a.parts(first), a.lost(first)
	shortened = slices.DeleteFunc(shortened, func(i int) bool { return a.parts(i) != length || a.lost(i) != lost })

	needed, turn := make([]bool, length), turnOf(a.Sites[first])
	for _, i := range shortened {
		for k, kid := range a.Kids(i) {
			// Where a filter forbids the simplest value, cleared elements are still equal.
			isFiller := a.Sites[kid].Simplest || k >= turn && compareChoices(a.Sites[i].Kids[k-turn], a.Sites[kid].Node) == 0
			position := k / a.Sites[i].Stride()
			needed[position] = needed[position] || !isFiller
		}
	}
	if positions := unneeded(needed, lost, turn); positions != nil {
		drafts = append(drafts, a.without(shortened, positions))
	} else if start := firstInLoop(a.Sites[first]); start+lost < length {
		drafts = append(drafts, a.without(shortened, group{{start, start + lost}}))
	}
	for lo := 0; effort == allRepairs && length <= longList && lo+lost < length; lo++ {
		drafts = append(drafts, a.without(shortened, group{{lo, lo + lost}}))
	}
	return drafts
}

// parts returns the number of elements, entries or draws at site i.
func (a *alignment) parts(i int) int { return len(a.Sites[i].Kids) / a.Sites[i].Stride() }

// lost returns how many of its elements, entries or draws site i has lost to a bound.
func (a *alignment) lost(i int) int {
	n, built := a.Sites[i], edit.Site{Node: a.built[i]}
	switch {
	case built.Node == nil || len(built.Kids) == 0:
		return 0
	case n.Len() > 0 && built.Len() > 0 && uint64(built.Len()) == built.Domain().Max:
		return n.Len() - built.Len()
	case hasDraws(n) && hasDraws(built) && len(built.Kids) > 1:
		return len(n.Kids) - len(built.Kids)
	}
	return 0
}

// turnOf returns how many draws one turn of a loop makes, and 1 for a collection.
func turnOf(n edit.Site) int {
	repeated := 0
	for _, kid := range n.Kids {
		if kid.Step.Kind == choice.Param && kid.Step.Index == 1 {
			repeated++
		}
	}
	return max(repeated, 1)
}

// firstInLoop returns the position of the first draw whose name is repeated, and 0 if
// there is none.
func firstInLoop(n edit.Site) int {
	second := slices.IndexFunc(n.Kids, func(kid *recipe.Node) bool { return kid.Step.Kind == choice.Param && kid.Step.Index == 1 })
	return max(second-turnOf(n), 0)
}

// unneeded returns the last stretches of a width that hold nothing needed, and that
// add up to count. It returns nil if there are too few.
func unneeded(needed []bool, count, width int) (stretches group) {
	for hi := len(needed); hi >= width && count > 0; hi-- {
		if !slices.Contains(needed[hi-width:hi], true) {
			stretches, count = append(stretches, [2]int{hi - width, hi}), count-width
			hi -= width - 1
		}
	}
	if count != 0 {
		return nil
	}
	return stretches
}

// without deletes the same stretches from several collections. Draws that move up
// take the names of their new places, for a loop that numbers its draws.
func (a *alignment) without(sites []int, stretches group) *edit.Draft {
	d := a.Edit()
	for _, i := range sites {
		for _, s := range stretches {
			d.Cut(i, s[0], s[1])
		}
	}
	d.Finish()
	for _, i := range sites {
		if n := d.Node(i); hasDraws(a.Sites[i]) {
			n.Kids = renamed(n.Kids, a.built[i].Kids)
		}
	}
	return d
}

func hasDraws(n edit.Site) bool { return len(n.Kids) > 0 && n.Kids[0].Step.Kind == choice.Param }

// renamed returns copies of nodes that have the steps of like, in order.
func renamed(nodes, like []*recipe.Node) []*recipe.Node {
	copies := make([]*recipe.Node, min(len(nodes), len(like)))
	for k := range copies {
		copies[k] = &recipe.Node{Step: like[k].Step, Choices: nodes[k].Choices, Kids: nodes[k].Kids}
	}
	return copies
}
