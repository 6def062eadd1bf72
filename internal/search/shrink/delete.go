package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
)

// The passes in this file delete elements, entries, steps and draws.

// canShorten reports whether n is a collection that is longer than its rules demand.
func canShorten(n edit.Site) bool { return n.Len() > 0 && uint64(n.Len()) > n.Domain().Min }

// hasLoop reports whether n holds draws of which some have the same name.
func hasLoop(n edit.Site) bool {
	return slices.ContainsFunc(n.Kids, func(kid *recipe.Node) bool { return kid.Step.Kind == choice.Param && kid.Step.Index > 0 })
}

// deletable returns the number of elements, entries or draws of n if any of them can
// go, and otherwise 0.
func deletable(n edit.Site) int {
	switch {
	case canShorten(n):
		return n.Len()
	case hasLoop(n):
		return len(n.Kids)
	}
	return 0
}

// canCut reports whether n has parts up to position hi, and can do without so many.
func canCut(n edit.Site, hi, count int) bool {
	return hi <= deletable(n) && (n.Len() == 0 || uint64(n.Len()-count) >= n.Domain().Min)
}

func (s *Shrinker) deleteRun(i, lo, hi int) bool {
	return lo < hi && canCut(s.best.At(i), hi, hi-lo) && s.try(s.best.Edit().Cut(i, lo, hi))
}

// deleteRuns deletes runs of elements, or of the draws of a loop. A long run that has
// to stay is cleared if it can be, since equal elements are cheap to count down.
func (s *Shrinker) deleteRuns(i int) {
	cut := func(lo, hi int) bool { return s.deleteRun(i, lo, hi) }
	if n := s.best.At(i); hasLoop(n) {
		// Only whole turns of the loop can go.
		turn := turnOf(n)
		sweep(func() int { return len(s.best.At(i).Kids) / turn }, func(lo, hi int) bool { return cut(lo*turn, hi*turn) })
		return
	}
	sweep(func() int { return deletable(s.best.At(i)) }, func(lo, hi int) bool {
		if cut(lo, hi) {
			return true
		}
		list := s.best.At(i)
		// Long collections that must stay alike cannot wait to lose one element at a time.
		if list.Len() > shortList && canCut(list, hi, hi-lo) && s.try(cutAlike(s.best, i, lo, hi)) {
			return true
		}
		if hi-lo < 3 || hi > list.Len() || list.Stride() > 1 {
			return false
		}
		if allEqual(list.Kids[lo:hi]) || hi-lo > 4 && !isOperations(list) && s.clearKids(i, lo, hi) {
			trim(lo, hi, cut)
			return true
		}
		return false
	})
}

// deleteGroups deletes parts that can only go together, such as a push and its pop.
// It tries each group by itself, and then with a number lowered by one that may call
// for the group, such as a capacity.
func (s *Shrinker) deleteGroups(i int) {
	t := s.best
	groups := groupsOf(t.At(i))
	if groups == nil {
		return
	}
	for _, setting := range append([]int{0}, settingsFor(t, i)...) {
		for _, g := range groups {
			// What works once often works again, as a capacity goes down step by step.
			for s.deleteGroup(i, g, setting) {
			}
			if s.best != t {
				return
			}
		}
	}
	s.deleteAndSwap(i)
}

// deleteAndSwap deletes one of a few operations, and exchanges two others. An operation
// can be needed only because of the order in which the others came.
func (s *Shrinker) deleteAndSwap(i int) {
	const most = 6 // the tries grow with the cube of this
	t := s.best
	kids := t.Kids(i)
	if n := t.Sites[i]; !canShorten(n) || n.Len() > most || n.Stride() > 1 || t.Sites[kids[0]].IsScalar() {
		return
	}
	for gone := range kids {
		for b := range kids {
			for a := range b {
				if a != gone && b != gone && s.try(t.Edit().Swap(kids[a], kids[b]).Cut(i, gone, gone+1)) {
					return
				}
			}
		}
	}
}

// A group is some stretches of a sequence, each from one position up to another.
type group [][2]int

