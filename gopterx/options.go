package gopterx

import (
	"fmt"

	"github.com/compono-go/compono/internal/run/runner"
	"github.com/compono-go/compono/seed"
)

// Option adjusts one call of [Check]. The last of a kind wins, and the environment
// wins over all.
type Option struct{ apply func(*options) }

type options struct {
	runner.Options
	sizes sizes
}

// Cases sets how many fresh cases must pass. The default is 100, and fewer than 1
// fails the test. COMPONO_CASES overrides it.
func Cases(n int) Option {
	return Option{func(o *options) { o.Cases = &n }}
}

// Seed fixes the run's seed, which is otherwise new each time, and is also the seed
// of the first case. COMPONO_SEED overrides it.
func Seed(s seed.Seed) Option {
	return Option{func(o *options) { o.Seed = &s }}
}

// Sizes bounds gopter's size, which its own generators take as a limit on length.
// Each case gets a size from minSize to maxSize, by its seed. The default is 0 to 100.
func Sizes(minSize, maxSize int) Option {
	return Option{func(o *options) { o.sizes = sizes{minSize, maxSize} }}
}

func gather(opts []Option) options {
	all := options{sizes: sizes{0, 100}}
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(&all)
		}
	}
	return all
}

type sizes struct{ least, most int }

func (z sizes) err() error {
	if z.least < 0 || z.least > z.most {
		return fmt.Errorf("Sizes(%d, %d) holds no size: want 0 <= minSize <= maxSize", z.least, z.most)
	}
	return nil
}

// of returns the size of a case. gopter's own sizes grow with the case's number,
// so that a later case could not be replayed as the first.
func (z sizes) of(s seed.Seed) int {
	r := s.ForkKey("gopterx size").Rand()
	return z.least + int(r.Uint64()%(uint64(z.most-z.least)+1))
}
