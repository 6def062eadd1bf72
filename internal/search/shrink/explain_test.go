package shrink_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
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
		}
		t.Logf("%d runs on average", runs / *seeds)
	})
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
