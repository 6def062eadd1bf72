package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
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

// A variation changes one choice of a draft, if its rules allow.
type variation func(d *edit.Draft, at spot)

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
