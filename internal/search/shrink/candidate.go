package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
)

// A builder turns an edited tree into the full tree of a valid case, or nil if a
// rule rejects it. verdict runs the property on that case, unless it has run before.
type builder func(edited *recipe.Recipe) (full *recipe.Recipe, verdict func() Verdict)

// buildThenRun is the builder for a body that takes its input as an argument.
func buildThenRun[T any](s *Shrinker, fit Fit[T], test func(T, *recipe.Recipe) Verdict) builder {
	verdicts := map[uint64]Verdict{edit.Fingerprint(s.Best().Tree): Failed}
	return func(edited *recipe.Recipe) (*recipe.Recipe, func() Verdict) {
		value, full, err := fit(edited)
		if err != nil {
			return nil, nil
		}
		return full, func() Verdict {
			key := edit.Fingerprint(full.Tree)
			// A known failure that is simpler than the best case is that case with a map's
			// entries in another order. It runs again, so that the caller has seen its tree.
			if v, known := verdicts[key]; !known || v == Failed && s.isSimpler(full) {
				verdicts[key] = s.spendRun(func() Verdict { return test(value, full) })
			}
			return verdicts[key]
		}
	}
}

// buildByRunning is the builder for a body that draws. It remembers a run under the
// edited tree as well as the full one, since it has only the first before a run.
func buildByRunning(s *Shrinker, run func(*recipe.Recipe) (*recipe.Recipe, Verdict)) builder {
	type result struct {
		full    *recipe.Recipe
		verdict Verdict
	}
	const mostNodes = 1 << 18 // past about this many it forgets, to bound its memory
	results, nodes := map[uint64]result{}, 0
	return func(edited *recipe.Recipe) (*recipe.Recipe, func() Verdict) {
		if len(results) == 0 || nodes > mostNodes {
			results, nodes = map[uint64]result{edit.Fingerprint(s.Best().Tree): {s.Best(), Failed}}, 0
		}
		key := edit.Fingerprint(edited.Tree)
		r, known := results[key]
		if !known {
			s.spendRun(func() Verdict {
				r.full, r.verdict = run(edited)
				return r.verdict
			})
			if results[key], nodes = r, nodes+len(s.best.Sites); r.full != nil {
				results[edit.Fingerprint(r.full.Tree)] = r
			}
		}
		return r.full, func() Verdict { return r.verdict }
	}
}

// outcome is what came of an edit.
type outcome uint8

const (
	unfit    outcome = iota // a rule rejects it or it is no simpler, so it tells nothing
	refused                 // it does not fail in the same way
	accepted                // it is now the best case
)

// try reports whether the draft has become the best case.
func (s *Shrinker) try(d *edit.Draft) bool { return s.attempt(d) == accepted }

// attempt tries a draft, and then its likeliest repair.
func (s *Shrinker) attempt(d *edit.Draft) outcome { return s.attemptRepaired(d, likelyRepairs) }

// tryHard is try with every repair, for the late passes.
func (s *Shrinker) tryHard(d *edit.Draft) bool { return s.attemptRepaired(d, allRepairs) == accepted }

func (s *Shrinker) attemptRepaired(d *edit.Draft, effort repairEffort) outcome {
	s.copyToTwins(d)
	edited := d.Finish()
	o, full := s.offer(edited)
	if o == accepted || full == nil || !s.hasDraws {
		return o
	}
	for _, repair := range repairs(edited, full, effort) {
		repaired, _ := s.offer(repair.Finish())
		if o = max(o, repaired); o == accepted {
			break
		}
	}
	return o
}

// offer makes an edited tree the best case if it fits, is simpler and fails. It also
// returns the full tree, if it was built.
func (s *Shrinker) offer(edited *recipe.Recipe) (outcome, *recipe.Recipe) {
	// An edit that looks no simpler can be so once it is built, but that is not worth a run.
	if edited == nil || s.buildRuns && !s.isSimpler(edited) {
		return unfit, nil
	}
	s.checkTime()
	full, verdict := s.build(edited)
	switch {
	case full == nil || !s.isSimpler(full):
		return unfit, full
	case verdict() != Failed:
		return refused, full
	}
	s.accept(full)
	return accepted, full
}

func (s *Shrinker) isSimpler(r *recipe.Recipe) bool {
	size := sizeOf(r.Tree)
	return size < s.bestSize || size == s.bestSize && compareChoices(r.Tree, s.best.Recipe.Tree) < 0
}

func (s *Shrinker) accept(full *recipe.Recipe) {
	s.best, s.bestSize = edit.Index(full), sizeOf(full.Tree)
	s.hasDraws = slices.ContainsFunc(s.best.Sites, func(n edit.Site) bool { return n.Step.Kind == choice.Param })
}
