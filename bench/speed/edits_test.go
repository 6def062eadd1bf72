package speed

import (
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/seed"
)

// A Tree stands for the recursive types that a search edits most.
type Tree struct {
	Left, Right *Tree
	Key         int
}

// ways names the jobs of a [subject]. The others are compared with Create, which is
// the least that a fresh case costs. A long run of fuzz.Check has edited cases too.
var ways = [...]string{"Create", "Record", "Fit", "Fit, with no tree", "Replay", "a case of fuzz.Check"}

// A subject is a generator, with a job for each way to build its values.
type subject struct {
	name string
	jobs [len(ways)]job
}

func subjects() []subject {
	return []subject{
		subjectOf("Flat, Filled", compose.Of[Flat](compose.Filled())),
		subjectOf("Order, Filled", filledOrders),
		subjectOf("Order", compose.Of[Order]()),
		subjectOf("[]int", compose.Of[[]int]()),
		subjectOf("Tree", compose.Of[Tree]()),
	}
}

// subjectOf goes round the same seeds in each job, but for fuzz.Check, so that their
// values are equal. Fit and Replay are given the full trees of those seeds.
func subjectOf[T any](name string, g *compose.Gen[T]) subject {
	const seeds = 256
	inner := (*plan.Gen[T])(g)
	value := func(v T, _ *recipe.Recipe, err error) T { return must(v, err) }
	var trees [seeds]*recipe.Recipe
	for s := range trees {
		_, tree, err := inner.Record(seed.Seed(s), nil)
		trees[s] = must(tree, err)
	}
	each := func(from func(*recipe.Recipe) T) job {
		i := 0
		return repeat(func() T {
			i++
			return from(trees[i%seeds])
		})
	}
	return subject{name, [...]job{
		each(func(r *recipe.Recipe) T { return must(g.Create(r.Seed)) }),
		each(func(r *recipe.Recipe) T { return value(inner.Record(r.Seed, nil)) }),
		each(func(r *recipe.Recipe) T { return value(inner.Fit(r)) }),
		each(func(r *recipe.Recipe) T {
			return value(build.Value[T](inner.Plan(), &build.Request{Seed: r.Seed, Edited: r}))
		}),
		each(func(r *recipe.Recipe) T { return value(inner.Replay(r)) }),
		checking(g),
	}}
}

func BenchmarkRecorded(b *testing.B) {
	for _, s := range subjects() {
		for i, way := range ways {
			b.Run(s.name+"/"+way, s.jobs[i].benchmark)
		}
	}
}
