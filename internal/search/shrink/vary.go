package shrink

import (
	"slices"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
	"github.com/compono-go/compono/seed"
)

// A variation changes one choice of a draft, if its rules allow. Explain uses them.
type variation func(d *edit.Draft, at spot)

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

// resample returns the variation that takes what the default distribution gives. A
// collection that holds a mark keeps its elements up to the last mark, and gets a
// random number of fresh ones after them.
func (e *explainer) resample(reseed seed.Seed) variation {
	return func(d *edit.Draft, at spot) {
		t := d.Base
		site := t.Sites[at.site]
		if site.Len() == 0 || !e.kidsHoldMark(at.site) {
			n := d.Node(at.site)
			if n.Choices, n.Reseed = n.Choices[:at.choice], reseed; e.isHolder(at) {
				n.Kids = nil
			}
			return
		}
		random := mix.Split(uint64(reseed)<<32 + uint64(at.site))
		if random.Below(4) > 0 {
			extend(d, at.site, 1+random.Below(few), reseed)
			return
		}
		for k, kid := range slices.Backward(t.Kids(at.site)) {
			if needed := max(k/site.Stride()+1, int(site.Domain().Min)); e.holdsMark[kid] {
				d.Cut(at.site, needed, site.Len())
				return
			}
		}
	}
}
