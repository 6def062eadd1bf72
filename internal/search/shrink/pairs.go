package shrink

import (
	"math"
	"math/bits"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
)

// numbersAfter returns the next few numbers of the kind of site i. Those that are
// still the simplest count only if they are of its shape.
func (t *tree) numbersAfter(i, count int) []int {
	n := t.At(i)
	if !n.IsNumber() || n.Value().Bits == 0 {
		return nil
	}
	return t.Following(i, count, func(m site) bool {
		return m.IsNumber() && m.IsFloat() == n.IsFloat() && (m.Value().Kind == choice.Instant) == (n.Value().Kind == choice.Instant) &&
			(m.CanLower() || m.Shape == n.Shape)
	})
}

// lowerNeighbours lowers integers that are close to each other by the same amount.
// One at a time, each could move only as far as the others let it.
func (s *Shrinker) lowerNeighbours(i int) {
	t := s.best
	n := t.At(i)
	if !n.IsInteger() || !n.CanLower() {
		return
	}
	near := []int{i}
	for _, j := range t.numbersAfter(i, few) {
		if gap(n.Value(), t.Sites[j].Value()) <= rayTo(n.Last()).length/4 {
			near = append(near, j)
		}
	}
	if len(near) > 1 {
		s.shift(near)
	}
}

// shift lowers the first of some integers, and moves the others by as much.
func (s *Shrinker) shift(sites []int) bool {
	t := s.best
	r := rayTo(t.Sites[sites[0]].Last())
	s.descend(r.length, func(k uint64) outcome {
		d := t.edit()
		for _, j := range sites {
			d.move(j, (k-r.length)*r.unit)
		}
		return s.attempt(d)
	})
	return s.best != t
}

// move adds to the integer at site i. Its bounds may have moved with an earlier
// draw, so those of a draw are left to the fitter.
func (d *draft) move(i int, delta uint64) *draft {
	n := d.Base.Sites[i]
	if n.Step.Kind == choice.Param && d.Touched() > 0 {
		return d.force(i, plus(n.Value(), delta))
	}
	return d.set(i, plus(n.Value(), delta))
}

// shiftIntegers moves the integers from site i on by the same amount, or negates
// them, which keeps their differences: all of them, or those of its name.
func (s *Shrinker) shiftIntegers(i int) {
	t := s.best
	n := t.At(i)
	if !n.IsInteger() || !n.CanLower() || len(t.Sites) > largeTree {
		return
	}
	for _, anyName := range []bool{false, true} {
		group := append([]int{i}, t.Following(i, len(t.Sites), func(m site) bool {
			return m.IsInteger() && m.Value().Kind == n.Value().Kind && (anyName && m.CanLower() || m.Step.Name == n.Step.Name)
		})...)
		negated := t.edit()
		for _, j := range group {
			negated.move(j, -(2 * t.Sites[j].Value().Bits))
		}
		if len(group) > 1 && (s.shift(group) || s.try(negated)) {
			return
		}
	}
}

// mergeNumbers deletes an element, and adds its number to another.
func (s *Shrinker) mergeNumbers(i int) {
	for again := true; again; {
		again = s.merge(i, few/2)
	}
}

// mergeLongList merges neighbours in a long list, before each is lowered by itself.
func (s *Shrinker) mergeLongList(i int) {
	for again := s.best.At(i).IsNumber(); again; {
		list, _, ok := s.best.Element(i)
		again = ok && s.best.Sites[list].Len() > few && s.merge(i, 1) && s.best.At(i).IsNumber()
	}
}

func (s *Shrinker) merge(i, partners int) bool {
	t := s.best
	return slices.ContainsFunc(t.numbersAfter(i, partners), func(j int) bool {
		list, position, ok := t.Element(i)
		from, to := t.Sites[i], t.Sites[j]
		return ok && to.Step.Name == from.Step.Name &&
			s.try(t.edit().set(j, sum(to, from.Value())).cut(list, position, position+1).smaller())
	})
}

// sum adds v to the number at a site, as the site's Go type would.
func sum(to site, v choice.Value) choice.Value {
	if to.IsFloat() {
		return floatIn(to.Domain(), to.Value().Float()+v.Float())
	}
	return wrap(plus(to.Value(), v.Bits), to.Domain().Width)
}

// moveAmount lowers a number and raises a later one by as much, which keeps their sum.
func (s *Shrinker) moveAmount(i int) {
	for k := 0; s.best.At(i).CanLower() && k < len(s.best.numbersAfter(i, few/2)); k++ {
		t := s.best
		j := t.numbersAfter(i, few/2)[k]
		from, to := t.Sites[i], t.Sites[j]
		if from.IsFloat() {
			s.moveFloat(i, j)
			continue
		}
		r := rayTo(from.Last())
		moved := func(left uint64) outcome {
			return s.attempt(t.edit().set(i, r.at(left)).set(j, sum(to, choice.Value{Bits: (r.length - left) * r.unit})))
		}
		lo, hi := bounds(to.Domain())
		room := gap(to.Value(), hi)
		if r.unit != 1 {
			room = gap(to.Value(), lo)
		}
		least := r.length - min(room, r.length)
		if moved(0) != accepted && least < r.length && moved(least) != accepted && moved(r.length-1) == accepted {
			s.descent(r.length-1, moved).bisect()
		}
	}
}

