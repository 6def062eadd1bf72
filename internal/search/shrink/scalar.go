package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
)

// scalar is a value that is being lowered, at one site or at several at once.
type scalar struct {
	*Shrinker
	recipe.Choice // the best value so far
	base          *tree
	sites         []int
	also          func(*draft) // if set, an edit that goes with each new value
}

func (s *Shrinker) scalarAt(sites ...int) *scalar {
	return &scalar{Shrinker: s, Choice: s.best.Sites[sites[0]].Last(), base: s.best, sites: sites}
}

// put tries v at all of the scalar's sites.
func (x *scalar) put(v choice.Value) outcome {
	if !edit.Permits(x.Choice, v) || compareValues(x.Domain, v, x.Value) >= 0 {
		return unfit
	}
	d := x.base.edit()
	for _, i := range x.sites {
		d.force(i, choice.Value{Kind: x.base.Sites[i].Value().Kind, Bits: v.Bits, Text: v.Text})
	}
	if x.also != nil {
		x.also(d)
	}
	o := x.attempt(d)
	if o == accepted {
		x.Value = v
	}
	return o
}

func (x *scalar) takes(v choice.Value) bool { return x.put(v) == accepted }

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

// lowerHard tries the first few values one by one, then the searches that do not
// take the failures for a range.
func (x *scalar) lowerHard() {
	for k := range few {
		if x.takes(x.Domain.Nth(k)) {
			return
		}
	}
	switch kind := x.Value.Kind; {
	case x.Domain.Options != nil:
	case kind.Integer():
		x.lowerIntegerHard()
	case kind == choice.Float:
		x.lowerFloatHard()
	case kind == choice.Text || kind == choice.Bytes:
		x.lowerTextHard()
	}
}

// lowerScalar lowers one number, time, string or option. An element first tries
// the simplest value that no other has, which is the best if they have to differ.
func (s *Shrinker) lowerScalar(i int) {
	t := s.best
	if !t.At(i).CanLower() {
		return
	}
	x := s.scalarAt(i)
	if x.takes(x.Domain.Simplest()) {
		return
	}
	if _, _, isElement := t.Element(i); isElement {
		if v, rank := t.leastUnused(i); x.takes(v) && rank > shortList {
			return
		}
	}
	x.lower()
}

// leastUnused returns the simplest value that no other scalar of the name of site i
// has, and how many are simpler.
func (t *tree) leastUnused(i int) (v choice.Value, rank int) {
	n := t.Sites[i]
	isRival := func(j int) bool {
		return j != i && t.Sites[j].Step.Name == n.Step.Name && t.Sites[j].Step.Kind == n.Step.Kind
	}
	for v = n.Domain().Simplest(); rank < len(t.Sites) && slices.ContainsFunc(t.Holding(v), isRival); v = n.Domain().Nth(rank) {
		rank++
	}
	return v, rank
}

// isLeastUnused reports whether site i is as low as it can be in a long list of
// distinct values. The passes would spend a hundred runs on each of those in vain.
func (t *tree) isLeastUnused(i int) bool {
	if !t.Sites[i].CanLower() {
		return false
	}
	v, rank := t.leastUnused(i)
	return rank > shortList && v == t.Sites[i].Value()
}

// lowerScalarHard is lowerScalar and lowerEquals for failures that are not a range.
func (s *Shrinker) lowerScalarHard(i int) {
	before := s.best
	for _, group := range before.equalsOf(i) {
		if s.best == before {
			s.scalarAt(group...).lowerHard()
		}
	}
	if s.best.At(i).CanLower() {
		s.scalarAt(i).lowerHard()
	}
}

// lowerEquals lowers equal scalars together.
func (s *Shrinker) lowerEquals(i int) {
	before := s.best
	for _, group := range before.equalsOf(i) {
		if s.best == before {
			s.scalarAt(group...).lower()
		}
	}
}

// equalsOf returns the groups of equal scalars that start at site i: all of them,
// and those in fields of the same name, since the others may be equal by chance.
func (t *tree) equalsOf(i int) [][]int {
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

// relabel exchanges a value with a simpler one everywhere, or in all fields of its
// name. That keeps which scalars are equal, as the keys of operations need.
func (s *Shrinker) relabel(i int) {
	t := s.best
	n := t.At(i)
	if !n.CanLower() {
		return
	}
	for k := range few / 2 {
		simpler := n.Domain().Nth(k)
		if compareValues(n.Domain(), simpler, n.Value()) >= 0 {
			return
		}
		if s.try(t.exchange(i, simpler, false)) || s.try(t.exchange(i, simpler, true)) {
			return
		}
		// If they are indices, the elements that they refer to change places too.
		if list, _, ok := t.Element(i); ok && n.IsInteger() && max(n.Value().Bits, simpler.Bits) < uint64(t.Sites[list].Len()) {
			kids := t.Kids(list)
			if t.Sites[list].Stride() == 1 && s.try(t.exchange(i, simpler, false).swap(kids[n.Value().Bits], kids[simpler.Bits])) {
				return
			}
		}
	}
}

// exchange puts v where the value of site i is, and that value where v is.
func (t *tree) exchange(i int, v choice.Value, anyName bool) *draft {
	d, n := t.edit(), t.Sites[i]
	for _, change := range [][2]choice.Value{{n.Value(), v}, {v, n.Value()}} {
		for _, j := range t.Holding(change[0]) {
			if (anyName || t.Sites[j].Step.Name == n.Step.Name) && t.Sites[j].Domain().Allows(change[1]) {
				d.set(j, change[1])
			}
		}
	}
	return d
}
