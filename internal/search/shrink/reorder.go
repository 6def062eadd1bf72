package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
)

// reorder keeps the parts of a case, and puts simpler ones earlier. That makes the
// result the same on every seed, and often lets the other passes go on.
func (s *Shrinker) reorder(i int) {
	if !s.best.At(i).Simplest {
		_ = s.sort(i) || s.moveLater(i) || s.swap(i) || s.moveElements(i) || s.relabel(i) || s.moveToLaterField(i)
	}
}

// sort puts the elements of a collection or an array in order, the simplest first.
func (s *Shrinker) sort(i int) bool {
	list := s.best.At(i)
	if len(list.Kids) < 2 || list.Kids[0].Step.Kind != choice.Elem && list.Stride() == 1 {
		return false
	}
	elements := slices.Collect(slices.Chunk(list.Kids, list.Stride()))
	slices.SortStableFunc(elements, func(a, b []*recipe.Node) int { return compareChoices(a[0], b[0]) })
	return s.tryKids(i, slices.Concat(elements...)) == accepted
}

func (s *Shrinker) tryKids(i int, kids []*recipe.Node) outcome {
	if slices.Equal(kids, s.best.At(i).Kids) {
		return unfit
	}
	d := s.best.Edit()
	d.Node(i).Kids = kids
	return s.attempt(d)
}

// swap exchanges a part with a later and simpler one of its shape.
func (s *Shrinker) swap(i int) bool {
	t := s.best
	n := t.Sites[i]
	return slices.ContainsFunc(t.Following(i, few, func(m edit.Site) bool { return m.Shape == n.Shape }), func(j int) bool {
		if compareChoices(t.Sites[j].Node, n.Node) >= 0 {
			return false
		}
		// The mirror image of an ordered tree has its keys negated.
		areBranches := t.Sites[j].Parent == n.Parent && t.Sites[n.Parent].Shape == n.Shape
		return s.try(t.Edit().Swap(i, j)) || areBranches && s.try(negate(t.Edit(), n.Parent, t.Sites[n.Parent].End).Swap(i, j))
	})
}

// moveLater moves an element toward the end, past others whose order has to stay.
func (s *Shrinker) moveLater(i int) bool {
	t := s.best
	n := t.Sites[i]
	if n.Step.Kind != choice.Elem {
		return false
	}
	list := t.Sites[n.Parent].Kids
	if len(list) <= shortList {
		return slices.ContainsFunc([]int{n.Slot + 2, len(list) - 1}, func(to int) bool {
			return to < len(list) && s.tryKids(n.Parent, slices.Insert(slices.Delete(slices.Clone(list), n.Slot, n.Slot+1), to, n.Node)) == accepted
		})
	}
	// In a long list, the simplest elements after it go to the front, many at once.
	filler := slices.IndexFunc(t.Kids(n.Parent)[n.Slot+1:], func(kid int) bool { return !t.Sites[kid].Simplest })
	if filler < 0 {
		filler = len(list) - n.Slot - 1
	}
	s.descend(uint64(filler), func(left uint64) outcome {
		from, to := n.Slot+1, n.Slot+1+filler-int(left)
		return s.tryKids(n.Parent, slices.Concat(list[from:to], list[:from], list[to:]))
	})
	return s.best != t
}

// moveToLaterField is for a failure that needs some field of a struct to be set, such
// as one that tells two structs apart. It clears a field that is as low as it can be,
// and sets a later one in its place.
func (s *Shrinker) moveToLaterField(i int) bool {
	t := s.best
	n := t.Sites[i]
	if n.Step.Kind != choice.Field || !n.CanLower() || n.Value() != n.Domain().Nth(1) {
		return false
	}
	fields := t.Kids(n.Parent)[n.Slot+1:]
	for _, j := range slices.Backward(fields[max(len(fields)-few/2, 0):]) {
		if m := t.Sites[j]; m.IsScalar() && m.Simplest && s.try(t.Edit().Clear(i).Set(j, m.Domain().Nth(1))) {
			return true
		}
	}
	return false
}

// moveElements moves the last elements of a collection to a later one of its shape.
func (s *Shrinker) moveElements(i int) bool {
	t := s.best
	from := t.Sites[i]
	n := from.Len()
	return n > 0 && slices.ContainsFunc(collectionsLike(t, i, few), func(j int) bool {
		room := int(t.Sites[j].Domain().Max) - t.Sites[j].Len()
		return room > 0 && slices.ContainsFunc([]int{min(n, room), 1}, func(count int) bool {
			d := t.Edit().Cut(i, n-count, n)
			into := d.Resize(j)
			into.Kids = slices.Concat(from.Kids[(n-count)*from.Stride():], into.Kids)
			return s.try(d)
		})
	})
}

// relabel exchanges a value with a simpler one everywhere, or in all fields of its
// name. That keeps which scalars are equal, as the keys of operations need.
func (s *Shrinker) relabel(i int) bool {
	t := s.best
	n := t.Sites[i]
	return n.CanLower() && slices.ContainsFunc(simplerValues(n.Last(), few/2), func(v choice.Value) bool {
		if s.try(exchange(t, i, v, false)) || s.try(exchange(t, i, v, true)) {
			return true
		}
		// If they are indices, the elements that they refer to change places too.
		list, _, ok := t.Element(i)
		if !ok || !n.IsInteger() || t.Sites[list].Stride() > 1 || max(n.Value().Bits, v.Bits) >= uint64(t.Sites[list].Len()) {
			return false
		}
		kids := t.Kids(list)
		return s.try(exchange(t, i, v, false).Swap(kids[n.Value().Bits], kids[v.Bits]))
	})
}

// exchange puts v where the value of site i is, and that value where v is.
func exchange(t *edit.Tree, i int, v choice.Value, anyName bool) *edit.Draft {
	d, n := t.Edit(), t.Sites[i]
	for _, change := range [][2]choice.Value{{n.Value(), v}, {v, n.Value()}} {
		for _, j := range t.Holding(change[0]) {
			if (anyName || t.Sites[j].Step.Name == n.Step.Name) && t.Sites[j].Domain().Allows(change[1]) {
				d.Set(j, change[1])
			}
		}
	}
	return d
}
