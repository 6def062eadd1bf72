package shrink

import (
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/search/edit"
)

// lowerRelated lowers a scalar, and changes another so that some relation between
// the two still holds. It cannot know which relation the failure needs, so it tries
// the usual ones, and gives each up after a few runs.
func (s *Shrinker) lowerRelated(i int) {
	switch n := s.best.At(i); {
	case n.IsNumber() && n.Value().Bits != 0 && !isLeastUnused(s.best, i, 2):
		_ = s.relateNumbers(i) || n.IsInteger() && n.CanLower() && (s.shiftAll(i) || s.relateToTexts(i))
	case n.IsText() && n.CanLower():
		s.relateTexts(i)
	}
}

// numbersAfter returns the next few numbers of the kind of site i. Those that are
// still the simplest count only if they are of its shape.
func numbersAfter(t *edit.Tree, i, limit int) []int {
	n := t.Sites[i]
	return t.Following(i, limit, func(m edit.Site) bool {
		return m.IsNumber() && m.IsFloat() == n.IsFloat() && (m.Value().Kind == choice.Instant) == (n.Value().Kind == choice.Instant) &&
			(m.CanLower() || m.Shape == n.Shape)
	})
}

// A relation gives what y must become if x becomes to, or nil if there is no such
// number. Each is symmetric: with x and y exchanged, it gives x for a new y.
type relation func(x, y, to *big.Rat) *big.Rat

var relations = []relation{
	func(x, y, to *big.Rat) *big.Rat { return new(big.Rat).Sub(new(big.Rat).Add(x, y), to) }, // their sum
	func(x, y, to *big.Rat) *big.Rat { return new(big.Rat).Add(new(big.Rat).Sub(y, x), to) }, // their difference
	func(x, y, to *big.Rat) *big.Rat { return scale(y, to, x) },                              // their ratio
	func(x, y, to *big.Rat) *big.Rat { return scale(y, x, to) },                              // their product
}

func scale(n, times, by *big.Rat) *big.Rat {
	if n.Sign() == 0 || by.Sign() == 0 {
		return nil
	}
	return new(big.Rat).Quo(new(big.Rat).Mul(n, times), by)
}

func (s *Shrinker) relateNumbers(i int) bool {
	t := s.best
	first := t.Sites[i]
	for _, j := range numbersAfter(t, i, few/2) {
		second := t.Sites[j]
		if slices.ContainsFunc(relations, func(keep relation) bool { return s.lowerKeeping(keep, i, j) }) {
			return true
		}
		// Any other formula that must stay over a limit gains most with the second at its bound.
		traded := s.scalarAt(i)
		traded.also = func(d *edit.Draft, _ choice.Value) bool {
			d.Set(j, farthest(second))
			return true
		}
		// A distance can be kept with the second on the other side.
		mirrored := plus(first.Value(), first.Value().Bits-second.Value().Bits)
		isSmall := first.IsInteger() && rayTo(first.Last()).length <= 1
		if !isSmall && traded.lowerGated() || first.IsInteger() && s.try(t.Edit().Set(j, mirrored)) {
			return true
		}
	}
	return false
}

// lowerKeeping lowers the number at site i, and keeps its relation to that at site j.
func (s *Shrinker) lowerKeeping(keep relation, i, j int) bool {
	first, second := s.best.Sites[i], s.best.Sites[j]
	x, y := exact(first.Value()), exact(second.Value())
	if x == nil || y == nil {
		return false
	}
	lowered := s.scalarAt(i)
	lowered.also = func(d *edit.Draft, v choice.Value) bool {
		to := exact(v)
		if to == nil || keep(x, y, to) == nil {
			return false
		}
		setDependent(d, j, rounded(keep(x, y, to), second.Domain()))
		return true
	}
	// The first can often go as far as the bounds of the second let it.
	var limits []choice.Value
	lo, hi := bounds(second.Domain())
	for _, bound := range []*big.Rat{exact(lo), exact(hi)} {
		if bound != nil && isWithin(keep(y, x, bound), first.Domain()) {
			limits = append(limits, rounded(keep(y, x, bound), first.Domain()))
		}
	}
	return lowered.lowerGated(limits...)
}

// lowerGated lowers a number in full only if one of a few values shows that it can
// move at all: the simplest, those given, and the next one down.
func (x *scalar) lowerGated(likely ...choice.Value) bool {
	before := x.best
	if x.takes(x.Domain.Simplest()) {
		return true
	}
	if slices.ContainsFunc(likely, x.takes) || x.stepDown() {
		x.lower()
	}
	return x.best != before
}

// stepDown tries the nearest whole number that fits, toward the simplest.
func (x *scalar) stepDown() bool {
	if f := x.Value.Float(); x.Value.Kind == choice.Float {
		return x.takesFloat(math.Copysign(math.Ceil(math.Abs(f))-1, f))
	}
	r := rayTo(x.Choice)
	return x.descent(r.length, func(k uint64) outcome { return x.put(r.at(k)) }).stepDown()
}

