package shrink_test

import (
	"database/sql"
	"maps"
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

func markedPaths(n *recipe.Node, above []choice.Step) (paths []string) {
	steps := append(slices.Clone(above), n.Step)
	if slices.ContainsFunc(n.Choices, func(c recipe.Choice) bool { return c.Matters }) {
		paths = append(paths, "/"+recipe.PathString(steps))
	}
	for _, kid := range n.Kids {
		paths = append(paths, markedPaths(kid, steps)...)
	}
	return paths
}

// explains checks which paths are marked. Each is spelled with a leading slash, so
// that the root has a spelling.
func explains[T any](t *testing.T, name string, g *compose.Gen[T], want string, fails func(T) bool) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		runs := 0
		for root := range *seeds {
			s := shrinker(t, g, firstFailure(t, g, root, fails), fails)
			s.Minimize(shrink.Budget{})
			runs -= s.Runs()
			marked, complete := s.Explain(shrink.Budget{Runs: 100})
			runs += s.Runs()
			if got := strings.Join(markedPaths(marked.Root(), nil), " "); got != want || !complete {
				t.Fatalf("seed %d: in %s, marked %q (complete: %t), want %q", root, marked, got, complete, want)
			}
			if shrink.Compare(marked, s.Best()) != 0 || markedPaths(s.Best().Root(), nil) != nil {
				t.Fatalf("seed %d: explaining changed the case", root)
			}
			if marked, _ = s.Explain(shrink.Budget{}); root == 0 && s.RestIsFree() {
				restIsFree(t, g, marked, fails)
			}
		}
		t.Logf("%d runs on average", runs / *seeds)
	})
}

// restIsFree tests the claim of an explanation as a user would: with a recipe that has
// only the marked choices, each seed gives a case that fails.
func restIsFree[T any](t *testing.T, g *compose.Gen[T], marked *recipe.Recipe, fails func(T) bool) {
	t.Helper()
	pins, built := recipe.FromSeed(0), 0
	if root := onlyMarked(marked.Root()); root != nil {
		pins.Tree.Kids[0] = root
	}
	for pins.Seed = 1000; pins.Seed < 1300; pins.Seed++ {
		v, err := g.Replay(pins.String())
		if err != nil {
			continue // a filter rejects it
		}
		if built++; !fails(v) {
			t.Fatalf("the rest is said to be free, but %s passes", pins)
		}
	}
	if built == 0 {
		t.Fatalf("%s gives no value", pins)
	}
}

// onlyMarked returns the marked choices of a tree, and the variants that hold them.
func onlyMarked(n *recipe.Node) *recipe.Node {
	pins := &recipe.Node{Step: n.Step}
	for _, kid := range n.Kids {
		if below := onlyMarked(kid); below != nil {
			pins.Kids = append(pins.Kids, below)
		}
	}
	for k, c := range n.Choices {
		if c.Matters || c.Value.Kind == choice.Variant && pins.Kids != nil {
			pins.Choices = n.Choices[:k+1]
		}
	}
	if pins.Choices == nil && pins.Kids == nil {
		return nil
	}
	return pins
}

type order struct {
	ID     int
	Note   string
	Coupon *item
	Items  []item
	Tags   map[string]int
	Rush   bool
	Weight float64
}

func TestExplain(t *testing.T) {
	type pair = two[int]
	pairs, orders := compose.Of[pair](), compose.Of[order]()
	explains(t, "one of two", pairs, "/B", func(p pair) bool { return p.B > 10 })
	explains(t, "equal zeros", pairs, "/A /B", func(p pair) bool { return p.A == p.B })
	explains(t, "either zero", pairs, "/B", func(p pair) bool { return p.A == 0 || p.B == 0 })
	explains(t, "not negative", pairs, "/A", func(p pair) bool { return p.A >= 0 })
	explains(t, "not large", pairs, "/B", func(p pair) bool { return p.B < 1_000_000 })
	explains(t, "nothing", orders, "", func(order) bool { return true })
	explains(t, "a bound is no cause", compose.Of[pair](within(5, 99)), "/B", func(p pair) bool { return p.B > 10 })
	explains(t, "a filter is no cause", pairs.Filter(func(p pair) bool { return p.A%2 != 0 }), "/B", func(p pair) bool { return p.B > 10 })
	explains(t, "tied by a filter", pairs.Filter(func(p pair) bool { return p.A == p.B }), "/A /B", func(p pair) bool { return p.B > 10 })
	explains(t, "zero divisor", orders, "/Items[0].Qty", func(o order) bool { return len(o.Items) > 0 && o.Items[0].Qty == 0 })
	explains(t, "second item", orders, "/Items[1].Price", func(o order) bool { return len(o.Items) > 1 && o.Items[1].Price > 7 })
	explains(t, "nil pointer", orders, "/Coupon /Rush", func(o order) bool { return o.Rush && o.Coupon == nil })
	explains(t, "any pointee", orders, "/Coupon", func(o order) bool { return o.Coupon != nil })
	explains(t, "behind a pointer", orders, "/Coupon.Name", func(o order) bool { return o.Coupon != nil && o.Coupon.Name == "" })
	explains(t, "empty", orders, "/Items", func(o order) bool { return len(o.Items) == 0 })
	explains(t, "nil map", orders, "/Tags", func(o order) bool { return o.Tags == nil })
	explains(t, "length", orders, "/Items", func(o order) bool { return len(o.Items) >= 3 })
	explains(t, "exact length", orders, "/Items /Items[1].Qty", func(o order) bool { return len(o.Items) == 2 && o.Items[1].Qty > 3 })
	explains(t, "map size", orders, "/Tags", func(o order) bool { return len(o.Tags) >= 3 })
	explains(t, "map value", orders, "/Tags.Value[0]", func(o order) bool {
		for _, v := range o.Tags {
			if v > 5 {
				return true
			}
		}
		return false
	})
	explains(t, "false and zero", orders, "/Rush /Weight", func(o order) bool { return !o.Rush && o.Weight == 0 })
	explains(t, "equal bools", compose.Of[[5]bool](), "/[0] /[4]", func(b [5]bool) bool { return b[0] == b[4] })
	explains(t, "filtered zero", compose.Of[pair](compose.Type(compose.Range(0, 99).Filter(func(n int) bool { return n%2 == 0 }))), "/B",
		func(p pair) bool { return p.B == 0 })
	explains(t, "short text", orders, "/Note", func(o order) bool { return len(o.Note) < 40 })
	explains(t, "variant", compose.Of[[]op](compose.Implement[op](insert{}, lookup{}, remove{})), "/[0]", func(ops []op) bool {
		return slices.ContainsFunc(ops, func(o op) bool { _, ok := o.(remove); return ok })
	})
}

