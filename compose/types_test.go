package compose_test

import (
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
)

func TestNilAndEmptyBothOccur(t *testing.T) {
	states := func(isNil bool, length int) string {
		return map[[2]bool]string{{true, true}: "nil", {false, true}: "empty", {false, false}: "full"}[[2]bool{isNil, length == 0}]
	}
	all := []string{"nil", "empty", "full"}
	require.ElementsMatch(t, all, seen(t, compose.Of[[]int](), func(v []int) string { return states(v == nil, len(v)) }))
	require.ElementsMatch(t, all, seen(t, compose.Of[[]byte](), func(v []byte) string { return states(v == nil, len(v)) }))
	require.ElementsMatch(t, all, seen(t, compose.Of[map[int]Item](), func(v map[int]Item) string { return states(v == nil, len(v)) }))
	require.ElementsMatch(t, all, seen(t, compose.Of[**int](), func(v **int) string {
		if v != nil && *v != nil {
			return "full"
		}
		return states(v == nil, 0)
	}))
}

func TestSlicesHaveNoSpareCapacity(t *testing.T) {
	require.Equal(t, []int{0}, seen(t, compose.Of[[]int16](), func(v []int16) int { return cap(v) - len(v) }))
	require.Equal(t, []int{0}, seen(t, compose.Of[[]byte](), func(v []byte) int { return cap(v) - len(v) }))
}

func TestFilledGivesFixtureValues(t *testing.T) {
	word := regexp.MustCompile(`^[A-Za-z0-9]{8}$`)
	for _, v := range many(t, everythings().With(compose.Filled())) {
		require.Regexp(t, word, v.Order.Country)
		require.Regexp(t, word, *v.Order.Customer.Email)
		require.Len(t, v.Order.Items, 3)
		require.Len(t, v.Order.Tags, 3)
		require.Len(t, v.Flags, 3)
		require.Len(t, v.Bytes, 3)
		require.Len(t, *v.Boxed, 3)
		require.True(t, 1 <= **v.Double && **v.Double <= 10_000 && 1 <= v.Float && v.Float <= 10_000)
		require.NotNil(t, v.Tree.Left)
		require.Nil(t, v.Tree.Left.Right, "nil ends a cycle")
		require.LessOrEqual(t, v.Expr.Depth(), 2)
	}
}

func TestFilledYieldsToRules(t *testing.T) {
	require.Len(t, one(t, compose.Of[[]int](compose.Filled(), compose.CollectionSize(5, 9))), 5)
	require.Len(t, one(t, compose.Of[map[bool]int](compose.Filled())), 2)
	require.Negative(t, one(t, compose.Of[int](compose.Filled()).Filter(func(n int) bool { return n < 0 })))
	require.Equal(t, Order{}.Customer, replay(t, compose.Of[Order](compose.Filled()), "v1:1{Customer=nil}").Customer)
}

type Guarded struct {
	At     time.Time
	Mu     sync.Mutex
	Hook   func()
	Hooks  []func()
	Events chan int
	cache  map[string]int
}

func TestWhatStaysZeroIsDescribed(t *testing.T) {
	g := compose.Of[*Guarded](compose.Filled())
	v := one(t, g)
	require.False(t, v.At.IsZero())
	require.True(t, v.Mu.TryLock())
	require.True(t, v.Hook == nil && v.Hooks == nil && v.Events == nil && v.cache == nil)
	for _, field := range []string{"Mu", "Hook", "Hooks", "Events", "cache"} {
		require.Contains(t, g.Describe(), "Guarded."+field+": stays zero: ")
	}
}

type (
	inner struct {
		Public  int
		private int
	}
	outer struct {
		Open   inner
		closed inner
		next   *outer
	}
	Exported struct {
		inner
		secret int
	}
	stamp time.Location
)

