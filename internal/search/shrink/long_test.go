package shrink_test

import (
	"slices"
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/search/shrink"
)

// Each build costs time in the length of the list, so the number of builds must not.
func TestFixedLengthTakesFewBuilds(t *testing.T) {
	long := 1000
	if testing.Short() {
		long = 300
	}
	count := func(xs []int, want int) int {
		return len(xs) - len(slices.DeleteFunc(slices.Clone(xs), func(x int) bool { return x == want }))
	}
	// ending returns a list of ones that ends in the given numbers.
	ending := func(n int, last ...int) []int { return append(slices.Repeat([]int{1}, n-len(last)), last...) }
	times := func(n, x int) []int { return slices.Repeat([]int{x}, n) }
	for name, problem := range map[string]struct {
		fails func([]int) bool
		want  func(n int) []int
	}{
		"any":         {func([]int) bool { return true }, func(n int) []int { return ending(n) }},
		"one nine":    {atLeast(9), func(n int) []int { return ending(n, 9) }},
		"unsorted":    {func(xs []int) bool { return !slices.IsSorted(xs) }, func(n int) []int { return ending(n, 2, 1) }},
		"the first":   {func(xs []int) bool { return xs[0] > 4 }, func(n int) []int { return append([]int{5}, ending(n-1)...) }},
		"each digit":  {func(xs []int) bool { return distinct(xs) == 9 }, func(n int) []int { return ending(n, 2, 3, 4, 5, 6, 7, 8, 9) }},
		"a large sum": {func(xs []int) bool { return sum(xs) > 3*len(xs) }, func(n int) []int { return ending(n, append([]int{2}, times(n/4, 9)...)...) }},
		"many threes and sevens": {
			func(xs []int) bool { return min(count(xs, 3), count(xs, 7)) >= len(xs)/20 },
			func(n int) []int { return ending(n, append(times(n/20, 3), times(n/20, 7)...)...) },
		},
	} {
		t.Run(name, func(t *testing.T) {
			builds := map[int]int{}
			for _, n := range []int{100, long} {
				g := compose.SliceOf(compose.Range(1, 9), n, n)
				s := shrink.New(firstFailure(t, g, 1, problem.fails), func(r *recipe.Recipe) ([]int, *recipe.Recipe, error) {
					builds[n]++
					return (*plan.Gen[[]int])(g).Fit(r)
				}, func(xs []int, _ *recipe.Recipe) shrink.Verdict { return verdictOf(problem.fails(xs)) })
				s.Minimize(shrink.Budget{Runs: 2000})
				s.Explain(shrink.Budget{Runs: 500})
				if got := valueOf(t, g, s.Best()); !slices.Equal(got, problem.want(n)) {
					t.Errorf("%d elements end at %s", n, s.Best())
				}
			}
			if builds[long] > 2*builds[100] {
				t.Errorf("100 elements take %d builds, and %d take %d", builds[100], long, builds[long])
			}
		})
	}
}
