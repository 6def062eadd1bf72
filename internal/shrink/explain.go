package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/choice"
	"github.com/compono-go/compono/internal/recipe"
)

// Explain varies the best case to learn which choices its failure depends on, and
// returns a copy of its tree in which those have Matters set. If the budget runs
// out it reports false, and the unmarked choices may matter too.
//
// A pointer or a length that only holds a part that matters is not marked.
func (s *Shrinker) Explain(b Budget) (marked *recipe.Recipe, complete bool) {
	e := &explainer{Shrinker: s, marks: s.best.edit(), leads: map[int]bool{}}
	e.marks.node(0)
	complete = s.within(b, e.explain)
	return e.marks.finish(), complete
}

type explainer struct {
	*Shrinker
	marks *draft
	leads map[int]bool // the sites with a mark at or below them
}

func (e *explainer) explain() {
	t := e.best
	var leaves, lists []int
	for i, n := range t.sites {
		switch {
		case n.isScalar() && e.lowerPasses(i):
			e.mark(i, len(n.Choices)-1)
		case n.length() > 0:
			lists = append(lists, i)
		case len(n.Choices) > 0 && (n.isScalar() || len(n.Kids) == 0):
			leaves = append(leaves, i)
		}
	}
	for _, vary := range variations {
		e.varyTogether(leaves, vary)
	}
	for i := len(t.sites) - 1; i > 0; i-- {
		e.explainHolders(i)
	}
	// Last, because new elements can fail by themselves and hide the rest.
	e.varyTogether(lists, lengthen)
}

func (e *explainer) mark(i, c int) {
	e.marks.node(i).Choices[c].Matters = true
	for ; i >= 0 && !e.leads[i]; i = e.best.sites[i].parent {
		e.leads[i] = true
	}
}

func (e *explainer) isMarked(i int) bool {
	n, copied := e.marks.copies[i]
	return copied && site{Node: n}.last().Matters
}

// judge returns the verdict on a variation. It reports false if the variation is
// not what was meant: a rule rejects or undoes it, or two keys of a map became one.
func (e *explainer) judge(d *draft) (Verdict, bool) {
	full, run := e.build(d)
	if full == nil || compareChoices(full.Tree, e.best.recipe.Tree) == 0 || lostEntry(d.node(0), full.Tree) {
		return Other, false
	}
	return e.verdict(full, run), true
}

func lostEntry(edited, fitted *recipe.Node) bool {
	if (site{Node: edited}).stride() == 2 && len(fitted.Kids) < len(edited.Kids) && (site{Node: fitted}).stride() == 2 {
		return true
	}
	for k := range min(len(edited.Kids), len(fitted.Kids)) {
		if lostEntry(edited.Kids[k], fitted.Kids[k]) {
			return true
		}
	}
	return false
}

// lowerPasses reports whether a simpler value at site i ends the failure, or none
// is allowed while no other is either. Shrinking has run most of these cases.
func (e *explainer) lowerPasses(i int) bool {
	n := e.best.sites[i]
	if isSimplest(n.last()) {
		return false
	}
	judged := false
	passes := func(v choice.Value) bool {
		if n.Step.Kind == choice.MapKey && slices.ContainsFunc(e.best.holding(v), func(j int) bool {
			return e.best.sites[j].parent == n.parent && e.best.sites[j].Step.Kind == choice.MapKey
		}) {
			return false // it would be dropped as a duplicate
		}
		verdict, ok := e.judge(e.best.edit().set(i, v))
		judged = judged || ok
		return ok && verdict != Failed
	}
	for _, v := range simplerValues(n.last()) {
		if compareValues(n.domain(), v, n.value()) < 0 && !judged && passes(v) {
			return true
		}
	}
	// If no value at all fits, a filter ties this one to another, and both matter.
	for k := 0; k < 4*few && !judged; k++ {
		if v, _ := n.domain().Nearest(plus(n.value(), uint64(k+1))); passes(v) || passes(n.domain().Nth(k)) {
			return true
		}
	}
	return !judged && n.Step.Kind != choice.MapKey
}

// simplerValues returns values to try in place of c, most of them simpler.
func simplerValues(c recipe.Choice) []choice.Value {
	var values []choice.Value
	for k := range 4 * few {
		values = append(values, c.Domain.Nth(k))
	}
	if c.Value.Kind.Integer() {
		r := rayTo(c)
		for k := range min(r.length, 4*few) {
			values = append(values, r.at(r.length-1-k))
		}
	}
	return values
}

// varyTogether varies as many sites at once as it can, and marks each one whose
// variation ends the failure. A variation that keeps the failure stays in place
// for the next, so of two values that can each vary alone but not both, one is marked.
func (e *explainer) varyTogether(sites []int, vary variation) {
	sites = slices.DeleteFunc(slices.Clone(sites), e.isMarked)
	var free []int
	var visit func(lo, hi int)
	visit = func(lo, hi int) {
		d := e.best.edit()
		for _, k := range free {
			vary(d, sites[k], k)
		}
		unvaried := len(d.copies)
		for k := lo; k < hi; k++ {
			vary(d, sites[k], k)
		}
		if len(d.copies) == unvaried {
			return
		}
		verdict, ok := e.judge(d)
		switch {
		case ok && verdict == Failed:
			for k := lo; k < hi; k++ {
				free = append(free, k)
			}
		case hi-lo > 1:
			visit(lo, (lo+hi)/2)
			visit((lo+hi)/2, hi)
		case ok && verdict == Passed:
			e.mark(sites[lo], len(e.best.sites[sites[lo]].Choices)-1)
		}
	}
	if len(sites) > 0 {
		visit(0, len(sites))
	}
}

// explainHolders marks the pointers, variants and length of site i that matter in
// themselves, and not only because they hold a part that does.
func (e *explainer) explainHolders(i int) {
	t := e.best
	n := t.sites[i]
	ends := func(d *draft) bool {
		verdict, ok := e.judge(d)
		return ok && verdict != Failed
	}
	for c := len(n.Choices) - 1; c >= 0; c-- {
		was := n.Choices[c]
		instead := func(v choice.Value) *draft {
			d := t.edit()
			d.node(i).Choices[c].Value = v
			if v.Kind == choice.Nil {
				d.node(i).Kids = nil
			}
			return d
		}
		matters := false
		switch was.Value.Kind {
		case choice.Variant:
			for k := range min(len(was.Domain.Variants), few/2) {
				matters = matters || k != int(was.Value.Bits) && ends(instead(was.Domain.Variant(k)))
			}
		case choice.Length:
			last := n.length() - 1
			if last >= 0 && !slices.ContainsFunc(t.kids(i)[last*n.stride():], func(kid int) bool { return e.leads[kid] }) {
				matters = ends(t.edit().cut(i, last, last+1))
			}
		default:
		}
		if matters || was.Value.Kind >= choice.Pointer && was.Domain.Nilable && !e.leads[i] && ends(instead(choice.Value{})) {
			e.mark(i, c)
		}
	}
}
