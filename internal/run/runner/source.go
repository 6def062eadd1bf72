package runner

import (
	"strconv"

	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/executor"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/internal/search/explore"
	"github.com/compono-go/compono/seed"
)

// source decides which case a search runs next: it turns what package explore proposes
// into cases, and their results into feedback. Its cases depend only on the run's seed
// and on the results that it is shown.
type source struct {
	*explore.Source
	local *executor.Local
	seeds Seeds
	// record says that the search asked for the current case's tree. Others ask too, as
	// -v does, and the run must not depend on them.
	record bool
	// draws says that the body has drawn in one of these cases.
	draws bool
}

func newSource(root seed.Seed, local *executor.Local) *source {
	return &source{Source: explore.New(root), local: local, seeds: NewSeeds(root)}
}

// next sets c to the next case. The first is always a fresh one.
func (s *source) next(c *executor.Case) {
	var p explore.Proposal
	if !s.local.Property.IsForeign() { // which has no trees
		p = s.Next()
	}
	if p.Edit != nil {
		*c = executor.Edit(p.Edit)
	} else {
		s.fresh(c)
		for !p.Takes(c.Seed) {
			s.fresh(c)
		}
	}
	c.Record, s.record = p.Record, p.Record
}

// fresh sets c to the next case that comes from a seed alone.
func (s *source) fresh(c *executor.Case) {
	*c, s.record = executor.Case{Origin: report.Fresh, Seed: s.seeds.Next()}, false
}

// admit builds the input of the case from next, if the search is to see it, and
// reports whether the body should run. It should not on a repeat, nor on an edit that
// cannot be built. What a body draws is known only once it has run.
func (s *source) admit(c *executor.Case) bool {
	if !s.record || s.draws {
		return true
	}
	prepared, tree, err := s.local.Prepare(*c)
	switch {
	case err == nil:
		*c = prepared
		return s.Admit(tree)
	case c.Origin == report.Edited:
		s.Observe(explore.Feedback{Rejected: true})
		return false
	}
	return true // its run will report the error
}

// observe takes the result of the last case from next, which did not fail.
func (s *source) observe(r *executor.Result) {
	f := explore.Feedback{Rejected: r.Unbuilt != "", Skipped: r.Status == trial.Skipped, Drew: r.Draws > 0}
	if s.draws = s.draws || r.Draws > 0; s.record {
		f.Tree = r.Tree
	}
	if o := r.Observed; o != nil {
		f.Labels, f.Score, f.Scored = o.Labels, o.Score, o.Scored
	}
	s.Observe(f)
}

// Seeds are those of a run's fresh cases. The first is the run's own, so that a printed
// seed comes first when it is given back. The others are its CreateMany items.
type Seeds struct {
	root  seed.Seed
	items mix.Siblings
	given int
}

// NewSeeds returns the seeds of the run that has the given one.
func NewSeeds(root seed.Seed) Seeds {
	return Seeds{root: root, items: mix.Children(uint64(root.ForkKey("CreateMany")), mix.Key)}
}

// Next returns the next seed.
func (s *Seeds) Next() seed.Seed {
	if s.given++; s.given == 1 {
		return s.root
	}
	// This is plan.Item, less the hashing that all items share.
	var digits [20]byte
	return seed.Seed(s.items.Named(string(strconv.AppendInt(digits[:0], int64(s.given-2), 10))))
}
