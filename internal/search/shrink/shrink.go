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
	"github.com/compono-go/compono/internal/search/edit"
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
	draws    bool // fit runs the body
	fit      func(*recipe.Recipe) (full *recipe.Recipe, run func() Verdict, err error)
	best     *tree
	verdicts map[uint64]Verdict // by fingerprint
	edges    map[uint64]bool    // numbers that look like the low end of a range of failures
	runs     int
	budget   Budget // with Runs counted from the first run of all
	spent    bool

	restIsFree bool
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
		verdicts: map[uint64]Verdict{edit.Fingerprint(start.Tree): Failed},
	}
}

// NewDrawing returns a shrinker for a body that draws, whose cases cannot be built
// without running it. run fits an edited tree leniently while the body runs, and
// returns the full tree that came of it, or nil if it could not be built.
func NewDrawing(start *recipe.Recipe, run func(edited *recipe.Recipe) (full *recipe.Recipe, v Verdict)) *Shrinker {
	type result struct {
		full    *recipe.Recipe
		verdict Verdict
	}
	s := &Shrinker{draws: true, best: index(start), edges: map[uint64]bool{}}
	results := map[uint64]result{edit.Fingerprint(start.Tree): {start, Failed}}
	s.fit = func(edited *recipe.Recipe) (*recipe.Recipe, func() Verdict, error) {
		key := edit.Fingerprint(edited.Tree)
		r, known := results[key]
		if !known {
			s.spendRun()
			r.full, r.verdict = run(edited)
			s.stopIf(r.verdict == Halt)
			if results[key] = r; r.full != nil {
				results[edit.Fingerprint(r.full.Tree)] = r
			}
		}
		return r.full, func() Verdict { return r.verdict }, nil
	}
	return s
}

// Best returns the full tree of the simplest failing case so far. It is the very
// pointer that the caller saw when that case ran, or else the start.
func (s *Shrinker) Best() *recipe.Recipe { return s.best.Recipe }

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
	if edited := d.Finish(); edited == nil || s.draws && Compare(edited, s.best.Recipe) >= 0 {
		return unfit
	}
	full, run := s.build(d)
	if full == nil {
		return unfit
	}
	size := sizeOf(full.Tree)
	if size > s.best.size-d.mustSave || size == s.best.size && compareChoices(full.Tree, s.best.Recipe.Tree) >= 0 {
		return unfit
	}
	if key := edit.Fingerprint(full.Tree); s.verdicts[key] == Failed {
		delete(s.verdicts, key) // it runs again, so that the caller has seen this very tree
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
	if d.Finish() == nil {
		return nil, nil
	}
	full, run, err := s.fit(d.Finish())
	if err != nil {
		return nil, nil
	}
	return full, run
}

// verdict runs the property, unless it has run on this case before.
func (s *Shrinker) verdict(full *recipe.Recipe, run func() Verdict) Verdict {
	if s.draws {
		return run()
	}
	key := edit.Fingerprint(full.Tree)
	v, known := s.verdicts[key]
	if !known {
		s.spendRun()
		v = run()
		s.stopIf(v == Halt)
		s.verdicts[key] = v
	}
	return v
}

func (s *Shrinker) spendRun() {
	s.stopIf(s.budget.Runs > 0 && s.runs >= s.budget.Runs)
	s.runs++
}
