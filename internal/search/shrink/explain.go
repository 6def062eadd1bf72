package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
	"github.com/compono-go/compono/seed"
)

// Explain varies the best case to learn which choices its failure depends on, and
// returns a copy of its tree in which those have Matters set. A pointer or a length
// that only holds a part that matters is not marked.
//
// It works in two stages. The first varies the choices in ways that are likely to
// end a failure. If the budget runs out there, Explain reports false, and the
// unmarked choices may matter too. The second tests the result as a property: see
// [Shrinker.RestIsFree]. A variation that does not fail, in either stage, is narrowed
// down to one choice, which is marked.
func (s *Shrinker) Explain(b Budget) (marked *recipe.Recipe, complete bool) {
	e := &explainer{Shrinker: s, marks: s.best.Edit(), holdsMark: make([]bool, len(s.best.Sites))}
	e.marks.Node(0)
	s.restIsFree = false
	s.within(b, func() {
		e.varyDeliberately()
		complete = true
		s.restIsFree = e.varyAtRandom()
	})
	return e.marks.Finish(), complete
}

// RestIsFree reports whether the last call of Explain left some value unmarked, and
// then saw many cases in a row fail that had the marked choices and were otherwise
// fresh. Only then may a report say that the rest may be anything.
func (s *Shrinker) RestIsFree() bool { return s.restIsFree }

type explainer struct {
	*Shrinker
	marks     *edit.Draft
	holdsMark []bool // by site: there is a mark at or below it
	marked    int    // how many marks there are
	failures  int    // how many variations have failed since the last mark
}

// spot is one choice of a site, since a site can have several.
type spot struct{ site, choice int }

func lastSpot(t *edit.Tree, i int) spot { return spot{i, len(t.Sites[i].Choices) - 1} }

func (e *explainer) mark(at spot) {
	e.marks.Node(at.site).Choices[at.choice].Matters = true
	e.marked, e.failures = e.marked+1, 0
	for i := at.site; i >= 0 && !e.holdsMark[i]; i = e.best.Sites[i].Parent {
		e.holdsMark[i] = true
	}
}

func (e *explainer) isMarked(at spot) bool {
	return e.holdsMark[at.site] && e.marks.Node(at.site).Choices[at.choice].Matters
}

func (e *explainer) varyDeliberately() {
	t := e.best
	var leaves, lists []spot
	for i, n := range t.Sites {
		switch at := lastSpot(t, i); {
		case n.IsScalar() && e.cannotBeLower(i):
			e.mark(at)
		case n.Len() > 0:
			lists = append(lists, at)
		case len(n.Choices) > 0 && (n.IsScalar() || len(n.Kids) == 0):
			leaves = append(leaves, at)
		}
	}
	e.copyMarkedParts()
	// Any two leaves are apart in one of these, as two equal bools need.
	for bit := 1; bit < len(leaves); bit <<= 1 {
		e.varyTogether(nil, leaves, func(d *edit.Draft, at spot) {
			if k, _ := slices.BinarySearchFunc(leaves, at, func(a, b spot) int { return a.site - b.site }); k&bit != 0 {
				nudge(d, at)
			}
		})
	}
	for _, vary := range []variation{nudge, extreme(true), extreme(false)} {
		e.varyTogether(nil, leaves, vary)
	}
	for i := len(t.Sites) - 1; i > 0; i-- {
		e.varyHolders(i)
	}
	e.copyMarkedParts() // again, for what has been marked since
	// Last, because new elements can fail by themselves and hide the rest.
	for _, count := range []int{1, few} {
		e.varyTogether(nil, lists, func(d *edit.Draft, at spot) { extend(d, at.site, count, 0) })
	}
}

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

// isHolder reports whether a choice decides which parts there are below it.
func (e *explainer) isHolder(at spot) bool {
	return e.best.Sites[at.site].Choices[at.choice].Value.Kind >= choice.Pointer
}

func (e *explainer) kidsHoldMark(i int) bool {
	return e.holdsMark[i] && slices.ContainsFunc(e.best.Kids(i), func(kid int) bool { return e.holdsMark[kid] })
}

