package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// swap exchanges two parts, with the edits that the draft has made in them.
func (d *draft) swap(i, j int) *draft {
	a, b := d.node(i), d.node(j)
	a.Choices, b.Choices = b.Choices, a.Choices
	a.Kids, b.Kids = b.Kids, a.Kids
	return d
}

// collectionsLike returns the next few collections of the shape of site i.
func (t *tree) collectionsLike(i, count int) []int {
	return t.following(i, count, func(n site) bool {
		return n.Shape == t.sites[i].Shape && n.domain() != nil && n.domain().Kind == choice.Length
	})
}

// joinCollections moves all the elements of a collection into the next one of its
// shape, and deletes the element that held them.
func (s *Shrinker) joinCollections(i int) {
	for again := true; again && s.best.at(i).length() > 0; {
		t := s.best
		list, position, ok := t.element(i)
		if !ok {
			return
		}
		again = slices.ContainsFunc(t.collectionsLike(i, 2), func(j int) bool {
			d := t.edit()
			into := d.resize(j)
			into.Kids = slices.Concat(t.sites[i].Kids, into.Kids)
			return s.try(d.cut(list, position, position+1).smaller())
		})
	}
}

// moveElement moves the last elements of a collection to a later one of its shape,
// or into the collection around it, which flattens a tree.
func (s *Shrinker) moveElement(i int) {
	t := s.best
	from := t.at(i)
	n := from.length()
	if n == 0 {
		return
	}
	if list, position, ok := t.element(i); ok && t.sites[list].Shape == from.Shape {
		d := t.edit()
		outer := d.resize(list)
		outer.Kids = slices.Replace(outer.Kids, position*from.stride(), (position+1)*from.stride(), from.Kids...)
		if s.try(d) {
			return
		}
	}
	for _, j := range t.collectionsLike(i, few) {
		room := int(t.sites[j].domain().Max) - t.sites[j].length()
		for _, count := range []int{min(n, room), min(1, room)} {
			d := t.edit().cut(i, n-count, n)
			into := d.resize(j)
			into.Kids = slices.Concat(from.Kids[(n-count)*from.stride():], into.Kids)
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
	n := t.at(i)
	if !n.canLower() || len(t.sites) > largeTree {
		return
	}
	list, position, ok := t.element(i)
	for j, tried := 1, 0; ok && j < len(t.sites) && tried < few/2; j++ {
		to := t.sites[j]
		if list <= j && j < t.sites[list].end || to.Shape != n.Shape || !to.isScalar() || !to.plain {
			continue
		}
		if tried++; s.try(t.edit().set(j, n.value()).cut(list, position, position+1).smaller()) {
			return
		}
	}
}

// sortElements puts the elements of a collection or an array in order, the simplest first.
func (s *Shrinker) sortElements(i int) {
	t := s.best
	list := t.at(i)
	if len(list.Kids) < 2 || list.plain || list.Kids[0].Step.Kind == choice.Field || list.Kids[0].Step.Kind == choice.Param {
		return
	}
	elements := slices.Collect(slices.Chunk(list.Kids, list.stride()))
	slices.SortStableFunc(elements, func(a, b []*recipe.Node) int { return compareChoices(a[0], b[0]) })
	d := t.edit()
	if d.node(i).Kids = slices.Concat(elements...); !slices.Equal(d.node(i).Kids, list.Kids) {
		s.try(d)
	}
}

// swapParts exchanges a part with a later and simpler one of its shape.
func (s *Shrinker) swapParts(i int) {
	t := s.best
	n := t.at(i)
	if n.plain {
		return
	}
	for _, j := range t.following(i, few, func(m site) bool { return m.Shape == n.Shape }) {
		if compareChoices(t.sites[j].Node, n.Node) >= 0 {
			continue
		}
		if s.try(t.edit().swap(i, j)) {
			return
		}
		// The mirror image of an ordered tree has its keys negated.
		if t.sites[j].parent == n.parent && t.sites[n.parent].Shape == n.Shape && s.try(t.edit().negate(n.parent).swap(i, j)) {
			return
		}
	}
	// An element can also move to the end, past ones whose order has to stay.
	if list := t.sites[n.parent]; n.Step.Kind == choice.Elem && len(list.Kids) <= shortList {
		for _, to := range []int{n.slot + 2, len(list.Kids) - 1} {
			if to >= len(list.Kids) {
				continue
			}
			d := t.edit()
			d.node(n.parent).Kids = slices.Insert(slices.Delete(slices.Clone(list.Kids), n.slot, n.slot+1), to, n.Node)
			if s.try(d) {
				return
			}
		}
	}
}
