package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/search/edit"
)

// merge deletes an element, and gives what site i holds in it to another place: it
// joins two collections or two strings, or adds up two numbers. Many a failure needs
// a total, or a certain value, but not in any one place.
func (s *Shrinker) merge(i int) {
	for s.mergeOnce(i) {
	}
}

func (s *Shrinker) mergeOnce(i int) bool {
	t := s.best
	from := t.At(i)
	if from.Len() == 0 && !from.CanLower() && (!from.IsNumber() || from.Value().Bits == 0) {
		return false
	}
	list, position, ok := t.Element(i)
	if !ok || !canShorten(t.Sites[list]) || isLeastUnused(t, i, 2) {
		return false
	}
	if from.Len() > 0 && isSameCollection(t.Sites[list], from) {
		// In a tree, the collection around the element can take them in its place.
		d := t.Edit()
		outer := d.Resize(list)
		if outer.Kids = slices.Replace(outer.Kids, position*from.Stride(), (position+1)*from.Stride(), from.Kids...); s.try(d) {
			return true
		}
	}
	for _, j := range receivers(t, i, list) {
		to := t.Sites[j]
		d := t.Edit()
		switch {
		case from.Len() > 0:
			into := d.Resize(j)
			into.Kids = slices.Concat(from.Kids, into.Kids)
		case from.IsNumber() && to.IsNumber():
			d.Set(j, sum(to, from.Value()))
		case from.IsText() && to.IsText():
			d.Set(j, choice.Value{Kind: to.Value().Kind, Text: from.Value().Text + to.Value().Text})
		default:
			d.Set(j, from.Value())
		}
		o := s.attempt(d.Cut(list, position, position+1))
		// If the rules forbid the sum, the largest number may still make up for it.
		if o == accepted || o == unfit && to.IsNumber() && s.try(t.Edit().Set(j, farthest(to)).Cut(list, position, position+1)) {
			return true
		}
	}
	return false
}

// receivers returns the places that may take over from site i, which is part of an
// element of list: the next few like it, and for a scalar a few unused ones elsewhere.
func receivers(t *edit.Tree, i, list int) []int {
	from := t.Sites[i]
	if from.Len() > 0 {
		return collectionsLike(t, i, 2)
	}
	isAlike := func(n edit.Site) bool { return n.Shape == from.Shape && n.Value().Kind == from.Value().Kind }
	found := t.Following(i, few/2, func(n edit.Site) bool { return isAlike(n) && n.Step.Name == from.Step.Name })
	for j := 1; j < len(t.Sites) && len(t.Sites) <= largeTree && len(found) < few; j++ {
		if n := t.Sites[j]; (j < list || j >= t.Sites[list].End) && isAlike(n) && n.Simplest {
			found = append(found, j)
		}
	}
	return found
}

// collectionsLike returns the next few collections of the shape of site i.
func collectionsLike(t *edit.Tree, i, limit int) []int {
	return t.Following(i, limit, func(n edit.Site) bool { return isSameCollection(n, t.Sites[i]) })
}

// isSameCollection reports whether n can take the elements of from. A list and a map
// have the same shape if both are in an interface.
func isSameCollection(n, from edit.Site) bool {
	return n.Shape == from.Shape && n.Domain() != nil && n.Domain().Kind == choice.Length && (len(n.Kids) == 0 || n.Stride() == from.Stride())
}