// setDependent is Set for a number that follows another. The bounds of a draw may
// move with that other one, so they are left to the fitter.
func setDependent(d *edit.Draft, i int, v choice.Value) {
	if n := d.Base.Sites[i]; n.Step.Kind == choice.Param && less(v, n.Value()) {
		d.Force(i, v)
	} else {
		d.Set(i, v)
	}
}

// shifting returns the integer at site i as a scalar that moves others by as much.
func (s *Shrinker) shifting(i int, others []int) *scalar {
	x := s.scalarAt(i)
	was := x.Value
	x.also = func(d *edit.Draft, v choice.Value) bool {
		for _, j := range others {
			setDependent(d, j, plus(d.Base.Sites[j].Value(), v.Bits-was.Bits))
		}
		return true
	}
	return x
}

// shiftAll moves the integers from site i on by the same amount, which keeps their
// distances: those of its name, or all that are in use.
func (s *Shrinker) shiftAll(i int) bool {
	t := s.best
	n := t.Sites[i]
	return len(t.Sites) <= largeTree && slices.ContainsFunc([]bool{false, true}, func(anyName bool) bool {
		others := t.Following(i, len(t.Sites), func(m edit.Site) bool {
			return m.IsInteger() && m.Value().Kind == n.Value().Kind && (anyName && m.CanLower() || m.Step.Name == n.Step.Name)
		})
		return others != nil && s.shifting(i, others).lowerGated()
	})
}

// relateToTexts lowers an integer that may be the length of a string near it, or an
// index into that, and deletes as many bytes from either end of the string.
func (s *Shrinker) relateToTexts(i int) bool {
	t := s.best
	count := t.Sites[i].Value().Bits
	for j := max(i-few, 0); j < min(i+few, len(t.Sites)); j++ {
		text := t.Sites[j].Value()
		if !t.Sites[j].IsText() || count > uint64(len(text.Text)) {
			continue
		}
		for _, fromFront := range []bool{true, false} {
			x := s.scalarAt(i)
			x.also = func(d *edit.Draft, v choice.Value) bool {
				if v.Bits > count {
					return false
				}
				d.Force(j, choice.Value{Kind: text.Kind, Text: dropBytes(text.Text, int(count-v.Bits), fromFront)})
				return true
			}
			if x.lower(); s.best != t {
				return true
			}
		}
	}
	return false
}

func dropBytes(text string, count int, fromFront bool) string {
	if fromFront {
		return text[count:]
	}
	return text[:len(text)-count]
}

// A textRelation gives what y must become if x becomes to, if anything.
type textRelation func(x, y, to string) (string, bool)

var textRelations = []textRelation{
	// Their concatenation stays the same.
	func(x, y, to string) (string, bool) {
		moved, ok := strings.CutPrefix(x, to)
		return moved + y, ok
	},
	// They differ only in case.
	func(x, y, to string) (string, bool) {
		return strings.Map(func(r rune) rune {
			if unicode.IsUpper(r) {
				return unicode.ToLower(r)
			}
			return unicode.ToUpper(r)
		}, to), x != y && strings.EqualFold(x, y)
	},
	editInCommon,
}

// editInCommon makes the edit from x to to in y as well, if it is in a stretch that
// they share. They are lined up where one holds the other, or else at their starts.
func editInCommon(x, y, to string) (string, bool) {
	start, xEnd, toEnd := 0, len(x), len(to)
	for start < min(xEnd, toEnd) && x[start] == to[start] {
		start++
	}
	for min(xEnd, toEnd) > start && x[xEnd-1] == to[toEnd-1] {
		xEnd, toEnd = xEnd-1, toEnd-1
	}
	at := start + max(strings.Index(y, x), 0) - max(strings.Index(x, y), 0)
	if at < 0 || at > len(y) || !strings.HasPrefix(y[at:], x[start:xEnd]) {
		return "", false
	}
	return y[:at] + to[start:toEnd] + y[at+xEnd-start:], true
}

func (s *Shrinker) relateTexts(i int) {
	t := s.best
	kind := t.Sites[i].Value().Kind
	for _, j := range t.Following(i, few/2, func(m edit.Site) bool { return m.IsText() && m.Value().Kind == kind }) {
		for _, keep := range textRelations {
			x := s.scalarAt(i)
			x.also = func(d *edit.Draft, v choice.Value) bool {
				// A string is lowered by many small edits, each relative to the one before.
				partner, ok := keep(x.Value.Text, s.best.At(j).Value().Text, v.Text)
				d.Set(j, choice.Value{Kind: kind, Text: partner})
				return ok
			}
			if x.lower(); s.best != t {
				return
			}
		}
	}
}
