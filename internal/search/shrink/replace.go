package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/seed"
)

// clearPart replaces a part by its simplest form.
func (s *Shrinker) clearPart(i int) {
	if !s.best.At(i).Simplest {
		s.try(s.best.edit().clear(i))
	}
}

// clearFields clears runs of the parts of a wide struct, array or collection, which
// costs less than a run for each.
func (s *Shrinker) clearFields(i int) {
	if n := s.best.At(i); len(n.Kids) > 4 && n.Stride() == 1 {
		sweep(func() int { return len(n.Kids) }, func(lo, hi int) bool { return hi-lo <= 2 || s.clearKids(i, lo, hi) })
	}
}

// clearKids reports whether the kids of site i from lo up to hi are now the simplest.
func (s *Shrinker) clearKids(i, lo, hi int) bool {
	t := s.best
	kids := t.Kids(i)
	if hi > len(kids) {
		return true
	}
	if !slices.ContainsFunc(kids[lo:hi], func(kid int) bool { return !t.Sites[kid].Simplest }) {
		return true
	}
	d := t.edit()
	parts := d.Node(i).Kids
	for k := lo; k < hi; k++ {
		parts[k] = &recipe.Node{Step: parts[k].Step}
	}
	return s.try(d)
}

// hoistDescendant replaces a part by one of the nearest descendants of its shape.
func (s *Shrinker) hoistDescendant(i int) {
	for again := true; again; {
		t := s.best
		again = slices.ContainsFunc(t.alikeBelow(i, false), func(j int) bool {
			return s.try(t.edit().replace(i, t.Sites[j].Node).smaller())
		})
	}
}

// alikeBelow returns the descendants of site i that have its shape: all of them, or
// only those with no other one above them.
func (t *tree) alikeBelow(i int, all bool) []int {
	var found []int
	for j := i + 1; j < t.At(i).End; j++ {
		if t.Sites[j].Shape == t.Sites[i].Shape {
			found = append(found, j)
			if !all {
				j = t.Sites[j].End - 1
			}
		}
	}
	return found
}

// hoistFurther takes a node out of a recursive value where hoistDescendant cannot.
// It hoists a deep descendant, or one with its signs changed, or takes away all
// the wrappers of one variant, which may cancel each other out.
func (s *Shrinker) hoistFurther(i int) {
	t := s.best
	branches := t.alikeBelow(i, true)
	if len(branches) == 0 || t.Sites[i].End-i > smallTree {
		return
	}
	for _, j := range branches {
		negated := t.edit().negate(j)
		if s.try(t.edit().replace(i, t.Sites[j].Node).smaller()) || s.try(negated.replace(i, negated.Node(j)).smaller()) {
			return
		}
	}
	d := t.edit().smaller()
	for _, j := range slices.Backward(append([]int{i}, branches...)) {
		if inner := t.alikeBelow(j, false); len(inner) == 1 && t.Sites[j].Value() == t.Sites[i].Value() {
			d.replace(j, d.Node(inner[0]))
		}
	}
	s.try(d)
}

// pruneAndSwap drops a branch of a recursive value and swaps two others, for a
// failure that needs the rest in another arrangement.
func (s *Shrinker) pruneAndSwap(i int) {
	t := s.best
	if t.At(i).End-i > smallTree {
		return
	}
	branches := t.alikeBelow(i, true)
	for _, gone := range branches {
		if t.Sites[gone].Simplest {
			continue
		}
		for _, a := range branches {
			for _, b := range t.Following(a, 1, func(n site) bool { return n.Parent == t.Sites[a].Parent && n.Shape == t.Sites[a].Shape }) {
				if s.try(t.edit().clear(gone).swap(a, b).smaller()) {
					return
				}
			}
		}
	}
}

// switchVariant puts another variant in the place of this one: with the same
// parts, with the same structure, or in its simplest form.
func (s *Shrinker) switchVariant(i int) {
	t := s.best
	for c, was := range t.At(i).Choices {
		for k := 0; was.Value.Kind == choice.Variant && k < min(len(was.Domain.Variants), 4*few); k++ {
			if k != int(was.Value.Bits) && s.switchTo(t, i, c, was.Domain.Variant(k)) {
				return
			}
		}
	}
}

func (s *Shrinker) switchTo(t *tree, i, c int, variant choice.Value) bool {
	switched := func() *draft {
		d := t.edit()
		d.Node(i).Choices[c].Value = variant
		return d
	}
	bare := switched()
	bare.Node(i).Choices, bare.Node(i).Kids = bare.Node(i).Choices[:c+1], nil
	if s.try(switched()) || s.try(bare) || s.try(switched().flatten(i, t.Sites[i].End)) {
		return true
	}
	// The variants may name their parts differently. Only a build tells the new names.
	if len(t.Sites[i].Kids) == 0 || s.draws {
		return false
	}
	full, _ := s.build(bare)
	if full == nil {
		return false
	}
	names := index(full).At(i).Kids
	for skip := range min(len(t.Sites[i].Kids), 2) {
		d := switched()
		d.Node(i).Kids = renamed(t.Sites[i].Kids[skip:], names)
		if s.try(d) {
			return true
		}
	}
	return false
}

// resampleVariant tries a few fresh values of each earlier variant, whose simplest
// form may be the only one that passes.
func (s *Shrinker) resampleVariant(i int) {
	t := s.best
	for c, was := range t.At(i).Choices {
		for k := 0; was.Value.Kind == choice.Variant && k < min(int(was.Value.Bits), few/2); k++ {
			for reseed := range seed.Seed(2) {
				d := t.edit()
				n := d.Node(i)
				n.Choices[c].Value = was.Domain.Variant(k)
				if n.Choices, n.Kids, n.Reseed = n.Choices[:c+1], nil, reseed+1; s.try(d) {
					return
				}
			}
		}
	}
}

// lowerAndReset lowers a scalar that may select what comes after it, as a kind or
// an operator does, and resets the parts that come after it.
func (s *Shrinker) lowerAndReset(i int) {
	t := s.best
	n := t.At(i)
	if !n.CanLower() || n.Step.Kind == choice.Elem {
		return
	}
	rest := t.Sites[n.Parent].End
	for k := range 4 {
		v := n.Domain().Nth(k)
		if compareValues(n.Domain(), v, n.Value()) >= 0 || n.End == rest {
			return
		}
		if s.try(t.edit().set(i, v).flatten(n.End, rest)) {
			return
		}
		d := t.edit().set(i, v)
		parent := d.Node(n.Parent)
		if parent.Kids = parent.Kids[:n.Slot+1]; s.try(d) {
			return
		}
	}
}

// clearTwins clears equal parts together, or the same part of each.
func (s *Shrinker) clearTwins(i int) {
	t := s.best
	n := t.At(i)
	if n.Simplest || n.IsScalar() && len(n.Choices) == 1 || len(t.Sites) > largeTree {
		return
	}
	twins := t.Following(i, len(t.Sites), func(m site) bool { return m.Shape == n.Shape && compareChoices(m.Node, n.Node) == 0 })
	if len(twins) == 0 {
		return
	}
	d := t.edit().clear(i)
	for _, j := range twins {
		d.clear(j)
	}
	if s.try(d) {
		return
	}
	for _, below := range t.alikeBelow(i, false) {
		d := t.edit().replace(i, t.Sites[below].Node)
		for _, j := range twins {
			d.replace(j, t.Sites[below].Node)
		}
		if s.try(d) {
			return
		}
	}
}
