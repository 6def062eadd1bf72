// Package shrink makes a failing case as simple as it can, and learns which of
// its choices matter. It knows a case only as a tree of typed choices.
//
// A pass edits a copy of the best tree without regard for the generator. The
// caller's [Fit] builds the nearest valid case from the edit, so no candidate
// breaks a rule. The property runs on that case only if it is simpler than the
// best one (see [Compare]) and has not run before. passes.go lists the passes.
package shrink

import (
	"time"

	"github.com/compono-go/compono/internal/data/recipe"
)

// Fit builds the valid case that is nearest to an edited tree, and returns its
// value and its full tree.
type Fit[T any] func(*recipe.Recipe) (T, *recipe.Recipe, error)

// Verdict is what the property did with a candidate.
type Verdict uint8

// The verdicts.
const (
	Passed Verdict = iota // it held
	Failed                // it failed at the same place as the first case
	Other                 // it discarded the case, or failed at another place
	Halt                  // it cannot run again: stop as if the budget were spent
)

// Budget bounds one call of [Shrinker.Minimize] or [Shrinker.Explain]. A zero
// field sets no bound.
type Budget struct {
	Runs     int
	Deadline time.Time
}

// Shrinker holds the simplest failing case so far, and every verdict so far.
type Shrinker struct {
	fit      func(*recipe.Recipe) (full *recipe.Recipe, run func() Verdict, err error)
	best     *tree
	verdicts map[uint64]Verdict // by fingerprint
	edges    map[uint64]bool    // numbers that look like the low end of a range of failures
	runs     int
	budget   Budget // with Runs counted from the first run of all
	spent    bool
}

// New returns a shrinker for the failing case whose full tree is start. test runs
// the property on a freshly built value, and is also given that value's full tree.
func New[T any](start *recipe.Recipe, fit Fit[T], test func(T, *recipe.Recipe) Verdict) *Shrinker {
	return &Shrinker{
		fit: func(edited *recipe.Recipe) (*recipe.Recipe, func() Verdict, error) {
			value, full, err := fit(edited)
			return full, func() Verdict { return test(value, full) }, err
		},
		best:     index(start),
		edges:    map[uint64]bool{},
		verdicts: map[uint64]Verdict{fingerprint(start.Tree): Failed},
	}
}

// Best returns the full tree of the simplest failing case so far. It builds the
// same value as the last candidate that failed during Minimize.
func (s *Shrinker) Best() *recipe.Recipe { return s.best.recipe }

// Runs returns how often the property has run.
func (s *Shrinker) Runs() int { return s.runs }

// Minimize applies the passes until none finds a simpler failing case. It reports
// false if the budget ran out first.
func (s *Shrinker) Minimize(b Budget) (complete bool) { return s.within(b, s.applyPasses) }

// within runs work until it returns or the budget is spent. Then a panic unwinds
// it, which spares each loop of each pass a check.
func (s *Shrinker) within(b Budget, work func()) (complete bool) {
	if b.Runs > 0 {
		b.Runs += s.runs
	}
	s.budget, s.spent = b, false
	defer func() {
		if s.spent {
			_ = recover()
		}
	}()
	work()
	return true
}

func (s *Shrinker) stopIf(spent bool) {
	if s.spent = spent; spent {
		panic("shrink: the budget is spent")
	}
}

func (s *Shrinker) checkTime() {
	s.stopIf(!s.budget.Deadline.IsZero() && time.Now().After(s.budget.Deadline))
}

// outcome is what came of an edit.
type outcome uint8

const (
	unfit    outcome = iota // a rule rejects it or it is no simpler, so it tells nothing
	refused                 // it does not fail in the same way
	accepted                // it is now the best case
)

// attempt makes the draft the best case if it fits, is simpler and fails.
func (s *Shrinker) attempt(d *draft) outcome {
	full, run := s.build(d)
	if full == nil {
		return unfit
	}
	size := sizeOf(full.Tree)
	if size > s.best.size-d.mustSave || size == s.best.size && compareChoices(full.Tree, s.best.recipe.Tree) >= 0 {
		return unfit
	}
	if s.verdict(full, run) != Failed {
		return refused
	}
	s.best = index(full)
	return accepted
}

func (s *Shrinker) try(d *draft) bool { return s.attempt(d) == accepted }

// build fits a draft. It returns nil if a rule rejects it.
func (s *Shrinker) build(d *draft) (*recipe.Recipe, func() Verdict) {
	s.checkTime()
	if d.void || len(d.copies) == 0 {
		return nil, nil
	}
	full, run, err := s.fit(d.finish())
	if err != nil {
		return nil, nil
	}
	return full, run
}

// verdict runs the property, unless it has run on this case before.
func (s *Shrinker) verdict(full *recipe.Recipe, run func() Verdict) Verdict {
	key := fingerprint(full.Tree)
	v, known := s.verdicts[key]
	if !known {
		s.stopIf(s.budget.Runs > 0 && s.runs >= s.budget.Runs)
		s.runs++
		v = run()
		s.stopIf(v == Halt)
		s.verdicts[key] = v
	}
	return v
}
