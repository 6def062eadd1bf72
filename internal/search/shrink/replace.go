package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
	"github.com/compono-go/compono/seed"
)

// The passes in this file replace a whole part by a simpler one.

// hoist replaces a part of a recursive value by a descendant of the same shape.
func (s *Shrinker) hoist(i int) {
	for s.hoistOnce(i) {
	}
}

func (s *Shrinker) hoistOnce(i int) bool {
	t := s.best
	hoists := func(j int) bool { return s.try(t.Edit().Replace(i, t.Sites[j].Node)) }
	nearest := alikeBelow(t, i, false)
	if slices.ContainsFunc(nearest, hoists) {
		return true
	}
	if len(nearest) == 0 || t.Sites[i].End-i > smallTree {
		return false
	}
	// Nodes can cancel each other out, as two negations do, and must then go together:
	// all on the way to a deeper descendant, or all the wrappers of one variant.
	all := alikeBelow(t, i, true)
	unwrapped := t.Edit()
	for _, j := range slices.Backward(append([]int{i}, all...)) {
		if inner := alikeBelow(t, j, false); len(inner) == 1 && t.Sites[j].Value() == t.Sites[i].Value() {
			unwrapped.Replace(j, unwrapped.Node(inner[0]))
		}
	}
	return slices.ContainsFunc(all, hoists) || s.try(unwrapped)
}

// alikeBelow returns the descendants of site i that have its shape: all of them, or
// only those with no other one above them.
func alikeBelow(t *edit.Tree, i int, all bool) []int {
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

// switchVariant puts another variant in the place of this one. A later variant can
// be simpler too, by having fewer parts.
func (s *Shrinker) switchVariant(i int) {
	t := s.best
	for c, was := range t.At(i).Choices {
		for k := 0; was.Value.Kind == choice.Variant && k < min(len(was.Domain.Variants), 4*few); k++ {
			if k != int(was.Value.Bits) && s.switchTo(i, c, was.Domain.Variant(k)) {
				return
			}
		}
	}
}

// switchTo sets choice c of site i to a variant: with the old parts, with none, and
// with the old parts under the names that the new variant gives to its own.
func (s *Shrinker) switchTo(i, c int, variant choice.Value) bool {
	t := s.best
	n := t.Sites[i]
	switched := func() *edit.Draft {
		d := t.Edit()
		d.Node(i).Choices[c].Value = variant
		return d
	}
	if s.try(switched()) {
		return true
	}
	o, bare := s.offer(chooseAnew(t.Edit(), i, c, variant).Finish())
	if o == accepted || bare == nil {
		return o == accepted
	}
	names := edit.Index(bare).At(i).Kids
	for skip := range min(len(n.Kids), 2) {
		d := switched()
		if d.Node(i).Kids = renamed(n.Kids[skip:], names); s.try(d) {
			return true
		}
	}
	return false
}

// chooseAnew sets choice c of site i, and forgets all that the site holds within it.
func chooseAnew(d *edit.Draft, i, c int, v choice.Value) *edit.Draft {
	n := d.Node(i)
	n.Choices[c].Value = v
	n.Choices, n.Kids = n.Choices[:c+1], nil
	return d
}

// redraw lowers a choice that selects what comes after it, and starts that afresh,
// since the old choices may mean nothing under the new one.
func (s *Shrinker) redraw(i int) {
	t := s.best
	n := t.At(i)
	// An earlier variant gets random values, as its simplest may be the only one that passes.
	for c, was := range n.Choices {
		for k := 0; was.Value.Kind == choice.Variant && k < min(int(was.Value.Bits), few/2); k++ {
			for reseed := range seed.Seed(2) {
				d := chooseAnew(t.Edit(), i, c, was.Domain.Variant(k))
				if d.Node(i).Reseed = reseed + 1; s.try(d) {
					return
				}
			}
		}
	}
	// A draw, such as a kind or a count, can select the draws after it.
	if !n.CanLower() || n.Step.Kind != choice.Param || n.End == t.Sites[n.Parent].End {
		return
	}
	for _, v := range simplerValues(n.Last(), few/2) {
		alone := t.Edit().Set(i, v)
		alone.Node(n.Parent).Kids = alone.Node(n.Parent).Kids[:n.Slot+1]
		if s.try(alone) {
			return
		}
	}
	if n.IsInteger() { // as a count, it may have to give up an element in the middle
		s.tryHard(t.Edit().Set(i, rayTo(n.Last()).before()))
	}
}

// simplerValues returns those of a domain's first values that are simpler than c.
func simplerValues(c recipe.Choice, first int) (values []choice.Value) {
	for k := range first {
		if v := c.Domain.Nth(k); compareValues(c.Domain, v, c.Value) < 0 {
			values = append(values, v)
		}
	}
	return values
}

// shrinkTwins applies the passes that throw parts away to a part and to all later
// parts that equal it, at once, for a failure that needs them to stay equal.
func (s *Shrinker) shrinkTwins(i int) {
	n := s.best.At(i)
	if n.Simplest || n.IsScalar() && len(n.Choices) == 1 || len(s.best.Sites) > largeTree || twinsOf(s.best, i) == nil {
		return
	}
	s.original = i
	defer func() { s.original = 0 }()
	s.clear(i)
	s.hoist(i)
	s.deleteRuns(i)
	s.switchVariant(i)
}

func (s *Shrinker) copyToTwins(d *edit.Draft) {
	if s.original == 0 || d.Finish() == nil {
		return
	}
	for _, j := range twinsOf(d.Base, s.original) {
		d.Replace(j, d.Node(s.original))
	}
}

func twinsOf(t *edit.Tree, i int) []int {
	n := t.At(i)
	return t.Following(i, len(t.Sites), func(m edit.Site) bool { return m.Shape == n.Shape && compareChoices(m.Node, n.Node) == 0 })
}
