package shrink

import (
	"math/bits"
	"slices"
)

// The searches in this file know nothing of trees. They work on positions in a
// sequence or on numbers from 0 up, and are given a function that tries one.

// sweep applies edit to as much of a sequence as it will take: to all of it, or
// else to each half. One item that must stay costs about 2 log n tries. Both halves
// are tried before either is split, so that the tries soon run on a small case.
func sweep(length func() int, edit func(lo, hi int) bool) {
	var split func(lo, hi int)
	split = func(lo, hi int) {
		if lo < 0 || hi-lo < 2 {
			return
		}
		mid := (lo + hi) / 2
		laterDone := edit(mid, hi)
		before := length()
		earlierDone := edit(lo, mid)
		if gone := before - length(); !laterDone {
			split(mid-gone, hi-gone)
		}
		if !earlierDone {
			split(lo, mid)
		}
	}
	if n := length(); n > 0 && !edit(0, n) {
		split(0, n)
	}
}

// trim deletes from a run of equal items that cannot go as a whole. Only the
// number of them counts, so it bisects that.
func trim(lo, hi int, cut func(lo, hi int) bool) {
	for step := hi - lo; step > 1; {
		if step = (step + 1) / 2; step < hi-lo && cut(hi-step, hi) {
			hi -= step
		}
	}
}

// descend looks for the least number that fails, given that n does, on the assumption
// that all numbers between the two fail as well.
//
// Most numbers end small, so it looks there first. It bisects only if some smaller
// number fails too: a number that must equal another would waste 64 runs.
func (s *Shrinker) descend(n uint64, try func(k uint64) outcome) {
	var failures, spacing, top uint64
	d := s.descent(n, func(k uint64) outcome {
		o := try(k)
		if o == accepted {
			failures, spacing = failures+1, gcd(spacing, n-k)
			if k < n-1 { // n may be in another range, far above, and so may the number next to it
				top = max(top, k)
			}
		}
		return o
	})
	for _, k := range []uint64{0, 1, 2, 4, 16, 1 << 8, 1 << 16, 1 << 32} {
		if d.lo <= k && k < d.hi {
			d.probe(k)
		}
	}
	if d.hi < n || d.stepDown() {
		d.bisect()
	}
	if failures >= 4 && spacing == 1 {
		s.edges[d.hi] = max(s.edges[d.hi], top, d.hi)
	}
}

// descent is the state of a search for the least number that fails. A number can be
// unfit, as when a filter rejects it. That tells nothing, so the search steps over it.
type descent struct {
	try   func(k uint64) outcome
	lo    uint64 // what is below it is taken to pass
	hi    uint64 // it fails
	reach uint64 // how many unfit numbers in a row to step over
}

func (s *Shrinker) descent(n uint64, try func(k uint64) outcome) *descent {
	// An unfit number costs no run, but it does cost a build of the whole tree.
	const nodesToSpare = 1 << 14
	return &descent{try: try, hi: n, reach: uint64(min(max(nodesToSpare/len(s.best.Sites), 2), 256))}
}

// probe tries the first number from k up that fits.
func (d *descent) probe(k uint64) {
	for j := k; ; j++ {
		o := accepted // as hi itself is
		if j < d.hi {
			o = d.try(j)
		}
		if o == accepted {
			d.hi = k // nothing from k up to j fits
			return
		}
		if o == refused {
			d.lo = j + 1
			return
		}
		if j-k == d.reach { // a rule excludes the whole stretch, and likely the next one too
			d.lo, d.reach = j+1, max(d.reach/2, 2)
			return
		}
	}
}

// stepDown tries the first number below hi that fits.
func (d *descent) stepDown() bool {
	for j := d.hi; j > d.lo && d.hi-j < d.reach; j-- {
		if o := d.try(j - 1); o != unfit {
			if o == accepted {
				d.hi = j - 1
			}
			return o == accepted
		}
	}
	return false
}

// bisect first finds the number of bits, then the number.
func (d *descent) bisect() {
	for d.lo < d.hi {
		mid := d.lo + (d.hi-d.lo)/2
		if short, long := bits.Len64(d.lo), bits.Len64(d.hi); long-short > 2 {
			mid = 1 << ((short + long - 1) / 2)
		}
		d.probe(mid)
	}
}

// descendScattered lowers a number whose failures follow some pattern other than a
// range, and reports whether it did.
func (s *Shrinker) descendScattered(n uint64, try func(k uint64) outcome) bool {
	_, isEdge := s.edges[n]
	takes := func(k uint64) bool { return k < n && try(k) == accepted }
	return rescale(n, takes) || clearBits(n, takes) || slices.ContainsFunc(strides(n, isEdge), func(stride uint64) bool {
		if stride == 0 || !takes(n-stride) {
			return false
		}
		s.descend(n/stride-1, func(k uint64) outcome { return try(n%stride + k*stride) })
		return true
	})
}

// rescale keeps the leading digits of a large number, as a bug in rounding or in
// units needs. It rounds up, since n is the low end of what fails.
func rescale(n uint64, takes func(uint64) bool) bool {
	return n > 1000 && slices.ContainsFunc([]uint64{1000, 1024, 10}, func(unit uint64) bool { return takes((n-1)/unit + 1) })
}

// clearBits clears each bit that it can, until a few in a row are needed.
func clearBits(n uint64, takes func(uint64) bool) (found bool) {
	for bit, needed := uint64(1)<<63, 0; bit > 0 && needed < few; bit >>= 1 {
		if n&bit == 0 {
			continue
		}
		if needed++; takes(n &^ bit) {
			n, needed, found = n&^bit, 0, true
		}
	}
	return found
}

// strides returns the amounts that are worth taking from n, to keep its remainder by
// some modulus. An edge is unlikely to have one, and gets only the usual ones.
func strides(n uint64, isEdge bool) []uint64 {
	const day = 24 * 60 * 60
	all := []uint64{2, 3, 4, 5, 6, 7, 8, 10, 16, 60, 100, 256, 1000, day}
	if isEdge {
		return all
	}
	all = append(all, 9, 11, 12, 13, 14, 15, 360, 7*day, n/2, n/3, n/10)
	if n < 1000 {
		return all
	}
	// A product tries several primes in one run.
	product := uint64(1)
	for _, prime := range []uint64{17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 101} {
		if product > n/8/prime {
			all, product = append(all, product), 1
		}
		product *= prime
	}
	return append(all, product)
}

// descendBySampling is the last resort, for failures with no pattern that the others
// know. It tries evenly spaced numbers from the least up: below n, and then in its top
// eighth. That takes many runs, so it leaves out a number that has a likely reason to be
// the least: a small one, the low end of a wide range, or a limit such as 2^16 or 2^16-1.
func (s *Shrinker) descendBySampling(n uint64, try func(k uint64) outcome) {
	const points = 64
	top, isEdge := s.edges[n]
	if n <= 1000 || isEdge && top-n > n/10 && !s.isScattered || n&(n-1) == 0 || n&(n+1) == 0 {
		return
	}
	for _, width := range []uint64{n, n / 8} {
		step := width/points | 1 // an odd step meets more remainders
		for k := step; k < width; k += min(step, width-k) {
			if try(n-width+k) == accepted {
				s.isScattered = true
				return
			}
		}
	}
}
