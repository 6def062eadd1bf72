package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
)

// lower lowers a number, a time, a string or an option: first together with the
// scalars that equal it, then with the integers that are close to it, then alone.
// Scalars that must stay equal or close could hardly move one at a time.
func (s *Shrinker) lower(i int) {
	before := s.best
	for _, group := range equalsOf(before, i) {
		if s.best == before {
			s.scalarAt(group...).lower()
		}
	}
	if near := closeTo(s.best, i); near != nil {
		s.shifting(i, near).lowerGated()
	}
	t := s.best
	if !t.At(i).CanLower() {
		return
	}
	x := s.scalarAt(i)
	if x.takes(x.Domain.Simplest()) {
		return
	}
	// If elements have to differ, the best is the simplest value that no other has.
	if _, _, isElement := t.Element(i); isElement {
		if v, rank := leastUnused(t, i); x.takes(v) && rank > shortList {
			return
		}
	}
	x.lower()
}

// lowerScattered is lower for failing values that do not form a range, such as the
// numbers with some remainder or the last days of the months.
func (s *Shrinker) lowerScattered(i int) {
	before := s.best
	for _, group := range equalsOf(before, i) {
		if s.best == before {
			s.scalarAt(group...).lowerScattered()
		}
	}
	if s.best.At(i).CanLower() {
		s.scalarAt(i).lowerScattered()
	}
	s.clearQualifiers(i)
}

// scalar is a value that is being lowered, at one site or at several at once.
type scalar struct {
	*Shrinker
	recipe.Choice            // the best value so far
	base          *edit.Tree // the tree that sites are of
	sites         []int
	// also, if set, makes the edits that go with a new value, or reports that there are none.
	also func(d *edit.Draft, v choice.Value) bool
}

func (s *Shrinker) scalarAt(sites ...int) *scalar {
	return &scalar{Shrinker: s, Choice: s.best.Sites[sites[0]].Last(), base: s.best, sites: sites}
}

// put tries v at all of the scalar's sites.
func (x *scalar) put(v choice.Value) outcome {
	if !edit.Permits(x.Choice, v) || compareValues(x.Domain, v, x.Value) >= 0 {
		return unfit
	}
	d := x.base.Edit()
	for _, i := range x.sites {
		d.Force(i, choice.Value{Kind: x.base.Sites[i].Value().Kind, Bits: v.Bits, Text: v.Text})
	}
	if x.also != nil && !x.also(d, v) {
		return unfit
	}
	o := x.attempt(d)
	if o == accepted {
		x.Value = v
		// Build on a repair, unless that has changed the numbers of the other sites.
		if len(x.sites) == 1 && x.also == nil && x.best.At(x.sites[0]).Value() == v {
			x.base = x.best
		}
	}
	return o
}

func (x *scalar) takes(v choice.Value) bool { return x.put(v) == accepted }

// lower searches on the assumption that the failing values form a range.
func (x *scalar) lower() {
	if x.takes(x.Domain.Simplest()) {
		return
	}
	switch kind := x.Value.Kind; {
	case x.Domain.Options != nil:
		x.lowerOption()
	case kind.Integer():
		x.lowerInteger()
	case kind == choice.Float:
		x.lowerFloat()
	case kind == choice.Text || kind == choice.Bytes:
		x.lowerText()
	}
}

func (x *scalar) lowerOption() {
	options := x.Domain.Options
	if slices.ContainsFunc(options[:min(len(options), 4*few)], x.takes) {
		return
	}
	if n := slices.Index(options, x.Value); n > 0 {
		x.descend(uint64(n), func(k uint64) outcome { return x.put(options[k]) })
	}
}

// lowerScattered tries the first few values one by one, and then what suits the kind.
func (x *scalar) lowerScattered() {
	if slices.ContainsFunc(simplerValues(x.Choice, few), x.takes) {
		return
	}
	switch kind := x.Value.Kind; {
	case x.Domain.Options != nil:
	case kind.Integer():
		x.lowerScatteredInteger()
	case kind == choice.Float:
		x.lowerScatteredFloat()
	case kind == choice.Text || kind == choice.Bytes:
		x.lowerScatteredText()
	}
}

// equalsOf returns the groups of equal scalars that start at site i: all of them,
// and those in fields of the same name, since the others may be equal by chance.
func equalsOf(t *edit.Tree, i int) [][]int {
	n := t.At(i)
	if !n.CanLower() {
		return nil
	}
	all := t.Holding(n.Value())
	if len(all) < 2 || all[0] != i && len(all) > 4*few {
		return nil
	}
	var groups [][]int
	if all[0] == i {
		groups = append(groups, all)
	}
	named := slices.DeleteFunc(slices.Clone(all), func(j int) bool { return t.Sites[j].Step.Name != n.Step.Name })
	if named[0] == i && 1 < len(named) && len(named) < len(all) {
		groups = append(groups, named)
	}
	return groups
}

// closeTo returns the next few integers that are much closer to the one at site i
// than that is to its simplest value.
func closeTo(t *edit.Tree, i int) []int {
	n := t.At(i)
	if !n.IsInteger() || !n.CanLower() {
		return nil
	}
	near := slices.DeleteFunc(numbersAfter(t, i, few), func(j int) bool {
		return gap(n.Value(), t.Sites[j].Value()) > rayTo(n.Last()).length/4
	})
	if len(near) == 0 {
		return nil
	}
	return near
}

// leastUnused returns the simplest value that no other scalar of the name of site i
// has, and how many values are simpler than that.
func leastUnused(t *edit.Tree, i int) (v choice.Value, rank int) {
	n := t.Sites[i]
	isRival := func(j int) bool {
		return j != i && t.Sites[j].Step.Name == n.Step.Name && t.Sites[j].Step.Kind == n.Step.Kind
	}
	for v = n.Domain().Simplest(); rank < len(t.Sites) && slices.ContainsFunc(t.Holding(v), isRival); v = n.Domain().Nth(rank) {
		if rank++; rank > 1 && v == n.Domain().Simplest() {
			return v, 0 // the domain has come round: every value is in use
		}
	}
	return v, rank
}

// isLeastUnused reports whether site i has the simplest value that no other scalar of
// its name has, and more than so many values are simpler. Then the values most likely
// have to be distinct, and runs to lower this one would be spent in vain.
func isLeastUnused(t *edit.Tree, i, simpler int) bool {
	if !t.Sites[i].CanLower() {
		return false
	}
	v, rank := leastUnused(t, i)
	return rank > simpler && v == t.Sites[i].Value()
}
