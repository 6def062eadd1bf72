package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
)

// Explain varies the best case to learn which choices its failure depends on, and
// returns a copy of its tree in which those have Matters set. If the budget runs
// out it reports false, and the unmarked choices may matter too.
//
// A pointer or a length that only holds a part that matters is not marked.
func (s *Shrinker) Explain(b Budget) (marked *recipe.Recipe, complete bool) {
	e := &explainer{Shrinker: s, marks: s.best.edit(), leads: map[int]bool{}}
	e.marks.Node(0)
	complete = s.within(b, e.explain)
	s.restIsFree = complete
	return e.marks.Finish(), complete
}

// RestIsFree reports whether the last call of Explain found that the case fails
// whatever its unmarked parts are.
func (s *Shrinker) RestIsFree() bool { return s.restIsFree }

type explainer struct {
	*Shrinker
	marks *draft
	leads map[int]bool // the sites with a mark at or below them
}

func (e *explainer) explain() {
	t := e.best
	var leaves, lists []int
	for i, n := range t.Sites {
		switch {
		case n.IsScalar() && e.lowerPasses(i):
			e.mark(i, len(n.Choices)-1)
		case n.Len() > 0:
			lists = append(lists, i)
		case len(n.Choices) > 0 && (n.IsScalar() || len(n.Kids) == 0):
			leaves = append(leaves, i)
		}
	}
	// Any two leaves are apart in one of these, as two equal bools need.
	for bit := 1; bit < len(leaves); bit <<= 1 {
		e.varyTogether(leaves, func(d *draft, i, turn int) {
			if turn&bit != 0 {
				nudge(d, i, turn)
			}
		})
	}
	for _, vary := range variations {
		e.varyTogether(leaves, vary)
	}
	for i := len(t.Sites) - 1; i > 0; i-- {
		e.explainHolders(i)
	}
	// Last, because new elements can fail by themselves and hide the rest.
	e.varyTogether(lists, lengthen)
}

func (e *explainer) mark(i, c int) {
	e.marks.Node(i).Choices[c].Matters = true
	for ; i >= 0 && !e.leads[i]; i = e.best.Sites[i].Parent {
		e.leads[i] = true
	}
}

func (e *explainer) isMarked(i int) bool {
	return site{Node: e.marks.Node(i)}.Last().Matters
}

// judge returns the verdict on a variation. It reports false if the variation is
// not what was meant: a rule rejects or undoes it, or two keys of a map became one.
func (e *explainer) judge(d *draft) (Verdict, bool) {
	full, run := e.build(d)
	if e.draws && full != nil && compareChoices(full.Tree, e.best.Recipe.Tree) != 0 {
		return run(), true
	}
	if full == nil || compareChoices(full.Tree, e.best.Recipe.Tree) == 0 || lostEntry(d.Node(0), full.Tree) {
		return Other, false
	}
	return e.verdict(full, run), true
}

func lostEntry(edited, fitted *recipe.Node) bool {
	if (site{Node: edited}).Stride() == 2 && len(fitted.Kids) < len(edited.Kids) && (site{Node: fitted}).Stride() == 2 {
		return true
	}
	for k := range min(len(edited.Kids), len(fitted.Kids)) {
		if lostEntry(edited.Kids[k], fitted.Kids[k]) {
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
		if verdict, ok := e.judge(t.edit().set(i, v)); ok {
			return verdict, true
		}
	}
	return Other, false
}

// lowerPasses reports whether a simpler value at site i ends the failure. Shrinking
// has run most of these cases. If no other value fits at all, a filter ties this
// one to another, and it matters too.
func (e *explainer) lowerPasses(i int) bool {
	n := e.best.Sites[i]
	if edit.IsSimplest(n.Last()) {
		return false
	}
	values := otherValues(n.Last())
	simpler := slices.DeleteFunc(slices.Clone(values), func(v choice.Value) bool { return compareValues(n.Domain(), v, n.Value()) >= 0 })
	verdict, ok := e.firstVerdict(i, append(simpler, values...))
	return ok && verdict != Failed || !ok && n.Step.Kind != choice.MapKey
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

// varyTogether varies as many sites at once as it can, and marks each one whose
// variation ends the failure. A variation that keeps the failure stays in place
// for the next, so of two values that can each vary alone but not both, one is marked.
func (e *explainer) varyTogether(sites []int, vary variation) {
	var free []int
	var visit func(lo, hi int)
	visit = func(lo, hi int) {
		d := e.best.edit()
		for _, k := range free {
			vary(d, sites[k], k)
		}
		var varied []int
		for k := lo; k < hi; k++ {
			if before := d.Touched(); !e.isMarked(sites[k]) {
				if vary(d, sites[k], k); d.Touched() > before {
					varied = append(varied, k)
				}
			}
		}
		if varied == nil {
			return
		}
		switch verdict, ok := e.judge(d); {
		case ok && verdict == Failed:
			free = append(free, varied...)
		case len(varied) > 1:
			visit(lo, varied[len(varied)/2])
			visit(varied[len(varied)/2], hi)
		default:
			e.explainAlone(sites[varied[0]], verdict, ok)
		}
	}
	visit(0, len(sites))
}

// explainAlone marks site i if its variation passed. If a filter rejected that, it
// looks for one that the filter keeps.
func (e *explainer) explainAlone(i int, verdict Verdict, judged bool) {
	n := e.best.Sites[i]
	if !judged && n.IsScalar() {
		verdict, _ = e.firstVerdict(i, otherValues(n.Last()))
	}
	if verdict == Passed {
		e.mark(i, len(n.Choices)-1)
	}
}

// explainHolders marks the pointers, variants and length of site i that matter in
// themselves, and not only because they hold a part that does.
func (e *explainer) explainHolders(i int) {
	t := e.best
	n := t.Sites[i]
	ends := func(d *draft) bool {
		verdict, ok := e.judge(d)
		return ok && verdict != Failed
	}
	for c := len(n.Choices) - 1; c >= 0; c-- {
		was := n.Choices[c]
		instead := func(v choice.Value) *draft {
			d := t.edit()
			d.Node(i).Choices[c].Value = v
			if v.Kind == choice.Nil {
				d.Node(i).Kids = nil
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
			last := n.Len() - 1
			if last >= 0 && !slices.ContainsFunc(t.Kids(i)[last*n.Stride():], func(kid int) bool { return e.leads[kid] }) {
				matters = ends(t.edit().cut(i, last, last+1))
			}
		default:
		}
		if matters || was.Value.Kind >= choice.Pointer && was.Domain.Nilable && !e.leads[i] && ends(instead(choice.Value{})) {
			e.mark(i, c)
		}
	}
}