// judge returns the verdict on a variation. It reports false if the variation is
// not what was meant: a rule rejects it, or two keys of a map became one.
func (e *explainer) judge(d *edit.Draft) (Verdict, bool) {
	edited := d.Finish()
	if edited == nil {
		return Other, false
	}
	e.checkTime()
	full, verdict := e.build(edited)
	if full == nil || lostEntry(edited.Tree, full.Tree) {
		return Other, false
	}
	return verdict(), true
}

// ends reports whether a variation does away with the failure. A case that is skipped
// or fails elsewhere does, since it does not show this failure.
func (e *explainer) ends(d *edit.Draft) bool {
	verdict, ok := e.judge(d)
	return ok && verdict != Failed
}

func lostEntry(edited, built *recipe.Node) bool {
	if (edit.Site{Node: edited}).Stride() == 2 && len(built.Kids) < len(edited.Kids) && (edit.Site{Node: built}).Stride() == 2 {
		return true
	}
	for k := range min(len(edited.Kids), len(built.Kids)) {
		if lostEntry(edited.Kids[k], built.Kids[k]) {
			return true
		}
	}
	return false
}

// cannotBeLower reports whether a simpler value at site i ends the failure. Shrinking
// has run most of these cases. If no other value fits at all, a filter ties this
// one to another, and it matters too.
func (e *explainer) cannotBeLower(i int) bool {
	t := e.best
	n := t.Sites[i]
	if edit.IsSimplest(n.Last()) {
		return false
	}
	// Inside a run of equal elements, the same part of the element before tells.
	for j := i; j > 0; j = t.Sites[j].Parent {
		if isInsideRun(t, j) {
			return e.isMarked(lastSpot(t, i-(t.Sites[j].End-j)))
		}
	}
	values := otherValues(n.Last())
	simpler := slices.DeleteFunc(slices.Clone(values), func(v choice.Value) bool { return compareValues(n.Domain(), v, n.Value()) >= 0 })
	verdict, ok := e.firstVerdict(i, append(simpler, values...))
	return ok && verdict != Failed || !ok && n.Step.Kind != choice.MapKey
}

// firstVerdict returns the verdict on the first of some values for site i that the
// rules allow, and false if they allow none.
func (e *explainer) firstVerdict(i int, values []choice.Value) (Verdict, bool) {
	t := e.best
	isOtherKey := func(j int) bool {
		return t.Sites[j].Parent == t.Sites[i].Parent && t.Sites[j].Step.Kind == choice.MapKey
	}
	for _, v := range values {
		if v == t.Sites[i].Value() || t.Sites[i].Step.Kind == choice.MapKey && slices.ContainsFunc(t.Holding(v), isOtherKey) {
			continue
		}
		if verdict, ok := e.judge(t.Edit().Set(i, v)); ok {
			return verdict, true
		}
	}
	return Other, false
}

// otherValues returns the first values of a domain, and those around an integer.
func otherValues(c recipe.Choice) []choice.Value {
	var values []choice.Value
	for k := range 4 * few {
		values = append(values, c.Domain.Nth(k))
	}
	for k := uint64(1); k <= 2*few && c.Value.Kind.Integer(); k++ {
		values = append(values, plus(c.Value, -k), plus(c.Value, k))
	}
	return values
}

// varyTogether varies many spots at once, on top of the harmless ones. If the failure
// survives, none of them matters. Otherwise it halves them, down to the single spots
// that end it, and marks those. It returns the spots that it has found harmless.
//
// Harmless variations stay in place for the later tries. So if the failure needs
// either of two values, each of which can vary alone, the second is marked.
func (e *explainer) varyTogether(harmless, spots []spot, vary variation) []spot {
	d := e.best.Edit()
	for _, at := range harmless {
		vary(d, at)
	}
	spots = slices.DeleteFunc(slices.Clone(spots), func(at spot) bool {
		before := d.Touched()
		if !e.isMarked(at) {
			vary(d, at)
		}
		return d.Touched() == before
	})
	if len(spots) == 0 {
		return harmless
	}
	verdict, judged := e.judge(d)
	switch half := len(spots) / 2; {
	case judged && verdict == Failed:
		e.failures++
		return slices.Concat(harmless, spots)
	case half > 0:
		return e.varyTogether(e.varyTogether(harmless, spots[:half], vary), spots[half:], vary)
	case judged:
		e.blame(harmless, spots[0], vary)
	case e.best.Sites[spots[0].site].IsScalar():
		// A filter rejects this value, so look for one that it keeps.
		at := lastSpot(e.best, spots[0].site)
		if verdict, ok := e.firstVerdict(at.site, otherValues(e.best.Sites[at.site].Last())); ok && verdict != Failed {
			e.mark(at)
		}
	}
	return harmless
}

