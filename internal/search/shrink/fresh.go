package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/search/edit"
	"github.com/compono-go/compono/seed"
)

// This file is the second stage of Explain, which tests its result on fresh values.

// How many fresh cases in a row must fail. If a few have passed, the failure depends
// on more than it showed, and is checked for longer.
const (
	freshCases         = 30
	freshCasesIfUnsure = 100
	freshAttempts      = 1000 // rules may reject most
)

// varyAtRandom gives fresh values to all that is not marked, until many in a row have
// failed, and reports whether it got there.
func (e *explainer) varyAtRandom() bool {
	wanted, markedBefore := freshCases, e.marked
	e.failures = 0
	for reseed := seed.Seed(1); reseed <= freshAttempts && e.hasFreeLeaf(); reseed++ {
		e.varyTogether(nil, e.freeSpots(0, 0), e.resample(reseed))
		if e.marked > markedBefore {
			wanted = freshCasesIfUnsure
		}
		if e.failures >= wanted {
			return true
		}
	}
	return false
}

func (e *explainer) hasFreeLeaf() bool {
	for i, n := range e.best.Sites {
		if len(n.Choices) > 0 && (n.IsScalar() || len(n.Kids) == 0) && !e.isMarked(lastSpot(e.best, i)) {
			return true
		}
	}
	return false
}

// freeSpots returns the outermost choices that are free to change, at and below site
// i and from its choice c on. A pointer or a variant that holds a mark is not free.
// A length that does is, since the collection can still end differently.
func (e *explainer) freeSpots(i, c int) (free []spot) {
	n := e.best.Sites[i]
	for k := c; k < len(n.Choices); k++ {
		if e.isMarked(spot{i, k}) {
			c = k + 1
		}
	}
	isFree := c < len(n.Choices)
	if isFree && !e.kidsHoldMark(i) && e.isHolder(spot{i, c}) {
		return []spot{{i, c}}
	}
	for _, kid := range e.best.Kids(i) {
		free = append(free, e.freeSpots(kid, 0)...)
	}
	if isFree && (n.Len() > 0 || !e.isHolder(lastSpot(e.best, i))) {
		free = append(free, lastSpot(e.best, i))
	}
	return free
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