// groupsOf returns each short run, each start and each near pair of the parts of n. A
// Func that recurs on one Source leaves no trace of where its parts begin and end, so
// among draws it returns the long runs too.
func groupsOf(n edit.Site) (groups []group) {
	starts, longest := runStarts(n), 3
	if len(starts) > 4*longList {
		return nil
	}
	if hasLoop(n) && len(starts) <= longList {
		longest = len(starts)
	}
	for width := 1; width <= longest; width++ {
		for _, lo := range starts {
			groups = append(groups, group{{lo, lo + width}})
		}
	}
	for k, a := range starts {
		if a > longest {
			groups = append(groups, group{{0, a}})
		}
		for _, b := range starts[k+1 : min(k+1+shortList*shortList/len(starts), len(starts))] {
			if n.Len() > 0 {
				groups = append(groups, group{{a, a + 1}, {b, b + 1}})
			}
		}
	}
	return groups
}

// settingsFor returns the first few integers that may govern the sequence at site i:
// those before it that are in no collection, or the first of its own draws.
func settingsFor(t *edit.Tree, i int) (settings []int) {
	for j := 1; j <= i+1 && len(settings) < 2; j++ {
		if _, _, isElement := t.Element(j); t.Sites[j].IsInteger() && t.Sites[j].CanLower() && !isElement {
			settings = append(settings, j)
		}
	}
	return settings
}

// deleteGroup deletes a group from site i, and lowers the setting at a site unless that is 0.
func (s *Shrinker) deleteGroup(i int, g group, setting int) bool {
	t := s.best
	d, gone := t.Edit(), 0
	if n := t.At(setting); setting > 0 && n.IsInteger() && n.CanLower() {
		d.Set(setting, rayTo(n.Last()).before())
	} else if setting > 0 {
		return false
	}
	for _, stretch := range g {
		if gone += stretch[1] - stretch[0]; !canCut(t.At(i), stretch[1], gone) {
			return false
		}
		d.Cut(i, stretch[0], stretch[1])
	}
	return s.tryHard(d)
}

// runStarts returns the positions at which it is worth deleting from n. Of a run of
// equal elements that is the first and the last.
func runStarts(n edit.Site) (starts []int) {
	count := deletable(n)
	for k := range count {
		if k == 0 || k == count-1 || n.Stride() > 1 || n.Len() == 0 || !allEqual(n.Kids[k-1:k+2]) {
			starts = append(starts, k)
		}
	}
	return starts
}

// deleteAndRenumber deletes an element, and adjusts what the property may relate to
// the collection: numbers that can be its length or an index into it, and other
// collections of its length. Where the generator relates them, repair.go does that.
func (s *Shrinker) deleteAndRenumber(i int) {
	if len(s.best.Sites) > largeTree {
		return
	}
	for k := s.best.At(i).Len() - 1; k >= 0; k-- {
		// In a long list, only the ends are worth their runs.
		if n := s.best.At(i).Len(); k < n && (k < 2*shortList || k == n-1) {
			s.renumberWithout(i, k, n)
		}
	}
}

// renumberWithout deletes element k of the length elements of site i.
func (s *Shrinker) renumberWithout(i, k, length int) bool {
	t := s.best
	list := t.Sites[i]
	// lowered takes one from each chosen integer that is from least to the length.
	lowered := func(least int, chosen func(site int) bool) bool {
		d := t.Edit()
		for j, n := range t.Sites {
			if v := n.Value(); n.IsInteger() && n.CanLower() && uint64(max(least, 1)) <= v.Bits && v.Bits <= uint64(length) && chosen(j) {
				d.Set(j, rayTo(n.Last()).before())
			}
		}
		return d.Touched() > 0 && s.try(d.Cut(i, k, k+1))
	}
	deleted := t.Kids(i)[k*list.Stride()]
	return lowered(k, func(int) bool { return true }) ||
		// Operations often refer to what earlier ones made, counting only those.
		lowered(1, func(j int) bool { return deleted < j && j < list.End }) ||
		s.try(cutAlike(t, i, k, k+1))
}

// cutAlike deletes the same run from site i and from every later collection of its
// length: a column of a matrix, or an item of parallel lists.
func cutAlike(t *edit.Tree, i, lo, hi int) *edit.Draft {
	d := t.Edit()
	for j := i; j < len(t.Sites); j++ {
		if t.Sites[j].Len() == t.Sites[i].Len() && canShorten(t.Sites[j]) {
			d.Cut(j, lo, hi)
			j = t.Sites[j].End - 1
		}
	}
	return d
}
