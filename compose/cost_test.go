package compose_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
)

// Each Knot leads to all of the others, so they nest in 10! orders.
type Knot[T any] struct {
	N    int
	All  *Knots
	back *Knots
}

type Knots struct {
	A *Knot[[0]bool]
	B *Knot[[1]bool]
	C *Knot[[2]bool]
	D *Knot[[3]bool]
	E *Knot[[4]bool]
	F *Knot[[5]bool]
	G *Knot[[6]bool]
	H *Knot[[7]bool]
	I *Knot[[8]bool]
	J *Knot[[9]bool]
}

func eachKnot(rules ...func() compose.Rule) *compose.Gen[Knots] {
	var made []compose.Rule
	for _, rule := range rules {
		made = append(made, rule())
	}
	return compose.Of[Knots](made...)
}

func numbered[T any]() compose.Rule {
	return compose.Type(compose.Of[Knot[T]](compose.At[Knot[T]]("N", compose.Const(7))))
}

func opened[T any]() compose.Rule { return compose.Unexported[Knot[T]]() }

func inheriting[T any]() compose.Rule {
	return compose.Type(compose.Of[Knot[T]](compose.Type(compose.Const(7))))
}

func TestRulesForTypesThatNestInAnyOrder(t *testing.T) {
	g := eachKnot(
		numbered[[0]bool], numbered[[1]bool], numbered[[2]bool], numbered[[3]bool], numbered[[4]bool],
		numbered[[5]bool], numbered[[6]bool], numbered[[7]bool], numbered[[8]bool], numbered[[9]bool],
	)
	require.Equal(t, 7, replay(t, g, "v1:1{*,A.All.J.All.A=&}").A.All.J.All.A.N)

	g = eachKnot(
		opened[[0]bool], opened[[1]bool], opened[[2]bool], opened[[3]bool], opened[[4]bool],
		opened[[5]bool], opened[[6]bool], opened[[7]bool], opened[[8]bool], opened[[9]bool],
	)
	require.Equal(t, 7, replay(t, g, "v1:1{*,A.back.J.back.A.N=7}").A.back.J.back.A.N)

	g = eachKnot(
		inheriting[[0]bool], inheriting[[1]bool], inheriting[[2]bool], inheriting[[3]bool], inheriting[[4]bool],
		inheriting[[5]bool], inheriting[[6]bool], inheriting[[7]bool], inheriting[[8]bool], inheriting[[9]bool],
	)
	require.ErrorContains(t, errorOf(g), "give them to the outermost Of")
}

func TestAnEitherBuiltInALoopIsCompiledOnceForEachLevel(t *testing.T) {
	g := compose.Const(0)
	for range 40 {
		g = compose.Either(g, compose.Map(g, func(n int) int { return n + 1 }))
	}
	require.Contains(t, seen(t, g, itself), 20)
	require.Contains(t, g.Describe(), "as int@0/2")
}

type fan[T any] struct{ A, B, C, D, E, F, G, H *T }

func TestAWideTypeWithNoRecursionStaysSmall(t *testing.T) {
	type cube = fan[fan[fan[bool]]]
	g := compose.Of[fan[fan[fan[fan[fan[fan[cube]]]]]]]()
	_, err := g.CreateMany(root, 10)
	require.NoError(t, err)
}

func TestLevelsBuiltInALoopDoNotMultiplyScopes(t *testing.T) {
	for name, leaf := range map[string]*compose.Gen[any]{
		"a Map":    compose.Map(compose.Of[int](), func(n int) any { return n }),
		"a Func":   compose.Func(func(*compose.Source) any { return 1 }),
		"a Const":  compose.Const[any](1),
		"any type": compose.Of[any](),
	} {
		g := leaf
		for range 25 {
			lists := compose.Of[[]any](compose.Type(g), compose.CollectionSize(0, 2))
			objects := compose.Of[map[string]any](compose.Type(g), compose.CollectionSize(0, 2))
			g = compose.Either(compose.Map(lists, func(v []any) any { return v }), compose.Map(objects, func(v map[string]any) any { return v }))
		}
		require.NoError(t, errorOf(g), name)
	}
}

func TestAnInheritedRuleServesARuleThatStartsFromOf(t *testing.T) {
	even := compose.Of[int]().Filter(func(n int) bool { return n%2 == 0 })
	inner := compose.Of[[1]int](compose.Type(even))
	g := compose.Of[[1][1]int](compose.Type(inner), compose.Type(compose.Range(1, 4)))
	require.ElementsMatch(t, []int{2, 4}, seen(t, g, func(v [1][1]int) int { return v[0][0] }))
}

func TestWhatTheRulesPutPastALimitIsRefusedBeforeItIsBuilt(t *testing.T) {
	type Log struct{ Lines []string }
	longLines := compose.Len[Log]("Lines[*]", 100_000, 100_000)
	type Optional struct{ Cube *[][][]string }
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)

	require.ErrorContains(t, errorOf(compose.Of[Log](longLines, compose.Len[Log]("Lines", 100_000, 100_000))),
		"Log: even the smallest value that the rules allow passes the limit of 1024 MiB")
	require.ErrorContains(t, errorOf(compose.Of[[][][]string](compose.CollectionSize(1000, 1000))),
		"even the smallest value that the rules allow passes the limit of 8388608 nodes")
	_, err := compose.Of[Log](longLines).Replay("v1:1{*,Lines=[100000]}")
	require.ErrorContains(t, err, "Log.Lines (seed 1): the value passes the limit of 1024 MiB")
	_, err = compose.Of[Optional](compose.CollectionSize(1000, 1000)).CreateMany(root, 20)
	require.ErrorContains(t, err, "the value passes the limit of 8388608 nodes")

	runtime.ReadMemStats(&after)
	require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(20<<20))
}

func TestTheBytesOfDrawsCountTowardTheLimit(t *testing.T) {
	large := compose.Const(strings.Repeat("x", 4<<20))
	g := compose.Func(func(s *compose.Source) (total int) {
		for range 257 {
			total += len(large.Draw(s, "text"))
		}
		return total
	})
	require.ErrorContains(t, errorOf(g), "the value passes the limit of 1024 MiB")
}
