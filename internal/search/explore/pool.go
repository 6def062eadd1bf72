package explore

import (
	"slices"

	"github.com/compono-go/compono/internal/data/mix"
)

const (
	poolSize = 32
	// Cases are grown up to this weight. Most bugs show in small ones, which run faster.
	keptWeight = 128
	// An edit may weigh this much, and a little more with each case that has run, so
	// that a long run can climb high and a short one stays quick.
	firstLimit, lastLimit = 256, 1 << 14
)

// A pool keeps recent valid cases, no two of one outline. Small cases have few outlines,
// so however common they are, they leave most places to the rare large ones.
type pool struct {
	cases    []*subject
	outlines []uint64
	// lastSkipped is all there is to edit until some case is valid.
	lastSkipped   *subject
	heaviestFresh int
}

func (p *pool) keep(c *subject) {
	if c.weight > max(keptWeight, p.heaviestFresh) {
		return
	}
	key := outline(c.recipe.Tree, 0)
	switch at := slices.Index(p.outlines, key); {
	case at >= 0:
		p.cases[at] = c
	case len(p.cases) < poolSize:
		p.cases, p.outlines = append(p.cases, c), append(p.outlines, key)
	default:
		p.cases[key%poolSize], p.outlines[key%poolSize] = c, key
	}
}

// pick returns a case to edit or to take parts from, or nil.
func (p *pool) pick(r *mix.Split) *subject {
	if len(p.cases) == 0 {
		return p.lastSkipped
	}
	return oneOf(r, p.cases)
}

// limit returns the most that an edit may weigh after so many cases.
func (p *pool) limit(cases int) int {
	return max(min(firstLimit+cases, lastLimit), 2*p.heaviestFresh)
}

func oneOf[T any](r *mix.Split, items []T) T { return items[r.Below(len(items))] }
