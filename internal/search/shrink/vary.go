package shrink

import (
	"slices"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
	"github.com/compono-go/compono/seed"
)

// This file is the first stage of Explain: the variations that are likely to end a failure.

func (e *explainer) varyDeliberately() {
	t := e.best
	var leaves, lists []spot
	for i, n := range t.Sites {
		switch at := lastSpot(t, i); {
		case n.IsScalar() && e.cannotBeLower(i):
			e.mark(at)
		case n.Len() > 0:
			lists = append(lists, at)
		case len(n.Choices) > 0 && (n.IsScalar() || len(n.Kids) == 0):
			leaves = append(leaves, at)
		}
	}
	e.copyMarkedParts()
	// Any two leaves are apart in one of these, as two equal bools need.
	for bit := 1; bit < len(leaves); bit <<= 1 {
		e.varyTogether(nil, leaves, func(d *edit.Draft, at spot) {
			if k, _ := slices.BinarySearchFunc(leaves, at, func(a, b spot) int { return a.site - b.site }); k&bit != 0 {
				nudge(d, at)
			}
		})
	}
	for _, vary := range []variation{nudge, extreme(true), extreme(false)} {
		e.varyTogether(nil, leaves, vary)
	}
	for i := len(t.Sites) - 1; i > 0; i-- {
		e.varyHolders(i)
	}
	e.copyMarkedParts() // again, for what has been marked since
	// Last, because new elements can fail by themselves and hide the rest.
	for _, count := range []int{1, few} {
		e.varyTogether(nil, lists, func(d *edit.Draft, at spot) { extend(d, at.site, count, 0) })
	}
}

// cannotBeLower reports whether a simpler value at site i ends the failure. Shrinking
// has run most of these cases. If no other value fits at all, a filter ties this
// one to another, and it matters too.
func (e *explainer) cannotBeLower(i int) bool {
	t := e.best
	n := t.Sites[i]
	if edit.IsSimplest(n.Last()) {
		return false
	}
	// Inside a run of equal elements, the same part of the element before tells.
	for j := i; j > 0; j = t.Sites[j].Parent {
		if isInsideRun(t, j) {
			return e.isMarked(lastSpot(t, i-(t.Sites[j].End-j)))
		}
	}
	values := otherValues(n.Last())
	simpler := slices.DeleteFunc(slices.Clone(values), func(v choice.Value) bool { return compareValues(n.Domain(), v, n.Value()) >= 0 })
	verdict, ok := e.firstVerdict(i, append(simpler, values...))
	return ok && verdict != Failed || !ok && n.Step.Kind != choice.MapKey
}

// varyHolders marks the pointers, variants and length of site i that matter in
// themselves, and not only because they hold a part that does.
func (e *explainer) varyHolders(i int) {
	t := e.best
	n := t.Sites[i]
	if isInsideRun(t, i) {
		return
	}
	for c, was := range slices.Backward(n.Choices) {
		matters := false
		switch was.Value.Kind {
		case choice.Variant:
			for k := range min(len(was.Domain.Variants), few/2) {
				d := t.Edit()
				d.Node(i).Choices[c].Value = was.Domain.Variant(k)
				matters = matters || k != int(was.Value.Bits) && e.ends(d)
			}
		case choice.Length:
			last := n.Len() - 1
			if last >= 0 && !slices.ContainsFunc(t.Kids(i)[last*n.Stride():], func(kid int) bool { return e.holdsMark[kid] }) {
				matters = e.ends(t.Edit().Cut(i, last, last+1))
			}
		default:
		}
		canBeNil := was.Value.Kind >= choice.Pointer && was.Domain.Nilable && !e.holdsMark[i]
		if matters || canBeNil && e.ends(chooseAnew(t.Edit(), i, c, choice.Value{})) {
			e.mark(spot{i, c})
		}
	}
}

