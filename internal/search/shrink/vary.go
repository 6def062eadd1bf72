package shrink

import (
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/seed"
)

// A variation changes site i of a draft, if its rules allow. Neighbouring sites
// have different turns, and get different values, so that equal ones come apart.
type variation func(d *draft, i, turn int)

// variations are what a leaf has to withstand to count as not mattering.
var variations = []variation{
	nudge,
	func(d *draft, i, turn int) { extreme(d, i, turn%2 == 0) },
	func(d *draft, i, turn int) { extreme(d, i, turn%2 == 1) },
	resample,
	func(d *draft, i, turn int) { resample(d, i, -turn-2) },
}

// nudge takes the next simplest value, such as 1 for 0, or an empty slice for nil.
func nudge(d *draft, i, _ int) {
	n := d.Base.Sites[i]
	for k := range 3 {
		if v := n.Domain().Nth(k); v != n.Value() {
			d.set(i, v)
			return
		}
	}
}

// extreme takes a value at one end of the domain, or fills what is nil or empty.
func extreme(d *draft, i int, high bool) {
	n := d.Base.Sites[i]
	domain := n.Domain()
	lo, hi := bounds(domain)
	v := lo
	if high {
		v = hi
	}
	switch {
	case domain.Options != nil:
		v = domain.Options[len(domain.Options)/2]
		if high {
			v = domain.Options[len(domain.Options)-1]
		}
	case domain.Kind == choice.Text || domain.Kind == choice.Bytes:
		v, _ = domain.Nearest(choice.TextValue("Z 9"))
		if high {
			v, _ = domain.Nearest(choice.TextValue(strings.Repeat("é~\n", 25)))
		}
	case domain.Kind == choice.Length:
		v = choice.LengthValue(int(min(domain.Min+1, domain.Max)))
		if high {
			v = choice.LengthValue(int(min(domain.Min+few, domain.Max)))
		}
	case domain.Kind == choice.Pointer || domain.Kind == choice.Variant || domain.Kind == choice.Bool:
		v = domain.Nth(1)
	}
	if !domain.Allows(v) || v.Kind == choice.Nil {
		resample(d, i, len(d.Base.Sites)+i)
	} else if v != n.Value() {
		d.set(i, v)
	}
}

// resample takes what the default distribution gives.
func resample(d *draft, i, turn int) {
	n := d.Node(i)
	n.Choices, n.Reseed = n.Choices[:len(n.Choices)-1], seed.Seed(turn+1)
}

// lengthen adds an element to a collection.
func lengthen(d *draft, i, _ int) {
	if n := d.Base.Sites[i]; uint64(n.Len()) < n.Domain().Max {
		list := d.Resize(i)
		for k := range n.Stride() {
			list.Kids = append(list.Kids, &recipe.Node{Step: n.Kids[k].Step})
		}
	}
}
