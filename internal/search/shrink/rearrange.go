package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// collectionsLike returns the next few collections of the shape of site i.
func (t *tree) collectionsLike(i, count int) []int {
	return t.Following(i, count, func(n site) bool {
		return n.Shape == t.Sites[i].Shape && n.Domain() != nil && n.Domain().Kind == choice.Length
	})
}

// joinCollections moves all the elements of a collection into the next one of its
// shape, and deletes the element that held them.
func (s *Shrinker) joinCollections(i int) {
	for again := true; again && s.best.At(i).Len() > 0; {
		t := s.best
		list, position, ok := t.Element(i)
		if !ok {
			return
		}
		again = slices.ContainsFunc(t.collectionsLike(i, 2), func(j int) bool {
			d := t.edit()
			into := d.Resize(j)
			into.Kids = slices.Concat(t.Sites[i].Kids, into.Kids)
			return s.try(d.cut(list, position, position+1).smaller())
		})
	}
}

// moveElement moves the last elements of a collection to a later one of its shape,
// or into the collection around it, which flattens a tree.
func (s *Shrinker) moveElement(i int) {
	t := s.best
	from := t.At(i)
	n := from.Len()
	if n == 0 {
		return
	}
	if list, position, ok := t.Element(i); ok && t.Sites[list].Shape == from.Shape {
		d := t.edit()
		outer := d.Resize(list)
		outer.Kids = slices.Replace(outer.Kids, position*from.Stride(), (position+1)*from.Stride(), from.Kids...)
		if s.try(d) {
			return
		}
	}
	for _, j := range t.collectionsLike(i, few) {
		room := int(t.Sites[j].Domain().Max) - t.Sites[j].Len()
		for _, count := range []int{min(n, room), min(1, room)} {
			d := t.edit().cut(i, n-count, n)
			into := d.Resize(j)
			into.Kids = slices.Concat(from.Kids[(n-count)*from.Stride():], into.Kids)
			if count > 0 && s.try(d) {
				return
			}
		}
	}
}

// moveScalarOut deletes an element, and gives one of its scalars to an unused place
// of the same shape. Many a failure needs some string, but not in one place only.
func (s *Shrinker) moveScalarOut(i int) {
	t := s.best
	n := t.At(i)
	if !n.CanLower() || len(t.Sites) > largeTree {
		return
	}
	list, position, ok := t.Element(i)
	for j, tried := 1, 0; ok && j < len(t.Sites) && tried < few/2; j++ {
		to := t.Sites[j]
		if list <= j && j < t.Sites[list].End || to.Shape != n.Shape || !to.IsScalar() || !to.Simplest {
			continue
		}
		if tried++; s.try(t.edit().set(j, n.Value()).cut(list, position, position+1).smaller()) {
			return
		}
	}
}

// sortElements puts the elements of a collection or an array in order, the simplest first.
func (s *Shrinker) sortElements(i int) {
	t := s.best
	list := t.At(i)
	if len(list.Kids) < 2 || list.Simplest || list.Kids[0].Step.Kind == choice.Field || list.Kids[0].Step.Kind == choice.Param {
		return
	}
	elements := slices.Collect(slices.Chunk(list.Kids, list.Stride()))
	slices.SortStableFunc(elements, func(a, b []*recipe.Node) int { return compareChoices(a[0], b[0]) })
	d := t.edit()
	if d.Node(i).Kids = slices.Concat(elements...); !slices.Equal(d.Node(i).Kids, list.Kids) {
		s.try(d)
	}
}

// swapParts exchanges a part with a later and simpler one of its shape.
func (s *Shrinker) swapParts(i int) {
	t := s.best
	n := t.At(i)
	if n.Simplest {
		return
	}
	for _, j := range t.Following(i, few, func(m site) bool { return m.Shape == n.Shape }) {
		if compareChoices(t.Sites[j].Node, n.Node) >= 0 {
			continue
		}
		if s.try(t.edit().swap(i, j)) {
			return
		}
		// The mirror image of an ordered tree has its keys negated.
		if t.Sites[j].Parent == n.Parent && t.Sites[n.Parent].Shape == n.Shape && s.try(t.edit().negate(n.Parent).swap(i, j)) {
			return
		}
	}
	// An element can also move to the end, past ones whose order has to stay.
	if list := t.Sites[n.Parent]; n.Step.Kind == choice.Elem && len(list.Kids) <= shortList {
		for _, to := range []int{n.Slot + 2, len(list.Kids) - 1} {
			if to >= len(list.Kids) {
				continue
			}
			d := t.edit()
			d.Node(n.Parent).Kids = slices.Insert(slices.Delete(slices.Clone(list.Kids), n.Slot, n.Slot+1), to, n.Node)
			if s.try(d) {
				return
			}
		}
	}
}
