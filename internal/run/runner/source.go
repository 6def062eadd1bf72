package runner

import (
	"strconv"

	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/executor"
	"github.com/compono-go/compono/seed"
)

// source decides which case a search runs next. Its cases depend only on the run's
// seed and on the results that it is shown.
type source struct {
	local *executor.Local
	seeds Seeds
}

func newSource(root seed.Seed, local *executor.Local) *source {
	return &source{local: local, seeds: NewSeeds(root)}
}

// next sets c to the next case. The first is always a fresh one.
func (s *source) next(c *executor.Case) { s.fresh(c) }

// fresh sets c to the next case that comes from a seed alone.
func (s *source) fresh(c *executor.Case) { c.Origin, c.Seed = report.Fresh, s.seeds.Next() }

// observe takes the result of the last case from next, which did not fail.
func (s *source) observe(*executor.Result) {}

// kept returns the cases that have taught the search something.
func (s *source) kept() []*recipe.Recipe { return nil }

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