func TestExplainListsEveryCause(t *testing.T) {
	type withRest[T any] struct {
		Note string
		A, B T
		N    uint8
	}
	type point struct{ X, Y int }
	explains(t, "unequal times", compose.Of[withRest[time.Time]](), "/A /B", func(p withRest[time.Time]) bool { return !p.A.Equal(p.B) })
	explains(t, "unequal slices", compose.Of[withRest[[]int]](), "/A /B", func(p withRest[[]int]) bool { return !slices.Equal(p.A, p.B) })
	explains(t, "unequal maps", compose.Of[withRest[map[int]int]](), "/A /B", func(p withRest[map[int]int]) bool { return !maps.Equal(p.A, p.B) })
	explains(t, "unequal structs", compose.Of[withRest[point]](), "/A.Y /B.Y", func(p withRest[point]) bool { return p.A != p.B })
	explains(t, "far from equal", compose.Of[withRest[int]](), "/A /B", func(p withRest[int]) bool { return p.B > 1000 && p.A != p.B })
	explains(t, "an odd length", compose.Of[[]int](), "/ /[0]", func(xs []int) bool { return len(xs)%2 == 1 && xs[0] > 3 })
	explains(t, "a short list", compose.Of[[]int](), "/ /[0]", func(xs []int) bool { return 0 < len(xs) && len(xs) < 4 && xs[0] > 3 })
	explains(t, "either nil", compose.Of[withRest[*item]](), "/B", func(p withRest[*item]) bool { return p.A == nil || p.B == nil })
	explains(t, "either null", compose.Of[withRest[sql.NullString]](), "/B.Valid", func(p withRest[sql.NullString]) bool { return !p.A.Valid || !p.B.Valid })
	explains(t, "either nil any", compose.Of[withRest[any]](), "/B", func(p withRest[any]) bool { return p.A == nil || p.B == nil })
	explains(t, "either variant", compose.Of[withRest[op]](compose.Implement[op](insert{}, lookup{})), "/B", func(p withRest[op]) bool {
		_, a := p.A.(insert)
		_, b := p.B.(insert)
		return a || b
	})
	explains(t, "a middling value", compose.Of[withRest[uint8]](), "/A /N", func(p withRest[uint8]) bool { return p.N > 0 && (p.A < 2 || p.A > 200) })
}

func TestAnUncheckedClaimIsNotMade(t *testing.T) {
	g, fails := compose.Of[two[int]](), func(p two[int]) bool { return p.B > 10 }
	s := shrinker(t, g, firstFailure(t, g, 1, fails), fails)
	s.Minimize(shrink.Budget{})
	if marked, complete := s.Explain(shrink.Budget{Runs: 10}); !complete || s.RestIsFree() || !marked.Root().Kids[1].Choices[0].Matters {
		t.Errorf("with 10 runs: %s, complete: %t, the rest is free: %t", marked, complete, s.RestIsFree())
	}
	if s.Explain(shrink.Budget{}); !s.RestIsFree() {
		t.Error("with no budget, the rest is not free")
	}
}

func TestAPartThatAvoidsASkipMatters(t *testing.T) {
	g := compose.Of[two[int]]()
	start := firstFailure(t, g, 1, func(p two[int]) bool { return p.A >= 0 && p.B > 10 })
	s := shrink.New(start, (*plan.Gen[two[int]])(g).Fit, func(p two[int], _ *recipe.Recipe) shrink.Verdict {
		if p.A < 0 {
			return shrink.Other
		}
		return verdictOf(p.B > 10)
	})
	s.Minimize(shrink.Budget{})
	if marked, _ := s.Explain(shrink.Budget{}); !slices.Equal(markedPaths(marked.Root(), nil), []string{"/A", "/B"}) {
		t.Errorf("got %s, want both marked", marked)
	}
}
