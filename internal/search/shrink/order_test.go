package shrink_test

import (
	"cmp"
	"math"
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/search/shrink"
)

// ascends checks each pair of some values, which are given simplest first.
func ascends[T any](t *testing.T, g *compose.Gen[T], values ...T) {
	t.Helper()
	trees := make([]*recipe.Recipe, len(values))
	for i, v := range values {
		var err error
		if trees[i], err = (*plan.Gen[T])(g).Capture(v); err != nil {
			t.Fatal(err)
		}
	}
	for i, a := range trees {
		for j, b := range trees {
			if got := shrink.Compare(a, b); cmp.Compare(got, 0) != cmp.Compare(i, j) {
				t.Errorf("Compare(%#v, %#v) = %d", values[i], values[j], got)
			}
		}
	}
}

func TestOrder(t *testing.T) {
	ascends(t, compose.Of[int](), 0, 1, -1, 2, -2, math.MaxInt, math.MinInt)
	ascends(t, compose.Of[float64](), 0, math.Copysign(0, -1), 1, -1, 1e300, 0.5, 1.5, 0.1, 0.25, 0.01, math.Inf(1), math.Inf(-1), math.NaN())
	ascends(t, compose.Of[string](), "", "a", "z", "A", "0", " ", "!", "\n", "\x00", "aa", "é", "aaa")
	ascends(t, compose.Of[[]byte](), nil, []byte{}, []byte{0}, []byte{255}, []byte{0, 0})
	ascends(t, compose.Of[[][]int](), nil, [][]int{}, [][]int{nil}, [][]int{{9}}, [][]int{{0, 0}}, [][]int{nil, {0}}, [][]int{{0}, nil})
	ascends(t, compose.OneOf("z", "", "a"), "z", "", "a")
	ascends(t, compose.Of[op](compose.Implement[op](insert{}, lookup{})), op(insert{}), op(insert{5, 5}), op(lookup{}))
}
