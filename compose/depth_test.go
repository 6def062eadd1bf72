package compose_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
)

func (n *Tree) depth() int {
	if n == nil {
		return 0
	}
	return 1 + max(n.Left.depth(), n.Right.depth())
}

// Folder nests through a slice, a map and an array, beside a recursive type that has no rule.
type Folder struct {
	Kids  []Folder
	Named map[uint8]*Folder
	Pair  [2]*Folder
	Other *Tree
}

func (f *Folder) depth() (deepest int) {
	if f == nil {
		return 0
	}
	for i := range f.Kids {
		deepest = max(deepest, f.Kids[i].depth())
	}
	for _, kid := range f.Named {
		deepest = max(deepest, kid.depth())
	}
	return 1 + max(deepest, f.Pair[0].depth(), f.Pair[1].depth())
}

type chain struct{ Next *chain }

func (c *chain) depth() int {
	if c == nil {
		return 0
	}
	return 1 + c.Next.depth()
}

// recursiveTrees has nil for its leaves, which are no level.
var recursiveTrees = compose.Recursive(func(self *compose.Gen[*Tree]) *compose.Gen[*Tree] {
	return compose.Either(compose.Const[*Tree](nil), compose.Map(compose.SliceOf(self, 2, 2), func(kids []*Tree) *Tree {
		return &Tree{Left: kids[0], Right: kids[1]}
	}))
})

func TestDepthHoldsForEachWayToNest(t *testing.T) {
	exprs := compose.Implement[Expr](Add{}, &Neg{}, Lit{})
	for _, bounds := range [][2]int{{1, 1}, {0, 2}, {3, 3}, {2, 5}, {12, 14}} {
		lo, hi := bounds[0], bounds[1]
		within := func(depth int) bool { return lo <= depth && depth <= hi }
		t.Run(fmt.Sprint(bounds), func(t *testing.T) {
			alwaysValid(t, compose.Of[*Tree](compose.Depth[Tree](lo, hi)), true, func(n *Tree) bool { return within(n.depth()) })
			alwaysValid(t, compose.Of[Expr](exprs, compose.Depth[Expr](lo, hi)), true, func(e Expr) bool { return within(e.Depth()) })
			alwaysValid(t, recursiveTrees.With(compose.Depth[*Tree](lo, hi)), false, func(n *Tree) bool { return within(n.depth()) })
			if hi <= 3 {
				alwaysValid(t, compose.Of[Folder](compose.Depth[Folder](lo, hi)), true, func(f Folder) bool { return within(f.depth()) })
			}
		})
	}
}

func TestDepthReachesItsWholeRange(t *testing.T) {
	require.ElementsMatch(t, []int{0, 1, 2, 3, 4, 5, 6}, seen(t, compose.Of[*chain](compose.Depth[chain](0, 6)), (*chain).depth))
	require.Subset(t, seen(t, compose.Of[*chain](compose.Depth[chain](0, 100)), (*chain).depth), []int{0, 100})
	require.Equal(t, 500, one(t, compose.Of[*chain](compose.Depth[chain](500, 500))).depth())

	trees := compose.Of[*Tree](compose.Depth[Tree](12, 12))
	require.ElementsMatch(t, []bool{true, false}, seen(t, trees, func(n *Tree) bool { return n.Left.depth() > n.Right.depth() }))
	require.Equal(t, []int{3}, seen(t, compose.Of[[]Tree](compose.Depth[Tree](3, 3), compose.CollectionSize(2, 2)), func(v []Tree) int {
		return min(v[0].depth(), v[1].depth())
	}))
}

func TestDepthAdmitsEachValidValueAndNoOther(t *testing.T) {
	g := compose.Of[*Tree](compose.Depth[Tree](3, 3))
	for _, valid := range []*Tree{{Left: &Tree{Left: &Tree{}}}, {Left: &Tree{Right: &Tree{}}}, {Right: &Tree{Left: &Tree{}}}} {
		captured, err := g.Capture(valid)
		require.NoError(t, err)
		require.Equal(t, valid, replay(t, g, captured))
	}
	_, err := g.Capture(&Tree{Left: &Tree{}})
	require.ErrorContains(t, err, "cannot capture *Tree: Depth[Tree](3, 3) does not allow a depth of 2")
	_, err = g.Replay("v1:1{*,Left.Left.Left=&}")
	require.ErrorContains(t, err, "does not allow a depth of 4")
}

func TestDepthShrinksToItsExactMinimum(t *testing.T) {
	shrinksTo(t, compose.Of[*Tree](compose.Depth[Tree](3, 8)), &Tree{Right: &Tree{Right: &Tree{}}}, always)
	shrinksTo(t, compose.Of[*chain](compose.Depth[chain](1, 40)), replay(t, compose.Of[*chain](compose.Depth[chain](20, 20)), "v1:1{*}"),
		func(c *chain) bool { return c.depth() >= 20 })
	exprs := compose.Of[Expr](compose.Implement[Expr](Lit{}, &Neg{}, Add{}), compose.Depth[Expr](3, 6))
	shrinksTo[Expr](t, exprs, &Neg{&Neg{Lit{}}}, always)
}

func TestDepthMistakes(t *testing.T) {
	for want, rules := range map[string][]compose.Rule{
		"no compose_test.Item that the generator makes can contain another": {compose.Depth[Item](1, 3)},
		"the generator makes no compose_test.Folder":                        {compose.Depth[Folder](1, 3)},
		"the bounds are inverted":                                           {compose.Depth[Tree](3, 2)},
		"has depth 1, and nil has 0":                                        {compose.Depth[Tree](0, 0)},
		"passes the limit of 500":                                           {compose.Depth[Tree](501, 600)},
		"two rules for one place":                                           {compose.Depth[Tree](1, 2), compose.Depth[*Tree](1, 3)},
	} {
		require.ErrorContains(t, errorOf(compose.Of[struct {
			Tree
			Item
		}](rules...)), want)
	}
	overridden := compose.Of[*Tree](compose.Depth[Tree](1, 2)).With(compose.Depth[Tree](4, 4))
	require.Equal(t, []int{4}, seen(t, overridden, (*Tree).depth))
}