func (s *Shrinker) moveFloat(i, j int) {
	t := s.best
	from, to := t.Sites[i], t.Sites[j]
	f, g := from.Value().Float(), to.Value().Float()
	lo, hi := to.Domain().FloatBounds()
	moved := func(left float64) outcome {
		return s.attempt(t.edit().set(i, floatIn(from.Domain(), left)).set(j, floatIn(to.Domain(), g+(f-left))))
	}
	for _, left := range []float64{from.Domain().Simplest().Float(), f + g - min(max(f+g, lo), hi), math.Trunc(f)} {
		if moved(left) == accepted {
			return
		}
	}
	// The property itself may limit the later number, so move as many ones as it takes.
	whole := func(k uint64) outcome { return moved(math.Copysign(float64(k), f)) }
	if size := math.Abs(f); f == math.Trunc(f) && 1 < size && size < 1<<53 && whole(uint64(size)-1) == accepted {
		s.descent(uint64(size)-1, whole).bisect()
	}
}

// lowerPairs changes two numbers in a way that keeps some relation between them.
func (s *Shrinker) lowerPairs(i int) {
	t := s.best
	for _, j := range t.numbersAfter(i, few/2) {
		isInteger := t.Sites[i].IsInteger()
		if isInteger && s.mirror(i, j) ||
			t.Sites[i].CanLower() && (s.trade(i, j) || isInteger && (s.shift([]int{i, j}) || s.keepRatio(i, j) || s.keepProduct(i, j))) {
			return
		}
	}
}

// trade sets a later number to its bound, if that lets this one go lower. A product,
// or any other sum than the plain one, can be kept above a limit so.
func (s *Shrinker) trade(i, j int) bool {
	t := s.best
	x := s.scalarAt(i)
	x.also = func(d *draft) { d.set(j, farthest(t.Sites[j])) }
	if t.Sites[i].IsFloat() {
		x.lower()
	} else if r := rayTo(x.Choice); x.takes(r.at(r.length - 1)) {
		x.lower()
	}
	return s.best != t
}

// keepRatio divides two integers by the same number.
func (s *Shrinker) keepRatio(i, j int) bool {
	t := s.best
	a, b := t.Sites[i].Value(), t.Sites[j].Value()
	scaled := func(v choice.Value, times, by uint64) choice.Value {
		hi, lo := bits.Mul64(magnitude(v), times)
		size, _ := bits.Div64(hi, lo, by)
		if magnitude(v) != v.Bits {
			size = -size
		}
		return choice.Value{Kind: v.Kind, Bits: size}
	}
	// Exactly if they have a common factor, and otherwise roughly.
	steps := gcd(magnitude(a), magnitude(b))
	if steps == 1 {
		steps = min(magnitude(a), magnitude(b))
	}
	if b.Bits != 0 && a != b {
		s.descend(steps, func(k uint64) outcome {
			return s.attempt(t.edit().set(i, scaled(a, k, steps)).set(j, scaled(b, k, steps)))
		})
	}
	return s.best != t
}

func gcd(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// keepProduct lowers a positive integer, and raises a later one so that their
// product is the same, or as little more as can be.
func (s *Shrinker) keepProduct(i, j int) bool {
	t := s.best
	a, b := t.Sites[i].Value(), t.Sites[j].Value()
	if a.Int() <= 1 || b.Int() <= 0 {
		return false
	}
	hi, lo := bits.Mul64(a.Bits, b.Bits)
	try := func(k uint64) outcome {
		if k <= hi {
			return unfit
		}
		quotient, rest := bits.Div64(hi, lo, k)
		raised := choice.Value{Kind: b.Kind, Bits: quotient + min(rest, 1)}
		return s.attempt(t.edit().set(i, choice.Value{Kind: a.Kind, Bits: k}).set(j, raised))
	}
	s.descend(a.Bits, try)
	return s.best != t || slices.ContainsFunc([]uint64{2, 3, 5}, func(factor uint64) bool {
		return a.Bits%factor == 0 && try(a.Bits/factor) == accepted
	})
}

// mirror puts a later integer on the other side of this one, at the same distance.
func (s *Shrinker) mirror(i, j int) bool {
	a, b := s.best.Sites[i].Value(), s.best.Sites[j].Value()
	return s.try(s.best.edit().set(j, plus(a, a.Bits-b.Bits)))
}