func TestPrivateFields(t *testing.T) {
	v := one(t, compose.Of[outer](compose.Filled()))
	require.NotZero(t, v.Open.private, "an unexported type's are filled")
	require.NotZero(t, v.closed.Public)
	require.Zero(t, v.closed.private, "but not behind a private field")
	require.NotZero(t, v.next.closed.Public, "unless the type is the same")

	e := one(t, compose.Of[Exported](compose.Filled()))
	require.NotZero(t, e.Public, "a promoted field is exported")
	require.Zero(t, e.secret)
	require.NotZero(t, one(t, compose.Of[Exported](compose.Filled(), compose.Unexported[Exported]())).secret)
	require.Equal(t, 5, one(t, compose.Of[Exported](compose.At[Exported]("secret", compose.Const(5)))).secret)
	require.ErrorContains(t, errorOf(compose.Of[stamp]()), "only private fields", "they are another package's")
}

type bushy struct {
	A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T *bushy
}

func (b *bushy) count() int {
	if b == nil {
		return 0
	}
	total := 1
	for _, kid := range []*bushy{b.A, b.B, b.C, b.D, b.E, b.F, b.G, b.H, b.I, b.J, b.K, b.L, b.M, b.N, b.O, b.P, b.Q, b.R, b.S, b.T} {
		total += kid.count()
	}
	return total
}

func TestTwentySelfPointersStayUnderTheNodeCap(t *testing.T) {
	const nodeCap, nodesEach = 20_000, 21
	for _, g := range []*compose.Gen[*bushy]{compose.Of[*bushy](), compose.Of[*bushy](compose.Filled())} {
		largest := 0
		for _, v := range many(t, g) {
			largest = max(largest, v.count())
		}
		require.LessOrEqual(t, largest*nodesEach, nodeCap)
		require.Greater(t, largest, 20)
	}
}

func TestRecursiveTypesEndAndVary(t *testing.T) {
	depths := seen(t, compose.Of[Expr](compose.Implement[Expr](Add{}, &Neg{}, Lit{})), Expr.Depth)
	require.Subset(t, depths, []int{1, 2, 3, 4, 5})

	type list []list
	type dict map[string]dict
	require.Greater(t, len(seen(t, compose.Of[list](), func(v list) int { return len(v) })), 3)
	require.Greater(t, len(seen(t, compose.Of[dict](), func(v dict) int { return len(v) })), 3)
}

func TestABroadFieldHasShortCollections(t *testing.T) {
	type row struct{ A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z bool }
	type (
		second row
		third  row
	)
	type broad struct {
		First  row
		Second second
		Third  third
		List   []int
	}
	type holder struct {
		Broad broad
		List  []int
	}
	values := compose.Of[holder]()
	require.LessOrEqual(t, slices.Max(seen(t, values, func(h holder) int { return len(h.Broad.List) })), 5)
	require.Greater(t, slices.Max(seen(t, values, func(h holder) int { return len(h.List) })), 30)
}

func TestMapKeys(t *testing.T) {
	require.ElementsMatch(t, []int{0, 1, 2}, seen(t, compose.Of[map[bool]int](), func(m map[bool]int) int { return len(m) }))
	require.Len(t, one(t, compose.Of[map[uint8]bool](compose.CollectionSize(256, 256))), 256)

	type flags struct{ Set map[bool]int }
	err := errorOf(compose.Of[flags](compose.Len[flags]("Set", 3, 3)))
	require.ErrorContains(t, err, "flags.Set (seed 8492173): the map needs 3 entries")

	type key interface{}
	keys := compose.Of[map[key]bool](compose.Implement[key](0, []int{}))
	require.Contains(t, seen(t, keys, func(m map[key]bool) bool { return len(m) > 1 }), true, "a key that cannot be hashed is rejected")
}

func TestAValuePastTheLimitIsRefused(t *testing.T) {
	require.ErrorContains(t, errorOf(compose.Of[[][]Item](compose.CollectionSize(4_000_000, 4_000_000))), "passes the limit")
	_, err := compose.Of[[][1 << 20]int]().Replay("v1:1{*,.=[100000]}")
	require.ErrorContains(t, err, "limit")
}
