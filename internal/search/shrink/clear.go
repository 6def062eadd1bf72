package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
)

// clear replaces a part by its simplest form. If the failure needs something in it,
// it clears runs of its fields, elements or draws, which costs less than a run each.
func (s *Shrinker) clear(i int) {
	if s.best.At(i).Simplest || s.try(s.best.Edit().Clear(i)) {
		return
	}
	if n := s.best.Sites[i]; len(n.Kids) > longList && n.Kids[0].Step.Kind == choice.Elem && !isOperations(n) {
		s.concentrate(i)
	}
	// deleteRuns makes better use of the runs in a collection that can be shorter.
	if n := s.best.At(i); len(n.Kids) > 4 && n.Stride() == 1 && !canShorten(n) {
		s.clearRuns(i)
	}
}

func (s *Shrinker) clearRuns(i int) {
	sweep(func() int { return len(s.best.At(i).Kids) }, func(lo, hi int) bool {
		hi = min(hi, len(s.best.At(i).Kids)) // a cleared draw may have ended its Func early
		if hi-lo <= 2 || s.clearKids(i, lo, hi) {
			return true // the walk comes to single ones anyway
		}
		if !allEqual(s.best.Sites[i].Kids[lo:hi]) {
			return false
		}
		s.descend(uint64(hi-lo), func(left uint64) outcome {
			return s.attempt(withKidsCleared(s.best, i, lo, hi-int(left)))
		})
		return true
	})
}

// clearKids reports whether the kids of site i from lo up to hi are now the simplest.
func (s *Shrinker) clearKids(i, lo, hi int) bool {
	d := withKidsCleared(s.best, i, lo, hi)
	return d.Touched() == 0 || s.try(d)
}

func withKidsCleared(t *edit.Tree, i, lo, hi int) *edit.Draft {
	d := t.Edit()
	for k, kid := range t.Kids(i) {
		if lo <= k && k < hi && !t.Sites[kid].Simplest {
			d.Node(i).Kids[k] = &recipe.Node{Step: t.Sites[kid].Step}
		}
	}
	return d
}

// concentrate is for a long list of which the failure needs much, such as a large
// sum. It turns the list into a few runs of equal elements, which the other passes
// edit in bulk. It sorts the list, and looks for the fewest copies of the greatest
// element that will do, first as it is and then with its numbers at their bounds.
func (s *Shrinker) concentrate(i int) {
	// Most failures need little of a list, and each try is cheaper once half is gone.
	for n := s.best.At(i).Len(); s.deleteRun(i, n/2, n) || s.deleteRun(i, 0, n/2); n = s.best.At(i).Len() {
		if s.best.At(i).Len() <= longList {
			return
		}
	}
	s.sort(i)
	for _, raise := range []bool{false, true} {
		t := s.best
		kids := slices.DeleteFunc(t.Kids(i), func(kid int) bool { return t.Sites[kid].Simplest })
		if len(kids) <= shortList {
			return
		}
		greatest := slices.MaxFunc(kids, func(a, b int) int { return compareNodes(t.Sites[a].Node, t.Sites[b].Node) })
		filler := t.Edit()
		for j := greatest; raise && j < t.Sites[greatest].End; j++ {
			if n := t.Sites[j]; n.IsNumber() && n.CanLower() {
				filler.Set(j, farthest(n))
			}
		}
		s.descend(uint64(len(kids)), func(copies uint64) outcome {
			d := withKidsCleared(t, i, 0, len(t.Sites[i].Kids))
			list := d.Node(i).Kids
			for k := range int(copies) {
				list[len(list)-1-k] = filler.Node(greatest)
			}
			return s.attempt(d)
		})
	}
}

func allEqual(nodes []*recipe.Node) bool {
	return !slices.ContainsFunc(nodes, func(n *recipe.Node) bool { return compareChoices(n, nodes[0]) != 0 })
}
