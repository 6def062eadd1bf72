package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// deleteElements deletes runs of a collection's elements. A long run that has to
// stay is cleared if it can be, since equal elements are cheap to count down.
func (s *Shrinker) deleteElements(i int) {
	cut := func(lo, hi int) bool { return s.deleteRun(i, lo, hi) }
	sweep(func() int { return s.best.At(i).Len() }, func(lo, hi int) bool {
		if cut(lo, hi) {
			return true
		}
		list := s.best.At(i)
		if hi-lo < 3 || hi > list.Len() || list.Stride() > 1 {
			return false
		}
		if allEqual(list.Kids[lo:hi]) || hi-lo > 4 && s.clearKids(i, lo, hi) {
			trim(lo, hi, cut)
			return true
		}
		return false
	})
}

func allEqual(nodes []*recipe.Node) bool {
	return !slices.ContainsFunc(nodes, func(n *recipe.Node) bool { return compareChoices(n, nodes[0]) != 0 })
}

// deleteRun deletes one run. If the length is at its bound, the bound may come
// from an earlier number, which then has to go down by as much.
func (s *Shrinker) deleteRun(i, lo, hi int) bool {
	t := s.best
	list := t.At(i)
	if hi > list.Len() {
		return false
	}
	if list.Len()-(hi-lo) >= int(list.Domain().Min) {
		return s.try(t.edit().cut(i, lo, hi))
	}
	for _, count := range t.countsBefore(i, list.Len()) {
		if s.try(t.edit().cut(i, lo, hi).subtract(count, hi-lo).smaller()) ||
			s.try(t.cutAlike(i, lo, hi).subtract(count, hi-lo).smaller()) {
			return true
		}
	}
	return false
}

// countsBefore returns the integers that may have set the number of parts of site
// i: the nearest earlier draws that are about that number.
func (t *tree) countsBefore(i, parts int) []int {
	var counts []int
	for j := i - 1; j > 0 && len(counts) < 3 && i-j < 1<<12; j-- {
		s := t.Sites[j]
		if s.IsInteger() && s.CanLower() && s.Step.Kind != choice.Elem && s.Value().Bits <= uint64(parts)+1 {
			counts = append(counts, j)
		}
	}
	return counts
}

// cutAlike deletes the same run from every collection that is as long as site i:
// a column of a matrix, or an item of parallel lists.
func (t *tree) cutAlike(i, lo, hi int) *draft {
	d := t.edit()
	for j := i; j < len(t.Sites); j++ {
		if t.Sites[j].Len() == t.Sites[i].Len() {
			d.cut(j, lo, hi)
			j = t.Sites[j].End - 1
		}
	}
	return d
}

// deleteAndRenumber deletes an element and lowers the integers that may be its
// collection's length, or the index of a later element.
func (s *Shrinker) deleteAndRenumber(i int) {
	if len(s.best.Sites) > largeTree {
		return
	}
	for k := s.best.At(i).Len() - 1; k >= 0; k-- {
		t := s.best
		// In a long list, only the ends are worth their runs.
		if n := t.At(i).Len(); k >= n || k >= 2*shortList && k < n-1 {
			continue
		}
		length, later, end := t.Sites[i].Len(), t.Sites[i].End, t.Sites[i].End
		if k+1 < length {
			later = t.Kids(i)[(k+1)*t.Sites[i].Stride()]
		}
		_ = s.renumber(t, i, k, max(k, 1), length, func(int) bool { return true }) ||
			s.renumber(t, i, k, max(k, 1), length, func(j int) bool { return j < i || j >= end }) ||
			// Operations often refer to what earlier ones made, counting only those.
			s.renumber(t, i, k, 1, length, func(j int) bool { return later <= j && j < end }) ||
			s.try(t.cutAlike(i, k, k+1).smaller())
	}
}

// renumber deletes part k of site i, and takes one from each chosen integer that
// is from least to most.
func (s *Shrinker) renumber(t *tree, i, k, least, most int, chosen func(site int) bool) bool {
	d := t.edit()
	for j, n := range t.Sites {
		if v := n.Value().Bits; n.IsInteger() && uint64(least) <= v && v <= uint64(most) && n.CanLower() && chosen(j) {
			d.subtract(j, 1)
		}
	}
	return d.Touched() > 0 && s.try(d.cut(i, k, k+1).smaller())
}

// deletePairs deletes two elements that only go together, such as a push and its
// pop, and three in a row.
func (s *Shrinker) deletePairs(i int) {
	for a := s.best.At(i).Len() - 2; a >= 0; a-- {
		last := a + 1
		if n := s.best.At(i).Len(); n <= shortList {
			last = n - 1
		} else if a+3 <= n && allEqual(s.best.At(i).Kids[a:a+3]) {
			continue
		}
		for b := a + 1; b <= last && b < s.best.At(i).Len(); b++ {
			s.try(s.best.edit().cut(i, a, a+1).cut(i, b, b+1).smaller())
		}
		s.deleteRun(i, a, a+2)
		s.deleteRun(i, a, a+3)
	}
}

// deleteAndRaise deletes an element, and makes up for it with one of the other
// numbers at its bound, or with all of them.
func (s *Shrinker) deleteAndRaise(i int) {
	t := s.best
	n := t.At(i).Len()
	if n < 2 || n > shortList {
		return
	}
	kids := t.Kids(i)
	for _, k := range []int{0, n - 1} {
		from, to := kids[k*t.Sites[i].Stride()], t.Sites[kids[(k+1)*t.Sites[i].Stride()-1]].End
		all, tried := t.edit().cut(i, k, k+1).smaller(), 0
		for j := i + 1; j < t.Sites[i].End; j++ {
			number := t.Sites[j]
			if from <= j && j < to || !number.IsNumber() || !number.CanLower() {
				continue
			}
			all.set(j, farthest(number))
			if tried++; tried <= 3 && s.try(t.edit().cut(i, k, k+1).set(j, farthest(number)).smaller()) {
				return
			}
		}
		if s.try(all) {
			return
		}
	}
}
