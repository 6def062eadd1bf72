package shrink

import "math/bits"

// sweep applies edit to as much of the range from lo to hi as it will take: to
// all of it, or else to each half. One item that must stay costs about 2 log n
// tries. The later half goes first, so that a deletion moves nothing still to come.
func sweep(lo, hi int, edit func(lo, hi int) bool) {
	if lo >= hi || edit(lo, hi) || hi-lo == 1 {
		return
	}
	mid := (lo + hi) / 2
	sweep(mid, hi, edit)
	sweep(lo, mid, edit)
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

// descent searches for the least number that fails, where try(k) tries the case
// for k and the best case stands for hi.
type descent struct {
	try    func(k uint64) outcome
	lo, hi uint64 // what is below lo is taken to pass
	reach  uint64 // how many unfit numbers in a row to step over
}

func (s *Shrinker) descent(n uint64, try func(k uint64) outcome) *descent {
	// An unfit number costs no run, but it does cost a build of the whole tree.
	const nodesToSpare = 1 << 14
	return &descent{try: try, hi: n, reach: uint64(min(max(nodesToSpare/len(s.best.sites), 2), 256))}
}

// descend lowers n, and returns where it ended. Most numbers end small, so it
// looks there first. It bisects only if some number just below fails too: one that
// must equal another would waste 64 runs.
func (s *Shrinker) descend(n uint64, try func(k uint64) outcome) uint64 {
	d := s.descent(n, try)
	for _, k := range []uint64{0, 1, 2, 4, 16, 1 << 8, 1 << 16, 1 << 32} {
		if d.lo <= k && k < d.hi {
			d.probe(k)
		}
	}
	if d.hi < n || d.stepDown() {
		d.bisect()
	}
	return d.hi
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
		if o == refused || j-k == d.reach {
			d.lo = j + 1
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

// descendHard lowers a number whose failures are not a range: those with some
// remainder, some bit or some last digits.
func (s *Shrinker) descendHard(n uint64, try func(k uint64) outcome) {
	for _, stride := range strides(n) {
		if stride <= n && try(n-stride) == accepted {
			s.descend(n/stride-1, func(k uint64) outcome { return try(n%stride + k*stride) })
			return
		}
	}
	for bit := uint64(1) << 63; bit > 0; bit >>= 1 {
		if n&bit != 0 && try(n&^bit) == accepted {
			n &^= bit
		}
	}
	for power := uint64(1e19); power >= 10; power /= 10 {
		// Without the leading digits, or without the last ones.
		for _, k := range []uint64{n % power, n / power} {
			if power <= n && try(k) == accepted {
				n = k
				break
			}
		}
	}
	s.descent(n, try).bisect()
}

// strides returns the moduli that are worth a try for n. A large number is seldom
// the least that fails, so it is given more.
func strides(n uint64) []uint64 {
	last := uint64(16)
	if n > 1<<12 {
		last = 128
	}
	var all []uint64
	for stride := uint64(2); stride <= last; stride++ {
		if stride <= 16 || stride > 64 { // each of the others divides one of these
			all = append(all, stride)
		}
	}
	return append(all, 60, 100, 256, 1000, 3600, 86400, 7*86400)
}
