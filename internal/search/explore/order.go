package explore

import (
	"cmp"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/data/recipe"
)

const (
	// repairShare of the edits are repaired. The others can prove a rule wrong.
	repairShare = 0.85
	// A rule holds once so many pairs have kept to it, and none has broken it.
	minEvidence = 4
	// Pairs are quadratic, so only so many scalars of a case are compared.
	maxCompared = 48
	// Rules that contradict each other would never settle.
	repairRounds = 8
)

// order learns how the numbers and strings of valid cases compare with each other, and
// mends an edit that breaks the pattern.
//
// Many preconditions are of this kind: a list is sorted, a start comes before its end,
// identifiers are distinct, two fields agree. Almost any edit that adds a part breaks
// them, so without the repair a valid case can grow only by luck.
//
// Two scalars have a relation, which is their roles and the steps at which their
// paths part. "A Start, and the End of an earlier element" is one. For each relation,
// order notes which of less, equal and greater it has seen in a valid case.
type order struct {
	seen map[uint64]*outcomes
	// rules is memory that each repair uses again.
	rules []rule
}

// A rule says how two scalars of a case may compare.
type rule struct {
	a, b   *scalar
	occurs [3]bool
}

type outcomes struct {
	pairs int
	// occurs is indexed by the result of compare, plus 1.
	occurs [3]bool
}

// A scalar is a number or a string of a case.
type scalar struct {
	site  int
	value choice.Value
}

func scalarsOf(c *subject) (scalars []scalar) {
	for i, s := range c.indexed().Sites {
		if c.isOrdered(i) && !c.fixed[i] && len(scalars) < maxCompared {
			scalars = append(scalars, scalar{i, s.Value()})
		}
	}
	return scalars
}

// pairs calls visit with each two scalars of one kind, and what is known of their relation.
func (o *order) pairs(c *subject, scalars []scalar, visit func(a, b *scalar, seen *outcomes)) {
	if o.seen == nil {
		o.seen = map[uint64]*outcomes{}
	}
	var seen *outcomes
	var last uint64
	for n := range scalars {
		a := &scalars[n]
		// sideA and sideB are the ancestors of a and b that are siblings.
		sideA, sideB := a.site, a.site
		for m := n + 1; m < len(scalars); m++ {
			b := &scalars[m]
			for c.Sites[c.Sites[sideA].Parent].End <= b.site {
				sideA = c.Sites[sideA].Parent
				sideB = sideA
			}
			for c.Sites[sideB].End <= b.site {
				sideB = c.Sites[sideB].End
			}
			if a.value.Kind != b.value.Kind {
				continue
			}
			// The roles are hashes already, so a weighted sum tells relations apart.
			if relation := c.roles[sideA] + 31*(c.roles[sideB]+31*(c.roles[a.site]+31*c.roles[b.site])); seen == nil || relation != last {
				if seen, last = o.seen[relation], relation; seen == nil {
					seen = &outcomes{}
					o.seen[relation] = seen
				}
			}
			visit(a, b, seen)
		}
	}
}

func compare(a, b *choice.Value) int {
	switch {
	case a.Kind.Signed():
		return cmp.Compare(a.Int(), b.Int())
	case a.Kind == choice.Float:
		return cmp.Compare(a.Float(), b.Float())
	}
	return cmp.Or(cmp.Compare(a.Bits, b.Bits), cmp.Compare(a.Text, b.Text))
}

// learn notes the relations of a valid case.
func (o *order) learn(c *subject) {
	o.pairs(c, scalarsOf(c), func(a, b *scalar, seen *outcomes) {
		seen.pairs++
		seen.occurs[1+compare(&a.value, &b.value)] = true
	})
}

// repair returns r with its scalars exchanged or changed, so that no two compare in a
// way that valid cases never do.
func (o *order) repair(r *recipe.Recipe, rng *mix.Split) *recipe.Recipe {
	c := &subject{recipe: r}
	scalars, rules := scalarsOf(c), o.rules[:0]
	o.pairs(c, scalars, func(a, b *scalar, seen *outcomes) {
		if seen.pairs >= minEvidence && seen.occurs != [3]bool{true, true, true} {
			rules = append(rules, rule{a, b, seen.occurs})
		}
	})
	o.rules = rules
	for round, broken := 0, true; broken && round < repairRounds; round++ {
		broken = false
		for _, rule := range rules {
			a, b := &rule.a.value, &rule.b.value
			switch sign := compare(a, b); {
			case rule.occurs[1+sign]:
				continue
			case sign == 0:
				*b = vary(recipe.Choice{Value: *b, Domain: c.Sites[rule.b.site].Domain()}, rng)
			case rule.occurs[1-sign]:
				*a, *b = *b, *a // this sorts, round by round
			default:
				*b = *a
			}
			broken = true
		}
	}
	d := c.Edit()
	for _, s := range scalars {
		if was := c.Sites[s.site].Last(); s.value != was.Value && was.Domain.Allows(s.value) {
			d.Set(s.site, s.value)
		}
	}
	return cmp.Or(d.Finish(), r)
}
