package recipe_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/plan"
)

// fitEdited replays a recipe, lets edit change the root of its full tree, and fits that.
func fitEdited[T any](t *testing.T, g *compose.Gen[T], text string, edit func(root *recipe.Node)) (T, error) {
	t.Helper()
	sparse, err := recipe.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	_, full, err := (*plan.Gen[T])(g).Replay(sparse)
	if err != nil {
		t.Fatal(err)
	}
	edit(full.Root())
	v, _, err := (*plan.Gen[T])(g).Fit(full)
	return v, err
}

func fitsTo[T any](t *testing.T, g *compose.Gen[T], text string, want T, edit func(root *recipe.Node)) {
	t.Helper()
	if got, err := fitEdited(t, g, text, edit); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s, edited, fits to %+v (error: %v), want %+v", text, got, err, want)
	}
}

func TestFitter(t *testing.T) {
	dropFirst := func(n *recipe.Node) { n.Kids = n.Kids[1:] }
	empty := func(n *recipe.Node) { n.Choices, n.Kids = nil, nil }
	digits := compose.Range(1, 9)

	// Elements count by position, and a missing one is the simplest.
	fitsTo(t, compose.SliceOf(digits, 0, 5), "v1:1{*,[0]=7,[1]=8,[2]=9}", []int{8, 9, 1}, dropFirst)

	// Draws match by name and order.
	draws := compose.Func(func(s *compose.Source) []int {
		return []int{digits.Draw(s, "x"), digits.Draw(s, "y"), digits.Draw(s, "x")}
	})
	fitsTo(t, draws, "v1:1{*,(x)=7,(y)=8,(x#2)=9}", []int{9, 8, 1}, dropFirst)

	// A value outside its domain is clamped.
	fitsTo(t, digits, "v1:1{*,.=5}", 9, func(n *recipe.Node) { n.Choices[0].Value = choice.IntValue(50) })

	// A node behind a pointer can stand in for one that is not.
	type chain struct {
		N    int
		Next *chain
	}
	fitsTo(t, compose.Of[chain](), "v1:1{*,N=1,Next.N=2}", chain{N: 2}, func(n *recipe.Node) { n.Choices, n.Kids = n.Kids[1].Choices, n.Kids[1].Kids })

	// A duplicate key takes its value with it.
	fitsTo(t, compose.Of[map[int]int](), "v1:1{*,Key[0]=1,Value[0]=4,Key[1]=2,Value[1]=5,Key[2]=3,Value[2]=6}", map[int]int{1: 4, 3: 6},
		func(n *recipe.Node) { n.Kids[2].Choices = slices.Clone(n.Kids[0].Choices) })

	// A filter retries what the tree lacks, but not what it holds.
	even := digits.Filter(func(n int) bool { return n%2 == 0 })
	fitsTo(t, even, "v1:1{*,.=8}", 2, empty)
	if got, err := fitEdited(t, even, "v1:1{*,.=8}", func(n *recipe.Node) { n.Choices[0].Value = choice.IntValue(7) }); !errors.Is(err, build.ErrRejected) {
		t.Errorf("an odd number fits to %d (error: %v), want a rejection", got, err)
	}

	// Retries of a recursive type end.
	if got, err := fitEdited(t, compose.Of[*chain]().Filter(func(c *chain) bool { return c != nil }), "v1:1{*,N=5}", empty); err != nil || got == nil {
		t.Errorf("an emptied chain fits to %v (error: %v)", got, err)
	}
}

func TestFitterEndsALoopThatTheSimplestValueKeepsGoing(t *testing.T) {
	nonZero := compose.Func(func(s *compose.Source) (n int) {
		for n == 0 {
			n = compose.Range(0, 9).Draw(s, "n")
		}
		return n
	})
	if got, err := fitEdited(t, nonZero, "v1:1{*,(n)=5}", func(n *recipe.Node) { n.Kids = nil }); err != nil || got == 0 {
		t.Errorf("got %d (error: %v)", got, err)
	}
}
