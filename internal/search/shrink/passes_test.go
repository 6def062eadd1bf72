package shrink_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/search/shrink"
)

// needs returns a test that start shrinks to want in 300 runs, but not without a pass.
func needs[T any](g *compose.Gen[T], start, want T, fails func(T) bool) func(*testing.T, string) {
	return func(t *testing.T, pass string) {
		full, err := (*plan.Gen[T])(g).Capture(start)
		if err != nil || !fails(start) {
			t.Fatalf("the start does not fail, or cannot be captured: %v", err)
		}
		for _, disabled := range []string{"", pass} {
			s := shrinker(t, g, full, fails)
			s.Disable(disabled)
			s.Minimize(shrink.Budget{Runs: 300})
			if got := valueOf(t, g, s.Best()); reflect.DeepEqual(got, want) != (disabled == "") {
				t.Errorf("with %q disabled it ends at %s; the minimum is %+v", disabled, s.Best(), want)
			}
		}
	}
}

func TestEachPassIsNeeded(t *testing.T) {
	ints, terms := compose.Of[[]int](), compose.Of[term](compose.Implement[term](num{}, neg{}, plus{}))
	ops := compose.Of[[]op](compose.Implement[op](insert{}, lookup{}, remove{}))
	upTo := func(n int) (xs []int) {
		for x := range n {
			xs = append(xs, 7*x)
		}
		return xs
	}
	witnesses := map[string]func(*testing.T, string){
		"clear": needs(compose.Of[two[*int]](), two[*int]{new(int), new(int)}, two[*int]{nil, new(int)},
			func(p two[*int]) bool { return p.B != nil }),
		"hoist": needs(compose.Of[*binary](), &binary{Right: &binary{Right: &binary{Key: 42}}}, &binary{Key: 42},
			func(b *binary) bool { return slices.Contains(b.keys(), 42) }),
		"deleteRuns": needs(ints, upTo(1000), []int{70, 6300}, func(xs []int) bool { return slices.Contains(xs, 70) && slices.Contains(xs, 6300) }),
		"merge": needs(compose.Of[[][]int](), [][]int{{0}, {0}, {0}}, [][]int{{0, 0, 0}}, func(lists [][]int) bool {
			return len(slices.Concat(lists...)) == 3 && !slices.ContainsFunc(lists, func(xs []int) bool { return len(xs) == 0 })
		}),
		"switchVariant": needs(ops, []op{remove{77}}, []op{lookup{77}}, func(ops []op) bool {
			return slices.Contains(ops, op(remove{77})) || slices.Contains(ops, op(lookup{77}))
		}),
		"lower": needs(compose.Of[string](), "a long text, with a comma", ",", func(s string) bool { return slices.Contains([]byte(s), ',') }),
		"deleteAndRenumber": needs(ints, []int{0, 0, 0, 0, 0, 6, 5}, []int{1, 0}, func(next []int) bool {
			isIndex := func(j int) bool { return 0 <= j && j < len(next) }
			return slices.ContainsFunc(next, func(j int) bool { return isIndex(j) && next[j] != j && isIndex(next[j]) && next[next[j]] == j })
		}),
		"shrinkTwins": needs(compose.Of[two[*binary]](), two[*binary]{&binary{Left: &binary{}}, &binary{Left: &binary{}}}, two[*binary]{&binary{}, &binary{}},
			func(p two[*binary]) bool { return p.A != nil && reflect.DeepEqual(p.A, p.B) }),
		"reorder": needs(compose.Of[two[string]](), two[string]{"b", "a"}, two[string]{"a", "b"},
			func(p two[string]) bool { return p.A != "" && p.B != "" && p.A != p.B }),
		"lowerRelated":   needs(compose.Of[two[int]](), two[int]{300, 477}, two[int]{0, 777}, func(p two[int]) bool { return p.A+p.B == 777 }),
		"deleteGroups":   needs(compose.Of[[]bool](), []bool{true, true, true, false, false, false}, []bool{true, false}, isNested),
		"redraw":         needs(terms, term(neg{num{}}), term(num{1}), func(x term) bool { return x != num{} }),
		"lowerScattered": needs(compose.Of[int](), 70_003, 1004, func(n int) bool { return n > 1000 && n%7 == 3 }),
	}
	for _, pass := range shrink.PassNames() {
		if witnesses[pass] == nil {
			t.Errorf("%s has no problem that needs it", pass)
			continue
		}
		t.Run(pass, func(t *testing.T) { witnesses[pass](t, pass) })
	}
}

// isNested reports whether some trues are followed by as many falses.
func isNested(xs []bool) bool {
	half := len(xs) / 2
	return half > 0 && slices.Equal(xs, slices.Concat(slices.Repeat([]bool{true}, half), make([]bool, half)))
}
