package shrink_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/search/shrink"
)

var lists = compose.SliceOf(compose.Of[int](), 0, 50)

func varied(xs []int) bool { return distinct(xs) >= 8 }

func TestBudget(t *testing.T) {
	start := firstFailure(t, lists, 1, varied)
	s := shrinker(t, lists, start, varied)
	if s.Minimize(shrink.Budget{Deadline: time.Now().Add(-time.Second)}) || s.Runs() != 0 {
		t.Errorf("past its deadline it ran %d times, or claims to be complete", s.Runs())
	}
	if s.Minimize(shrink.Budget{Runs: 20}) || s.Runs() != 20 {
		t.Errorf("with 20 runs to spend it ran %d times, or claims to be complete", s.Runs())
	}
	if shrink.Compare(s.Best(), start) >= 0 || !varied(valueOf(t, lists, s.Best())) {
		t.Errorf("the best case so far, %s, is no simpler or does not fail", s.Best())
	}
	if _, complete := s.Explain(shrink.Budget{Runs: 2}); complete || s.Runs() != 22 {
		t.Errorf("with 2 more runs to spend it got to %d, or claims to be complete", s.Runs())
	}
}

func TestOnlyTheSameFailureCounts(t *testing.T) {
	g := compose.Range(0, 1000)
	s := shrink.New(firstFailure(t, g, 1, func(n int) bool { return n > 500 }), (*plan.Gen[int])(g).Fit, func(n int, _ *recipe.Recipe) shrink.Verdict {
		if n > 100 {
			return shrink.Failed
		}
		return shrink.Other
	})
	s.Minimize(shrink.Budget{})
	marked, _ := s.Explain(shrink.Budget{})
	if got := valueOf(t, g, marked); got != 101 || !marked.Root().Choices[0].Matters {
		t.Errorf("got %d, or it is not marked; want 101, marked", got)
	}
}

func TestOneBadElementOfTenThousand(t *testing.T) {
	xs := make([]int, 10_000)
	for i := range xs {
		xs[i] = i % 997
	}
	xs[7777] = 5000
	g := compose.Of[[]int]()
	start, err := (*plan.Gen[[]int])(g).Capture(xs)
	if err != nil {
		t.Fatal(err)
	}
	s := shrinker(t, g, start, atLeast(1000))
	s.Minimize(shrink.Budget{})
	if got := valueOf(t, g, s.Best()); !slices.Equal(got, []int{1000}) || s.Runs() >= 200 {
		t.Errorf("got %v in %d runs, want [1000] in under 200", got, s.Runs())
	}
	t.Logf("%d runs", s.Runs())
}

func TestExampleOutsideTheDistribution(t *testing.T) {
	g := compose.Of[item](compose.Filled())
	start, err := (*plan.Gen[item])(g).Capture(item{Qty: -70_000, Price: 5})
	if err != nil {
		t.Fatal(err)
	}
	start.Root().Kids[0].Choices[0].Value = choice.TextValue("not \xff UTF-8")
	s := shrinker(t, g, start, func(it item) bool { return strings.Contains(it.Name, "\xff") && it.Qty < -500 })
	s.Minimize(shrink.Budget{})
	if got, _, err := (*plan.Gen[item])(g).Fit(s.Best()); err != nil || got.Name != "\xff" || got.Qty != -501 {
		t.Errorf("got %#v (error: %v)", got, err)
	}
}

// Counting builds shows a pass whose cost grows with the square of the size, on any machine.
func TestLongValuesTakeFewBuilds(t *testing.T) {
	long := strings.Repeat("héllo wörld ", 2000)
	builds := func(t *testing.T, v order, fails func(order) bool) (count int) {
		g := (*plan.Gen[order])(compose.Of[order]())
		start, err := g.Capture(v)
		if err != nil {
			t.Fatal(err)
		}
		shrink.New(start, func(r *recipe.Recipe) (order, *recipe.Recipe, error) {
			count++
			return g.Fit(r)
		}, func(o order, _ *recipe.Recipe) shrink.Verdict {
			if fails(o) {
				return shrink.Failed
			}
			return shrink.Passed
		}).Minimize(shrink.Budget{})
		return count
	}
	for name, count := range map[string]int{
		"a string that must be long": builds(t, order{Note: long}, func(o order) bool { return len(o.Note) > 10_000 }),
		"a list that must be long":   builds(t, order{Items: slices.Repeat([]item{{"x", 1, 2}}, 900)}, func(o order) bool { return len(o.Items) > 400 }),
	} {
		if count > 200 {
			t.Errorf("%s took %d builds", name, count)
		}
	}
}

func TestStepperTakesTheSameSteps(t *testing.T) {
	start := firstFailure(t, lists, 2, varied)
	s := shrinker(t, lists, start, varied)
	s.Minimize(shrink.Budget{})
	stepper, runs := shrink.NewStepper(start, (*plan.Gen[[]int])(lists).Fit), 0
	for xs, _, ok := stepper.Next(); ok; xs, _, ok = stepper.Next() {
		if runs++; varied(xs) {
			stepper.Accept()
		}
	}
	if shrink.Compare(stepper.Best(), s.Best()) != 0 || runs != s.Runs() {
		t.Errorf("got %s in %d runs, want %s in %d", stepper.Best(), runs, s.Best(), s.Runs())
	}
}

func TestDroppedStepperEndsItsGoroutine(t *testing.T) {
	start, before := firstFailure(t, lists, 2, varied), runtime.NumGoroutine()
	for steps := range 20 {
		stepper := shrink.NewStepper(start, (*plan.Gen[[]int])(lists).Fit)
		for range steps {
			stepper.Next()
		}
	}
	for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if runtime.GC(); time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left", runtime.NumGoroutine()-before)
		}
	}
}
