package fuzz

import (
	"github.com/compono-go/compono/internal/run/runner"
	"github.com/compono-go/compono/seed"
)

// Option adjusts one property. The last of a kind wins, and the environment wins
// over all.
type Option struct{ apply func(*runner.Options) }

// Cases sets how many fresh cases must pass. The default is 100, and fewer than 1
// fails the test. COMPONO_CASES overrides it.
func Cases(n int) Option {
	return Option{func(o *runner.Options) { o.Cases = &n }}
}

// Seed fixes the run's seed, which is otherwise new each time. The first fresh
// case is g.Create(s), and the others are the items of g.CreateMany(s, n).
// COMPONO_SEED overrides it.
func Seed(s seed.Seed) Option {
	return Option{func(o *runner.Options) { o.Seed = &s }}
}

func gather(opts []Option) runner.Options {
	var all runner.Options
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(&all)
		}
	}
	return all
}
