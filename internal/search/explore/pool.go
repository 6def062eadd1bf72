package explore

import (
	"math/bits"

	"github.com/compono-go/compono/internal/data/mix"
)

const (
	// shelfSize is how many cases of one size are kept.
	shelfSize = 32
	// Cases are grown up to this weight. Most bugs show in small ones, which run faster.
	keptWeight = 128
	// An edit may weigh this much, and a little more with each case that has run, so
	// that a long run can climb high and a short one stays quick.
	firstLimit, lastLimit = 256, 1 << 14
)

// A pool keeps valid cases: for each size, the newest of each outline. Picking a size
// first gives the rare large ones as many edits as the common small ones.
type pool struct {
	shelves []*shelf
	// lastSkipped is all there is to edit until some case is valid.
	lastSkipped   *subject
	heaviestFresh int
}

type shelf struct {
	size     int
	cases    []*subject
	outlines []uint64
}

// sizeClass grows by two with each doubling of the weight.
func sizeClass(weight int) int { return bits.Len(uint(weight * weight)) }

func (p *pool) keep(c *subject) {
	if c.weight > max(keptWeight, p.heaviestFresh) {
		return
	}
	sh, key := p.shelf(sizeClass(c.weight)), outline(c.recipe.Tree, 0)
	at := len(sh.cases)
	for i, kept := range sh.outlines {
		if kept == key {
			at = i
		}
	}
	if at == shelfSize {
		at = int(key % shelfSize)
	} else if at == len(sh.cases) {
		sh.cases, sh.outlines = append(sh.cases, nil), append(sh.outlines, 0)
	}
	sh.cases[at], sh.outlines[at] = c, key
}

func (p *pool) shelf(size int) *shelf {
	for _, sh := range p.shelves {
		if sh.size == size {
			return sh
		}
	}
	p.shelves = append(p.shelves, &shelf{size: size})
	return p.shelves[len(p.shelves)-1]
}

// pick returns a case to edit or to take parts from, or nil.
func (p *pool) pick(r *mix.Split) *subject {
	if len(p.shelves) == 0 {
		return p.lastSkipped
	}
	return oneOf(r, oneOf(r, p.shelves).cases)
}

// limit returns the most that an edit may weigh after so many cases.
func (p *pool) limit(cases int) int {
	return max(min(firstLimit+cases, lastLimit), 2*p.heaviestFresh)
}

// kept returns a few cases of each size.
func (p *pool) kept() (cases []*subject) {
	for _, sh := range p.shelves {
		cases = append(cases, sh.cases[:min(len(sh.cases), 8)]...)
	}
	return cases
}

func oneOf[T any](r *mix.Split, items []T) T { return items[r.Below(len(items))] }
