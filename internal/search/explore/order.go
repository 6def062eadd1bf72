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
}

type outcomes struct {
	pairs int
	// occurs is indexed by the result of compare, plus 1.
	occurs [3]bool
}

// pairs calls visit with each two comparable scalars of c, and their relation.
func pairs(c *subject, visit func(a, b int, relation uint64)) {
	var scalars []int
	kinds := make([]choice.Kind, len(c.indexed().Sites))
	for i, s := range c.indexed().Sites {
		if (s.IsNumber() || s.IsText()) && !c.fixed[i] && len(scalars) < maxCompared {
			scalars, kinds[i] = append(scalars, i), s.Value().Kind
		}
	}
	for n, a := range scalars {
		// sideA and sideB are the ancestors of a and b that are siblings.
		sideA, sideB := a, a
		for _, b := range scalars[n+1:] {
			for c.Sites[c.Sites[sideA].Parent].End <= b {
				sideA = c.Sites[sideA].Parent
				sideB = sideA
			}
			for c.Sites[sideB].End <= b {
				sideB = c.Sites[sideB].End
			}
			if kinds[a] == kinds[b] {
				visit(a, b, blend(blend(c.roles[sideA], c.roles[sideB]), c.roles[a]*3+c.roles[b]))
			}
		}
	}
}

func compare(a, b choice.Value) int {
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
	if o.seen == nil {
		o.seen = map[uint64]*outcomes{}
	}
	pairs(c, func(a, b int, relation uint64) {
		seen := o.seen[relation]
		if seen == nil {
			seen = &outcomes{}
			o.seen[relation] = seen
		}
		seen.pairs++
		seen.occurs[1+compare(c.Sites[a].Value(), c.Sites[b].Value())] = true
	})
}

// repair returns r with its scalars exchanged or changed, so that no two compare in a
// way that valid cases never do.
func (o *order) repair(r *recipe.Recipe, rng *mix.Split) *recipe.Recipe {
	type rule struct {
		a, b   int
		occurs [3]bool
	}
	var rules []rule
	c := &subject{recipe: r}
	pairs(c, func(a, b int, relation uint64) {
		if seen := o.seen[relation]; seen != nil && seen.pairs >= minEvidence && seen.occurs != [3]bool{true, true, true} {
			rules = append(rules, rule{a, b, seen.occurs})
		}
	})
	if len(rules) == 0 {
		return r
	}
	values := make([]choice.Value, len(c.Sites))
	for i, s := range c.Sites {
		values[i] = s.Value()
	}
	for round, broken := 0, true; broken && round < repairRounds; round++ {
		broken = false
		for _, rule := range rules {
			a, b := &values[rule.a], &values[rule.b]
			switch sign := compare(*a, *b); {
			case rule.occurs[1+sign]:
				continue
			case sign == 0:
				*b = vary(recipe.Choice{Value: *b, Domain: c.Sites[rule.b].Domain()}, rng)
			case rule.occurs[1-sign]:
				*a, *b = *b, *a // this sorts, round by round
			default:
				*b = *a
			}
			broken = true
		}
	}
	d := c.Edit()
	for i, s := range c.Sites {
		if values[i] != s.Value() && s.Domain().Allows(values[i]) {
			d.Set(i, values[i])
		}
	}
	return cmp.Or(d.Finish(), r)
}