// copyMarkedParts makes other parts equal to one that holds a mark. If the failure
// needs two parts to differ, both matter, but chance would hardly ever show that.
func (e *explainer) copyMarkedParts() {
	t := e.best
	var sources []int
	for i := len(t.Sites) - 1; i > 0 && len(sources) < 2*few; i-- {
		if e.holdsMark[i] {
			sources = append(sources, i)
		}
	}
	for _, i := range slices.Backward(sources) { // a whole before its parts
		from := map[spot]*recipe.Node{}
		var spots []spot
		for j := 1; j < len(t.Sites); j++ {
			if isApart := t.Sites[j].End <= i || j >= t.Sites[i].End; isApart && t.Sites[j].Shape == t.Sites[i].Shape {
				spots = e.differences(j, t.Sites[i].Node, from, spots)
				j = t.Sites[j].End - 1
			}
		}
		e.varyTogether(nil, spots, func(d *edit.Draft, at spot) {
			switch source := (edit.Site{Node: from[at]}); {
			case source.Node == nil:
			case !source.IsScalar() || !t.Sites[at.site].IsScalar():
				d.Replace(at.site, source.Node)
			case edit.Permits(t.Sites[at.site].Last(), source.Value()):
				d.Set(at.site, source.Value())
			}
		})
	}
}

// differences appends the unmarked spots at and below site i that differ from the same
// place in source, and notes that place in from.
func (e *explainer) differences(i int, source *recipe.Node, from map[spot]*recipe.Node, spots []spot) []spot {
	n := e.best.Sites[i]
	for c := range min(len(n.Choices), len(source.Choices)) {
		if n.Choices[c].Value == source.Choices[c].Value {
			continue
		}
		if e.holdsMark[i] && !n.IsScalar() {
			return spots
		}
		from[spot{i, c}], spots = source, append(spots, spot{i, c})
		if !n.IsScalar() {
			return spots
		}
	}
	for k, kid := range e.best.Kids(i)[:min(len(n.Kids), len(source.Kids))] {
		spots = e.differences(kid, source.Kids[k], from, spots)
	}
	return spots
}

// nudge takes the next simplest value, such as 1 for 0, or an empty slice for nil.
func nudge(d *edit.Draft, at spot) {
	n := d.Base.Sites[at.site]
	for k := range 3 {
		if v := n.Domain().Nth(k); v != n.Value() && n.Domain().Allows(v) {
			d.Set(at.site, v)
			return
		}
	}
}

// extreme takes a value at one end of the domain, or fills what is nil or empty.
// Neighbouring sites go to opposite ends, so that equal ones come apart.
func extreme(evenGoHigh bool) variation {
	return func(d *edit.Draft, at spot) {
		n := d.Base.Sites[at.site]
		if v := extremeOf(n.Domain(), at.site%2 == 0 == evenGoHigh); v != n.Value() && n.Domain().Allows(v) {
			d.Set(at.site, v)
		}
	}
}

func extremeOf(d *choice.Domain, high bool) choice.Value {
	var lo, hi choice.Value
	switch {
	case d.Options != nil:
		lo, hi = d.Options[len(d.Options)/2], d.Options[len(d.Options)-1]
	case d.Kind == choice.Text || d.Kind == choice.Bytes:
		lo, _ = d.Nearest(choice.TextValue("Z 9"))
		hi, _ = d.Nearest(choice.TextValue(strings.Repeat("é~\n", 25)))
	case d.Kind == choice.Length:
		lo, hi = choice.LengthValue(int(min(d.Min+1, d.Max))), choice.LengthValue(int(min(d.Min+few, d.Max)))
	case d.Kind == choice.Pointer || d.Kind == choice.Variant || d.Kind == choice.Bool:
		return d.Nth(1)
	default:
		lo, hi = bounds(d)
	}
	if high {
		return hi
	}
	return lo
}

// extend adds elements to a collection, as far as it has room. They are the simplest
// ones, or random ones if reseed is not 0.
func extend(d *edit.Draft, i, count int, reseed seed.Seed) {
	n := d.Base.Sites[i]
	if n.Len() == 0 {
		return
	}
	for range min(count, int(n.Domain().Max)-n.Len()) {
		list := d.Resize(i)
		for k := range n.Stride() {
			list.Kids = append(list.Kids, &recipe.Node{Step: n.Kids[k].Step, Reseed: reseed})
		}
	}
}
