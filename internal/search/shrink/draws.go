package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// deleteDraws deletes runs of the draws of a Func, as a loop in it makes them,
// with the draw that may have counted them. The later draws move up by name, or
// else take the names of the deleted ones.
func (s *Shrinker) deleteDraws(i int) {
	draws := s.best.At(i).Kids
	if len(draws) < 3 || draws[0].Step.Kind != choice.Param {
		return
	}
	// The first draw is often the count.
	sweep(func() int { return len(s.best.At(i).Kids) - 1 }, func(lo, hi int) bool { return s.deleteDrawRun(i, lo+1, hi+1) })
	for width := 2; width <= 4; width++ {
		for hi := len(s.best.At(i).Kids); hi >= width; hi-- {
			s.deleteDrawRun(i, hi-width, hi)
		}
	}
}

// deleteAnyDraws tries each run of a Func's draws, also with the draw before it
// reset, which may have asked for them. A Func that recurs on a single Source
// leaves no trace of where its parts begin and end.
func (s *Shrinker) deleteAnyDraws(i int) {
	draws := s.best.At(i).Kids
	isRepeated := func(n *recipe.Node) bool { return n.Step.Kind == choice.Param && n.Step.Index > 0 }
	if len(draws) > 4*shortList || !slices.ContainsFunc(draws, isRepeated) {
		return
	}
	for width := len(draws) - 1; width > 0; width-- {
		for lo := 0; lo+width <= len(s.best.At(i).Kids); lo++ {
			t := s.best
			if !s.try(t.edit().cut(i, lo, lo+width).smaller()) && lo > 0 && !t.Sites[t.Kids(i)[lo-1]].Simplest {
				s.try(t.edit().clear(t.Kids(i)[lo-1]).cut(i, lo, lo+width).smaller())
			}
		}
	}
}

func (s *Shrinker) deleteDrawRun(i, lo, hi int) bool {
	t := s.best
	draws := t.At(i).Kids
	if hi > len(draws) {
		return false
	}
	turns := 0 // of the loop: how often the run's first name comes up in it
	for _, draw := range draws[lo:hi] {
		if draw.Step.Name == draws[lo].Step.Name {
			turns++
		}
	}
	if s.try(t.edit().cut(i, lo, hi).smaller()) {
		return true
	}
	for _, count := range t.Kids(i)[:min(lo, 3)] {
		if n := t.Sites[count]; !n.IsInteger() || n.Value().Bits > uint64(len(draws)) {
			continue
		}
		if s.try(t.edit().subtract(count, turns).cut(i, lo, hi).smaller()) ||
			s.try(t.edit().subtract(count, hi-lo).moveUp(i, lo, hi).smaller()) {
			return true
		}
		// The other draws may be indices of the ones that are counted.
		index, length := lo-t.Sites[count].Slot-1, int(t.Sites[count].Value().Bits)
		if hi-lo == 1 && s.renumber(t, i, lo, max(index, 1), length, func(j int) bool { return t.Sites[j].Parent == i }) {
			return true
		}
	}
	return false
}

// moveUp deletes draws of site i, and renames the later ones to close the gap.
func (d *draft) moveUp(i, lo, hi int) *draft {
	n := d.Node(i)
	n.Kids = renamed(slices.Delete(n.Kids, lo, hi), d.Base.Sites[i].Kids)
	return d
}

// renamed returns copies of nodes that have the steps of like, in order.
func renamed(nodes, like []*recipe.Node) []*recipe.Node {
	copies := make([]*recipe.Node, min(len(nodes), len(like)))
	for k := range copies {
		copies[k] = &recipe.Node{Step: like[k].Step, Choices: nodes[k].Choices, Kids: nodes[k].Kids}
	}
	return copies
}
