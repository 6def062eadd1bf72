package shrink_test

import (
	"slices"
	"testing"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/search/shrink"
)

func TestDrawingReturnsTheTreeThatRan(t *testing.T) {
	var lastFailed *recipe.Recipe
	calls, start := 0, firstFailure(t, lists, 1, atLeast(900))
	s := shrink.NewDrawing(start, func(edited *recipe.Recipe) (*recipe.Recipe, shrink.Verdict) {
		calls++
		xs, full, err := (*plan.Gen[[]int])(lists).Fit(edited)
		if err != nil || !atLeast(900)(xs) {
			return full, shrink.Passed
		}
		lastFailed = full
		return full, shrink.Failed
	})
	s.Minimize(shrink.Budget{})
	if got := valueOf(t, lists, s.Best()); !slices.Equal(got, []int{900}) || s.Best() != lastFailed || s.Runs() != calls {
		t.Errorf("got %v (the tree that ran: %t) in %d runs, of which %d were counted", got, s.Best() == lastFailed, calls, s.Runs())
	}
}