// blame marks a spot whose variation has ended the failure, unless the same variation
// of something inside it does so too.
func (e *explainer) blame(harmless []spot, at spot, vary variation) {
	before := e.marked
	if !e.kidsHoldMark(at.site) && e.isHolder(at) {
		e.varyTogether(harmless, e.freeSpots(at.site, at.choice+1), vary)
	}
	if e.marked == before {
		e.mark(at)
	}
}

// varyHolders marks the pointers, variants and length of site i that matter in
// themselves, and not only because they hold a part that does.
func (e *explainer) varyHolders(i int) {
	t := e.best
	n := t.Sites[i]
	if isInsideRun(t, i) {
		return
	}
	for c, was := range slices.Backward(n.Choices) {
		matters := false
		switch was.Value.Kind {
		case choice.Variant:
			for k := range min(len(was.Domain.Variants), few/2) {
				d := t.Edit()
				d.Node(i).Choices[c].Value = was.Domain.Variant(k)
				matters = matters || k != int(was.Value.Bits) && e.ends(d)
			}
		case choice.Length:
			last := n.Len() - 1
			if last >= 0 && !slices.ContainsFunc(t.Kids(i)[last*n.Stride():], func(kid int) bool { return e.holdsMark[kid] }) {
				matters = e.ends(t.Edit().Cut(i, last, last+1))
			}
		default:
		}
		canBeNil := was.Value.Kind >= choice.Pointer && was.Domain.Nilable && !e.holdsMark[i]
		if matters || canBeNil && e.ends(chooseAnew(t.Edit(), i, c, choice.Value{})) {
			e.mark(spot{i, c})
		}
	}
}

// copyMarkedParts makes other parts equal to one that holds a mark. If the failure
// needs two parts to differ, both matter, but chance would hardly ever show that.
func (e *explainer) copyMarkedParts() {
	t := e.best
	var sources []int
	for i := len(t.Sites) - 1; i > 0 && len(sources) < 2*few; i-- {
		if e.holdsMark[i] {
			sources = append(sources, i)
		}
	}
	for _, i := range slices.Backward(sources) { // a whole before its parts
		from := map[spot]*recipe.Node{}
		var spots []spot
		for j := 1; j < len(t.Sites); j++ {
			if isApart := t.Sites[j].End <= i || j >= t.Sites[i].End; isApart && t.Sites[j].Shape == t.Sites[i].Shape {
				spots = e.differences(j, t.Sites[i].Node, from, spots)
				j = t.Sites[j].End - 1
			}
		}
		e.varyTogether(nil, spots, func(d *edit.Draft, at spot) {
			switch source := (edit.Site{Node: from[at]}); {
			case source.Node == nil:
			case !source.IsScalar() || !t.Sites[at.site].IsScalar():
				d.Replace(at.site, source.Node)
			case edit.Permits(t.Sites[at.site].Last(), source.Value()):
				d.Set(at.site, source.Value())
			}
		})
	}
}

// differences appends the unmarked spots at and below site i that differ from the same
// place in source, and notes that place in from.
func (e *explainer) differences(i int, source *recipe.Node, from map[spot]*recipe.Node, spots []spot) []spot {
	n := e.best.Sites[i]
	for c := range min(len(n.Choices), len(source.Choices)) {
		if n.Choices[c].Value == source.Choices[c].Value {
			continue
		}
		if e.holdsMark[i] && !n.IsScalar() {
			return spots
		}
		from[spot{i, c}], spots = source, append(spots, spot{i, c})
		if !n.IsScalar() {
			return spots
		}
	}
	for k, kid := range e.best.Kids(i)[:min(len(n.Kids), len(source.Kids))] {
		spots = e.differences(kid, source.Kids[k], from, spots)
	}
	return spots
}
