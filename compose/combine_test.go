package compose_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
)

func TestRangeIsInclusive(t *testing.T) {
	require.ElementsMatch(t, []int8{-2, -1, 0, 1}, seen(t, compose.Range[int8](-2, 1), itself))
	require.Subset(t, seen(t, compose.Range[uint64](5, math.MaxUint64), itself), []uint64{5, math.MaxUint64})
	require.Subset(t, seen(t, compose.Range(0.5, 2), itself), []float64{0.5, 2})
	finite := func(f float64) bool { return f >= 0 && !math.IsInf(f, 0) && !math.Signbit(f) }
	require.Equal(t, []bool{true}, seen(t, compose.Range(0, math.Inf(1)), finite))
	require.Equal(t, []bool{true}, seen(t, compose.Range(0, math.Copysign(0, -1)), func(f float64) bool { return f == 0 }))
}

func TestOneOfHandsOutItsValuesUncopied(t *testing.T) {
	a, b := &Item{}, &Item{}
	g := compose.OneOf(a, b)
	require.Len(t, seen(t, g, itself), 2)
	recipe, err := g.Capture(b)
	require.NoError(t, err)
	require.Same(t, b, replay(t, g, recipe))
	require.Same(t, a, one(t, compose.Const(a)))
}

func TestNestedChoicesAreIndependent(t *testing.T) {
	g := compose.Either(compose.Either(compose.OneOf(1, 2), compose.OneOf(3, 4)), compose.Either(compose.Const(5), compose.Const(6)))
	require.ElementsMatch(t, []int{1, 2, 3, 4, 5, 6}, seen(t, g, itself))
}

func TestFilter(t *testing.T) {
	long := compose.Of[[]int]().Filter(func(v []int) bool { return len(v) >= 20 })
	require.Equal(t, []bool{true}, seen(t, long, func(v []int) bool { return len(v) >= 20 }), "even in a small case")

	odd := compose.Of[int]().Filter(func(n int) bool { return n%2 != 0 })
	require.Equal(t, 1, replay(t, odd, "v1:1{*}"), "silence is the simplest value that passes")
	_, err := odd.Replay("v1:1{*,.=4}")
	require.ErrorContains(t, err, "Filter does not keep it")

	never := compose.Of[Order](compose.Filled(), compose.At[Item]("Qty", compose.Range(1, 9).Filter(func(int) bool { return false })))
	require.ErrorContains(t, errorOf(never), "Order.Items[0].Qty (seed 8492173): 1000 values in a row were rejected")
}

func TestShared(t *testing.T) {
	type invoice struct {
		Lines  []string
		Total  string
		Others [2]string
	}
	currency := compose.Matching("[A-Z]{3}").Shared("currency")
	g := compose.Of[invoice](compose.At[invoice]("Lines[*]", currency), compose.At[invoice]("Total", currency))
	for _, v := range many(t, g) {
		for _, line := range v.Lines {
			require.Equal(t, v.Total, line)
		}
		roundTrip(t, g, v)
	}
	require.Greater(t, len(seen(t, g, func(v invoice) string { return v.Total })), 100)
	require.Equal(t, one(t, currency), one(t, g).Total, "it depends on the root alone")
	require.Equal(t, invoice{Lines: []string{"EUR"}, Total: "EUR"}, replay(t, g, "v1:1{*,Lines=[1],<currency>=EUR}"))
	_, err := g.Capture(invoice{Lines: []string{"EUR"}, Total: "USD"})
	require.ErrorContains(t, err, `invoice.Total: it differs from the other values that share the key "currency"`)
}

func TestFunc(t *testing.T) {
	type window struct{ Lo, Hi int }
	g := compose.Func(func(s *compose.Source) window {
		lo := compose.Range(0, 50).Draw(s, "n")
		return window{lo, compose.Range(lo, 100).Draw(s, "n")}
	})
	require.Equal(t, []bool{true}, seen(t, g, func(w window) bool { return w.Lo <= w.Hi }))
	require.Equal(t, window{7, 9}, replay(t, g, "v1:1{*,(n)=7,(n#2)=9}"))
	require.Equal(t, window{7, 7}, replay(t, g, "v1:1{*,(n)=7}"))
}

func TestRepeat(t *testing.T) {
	words := func(stop string) *compose.Gen[string] {
		return compose.Func(func(s *compose.Source) (text string) {
			for step := range s.Repeat("word", 1, 4) {
				if text += compose.OneOf("a", "b").Draw(step, "letter"); strings.HasSuffix(text, stop) {
					break
				}
			}
			return text + compose.Const("!").Draw(s, "end")
		})
	}
	require.ElementsMatch(t, []int{2, 3, 4, 5}, seen(t, words("never"), func(s string) int { return len(s) }))
	require.Equal(t, "aab!", replay(t, words("never"), "v1:1{*,(word)[2](letter)=b}"))
	require.ElementsMatch(t, []string{"a!", "aa!", "aaa!", "aaaa!", "b!", "ab!", "aab!", "aaab!"}, seen(t, words("b"), itself))
}

func TestRecursiveEnds(t *testing.T) {
	lit := compose.Map(compose.Of[Lit](), func(l Lit) Expr { return l })
	for name, g := range map[string]*compose.Gen[Expr]{
		"through Map": compose.Recursive(func(self *compose.Gen[Expr]) *compose.Gen[Expr] {
			add := compose.Map(compose.SliceOf(self, 2, 2), func(e []Expr) Expr { return Add{e[0], e[1]} })
			return compose.Either(add, add, add, lit)
		}),
		"through Func": compose.Recursive(func(self *compose.Gen[Expr]) *compose.Gen[Expr] {
			add := compose.Func(func(s *compose.Source) Expr { return Add{self.Draw(s, "l"), self.Draw(s, "r")} })
			return compose.Either(add, add, add, lit)
		}),
		"through a rule": compose.Recursive(func(self *compose.Gen[Expr]) *compose.Gen[Expr] {
			return compose.Either(lit, compose.Map(compose.Of[Add](compose.Type(self)), func(a Add) Expr { return a }))
		}),
		"by hand": byHand(),
	} {
		require.Subset(t, seen(t, g, Expr.Depth), []int{1, 2, 3, 4}, name)
		require.Equal(t, Lit{}, replay(t, g, "v1:1{*}"), name)
	}
}

// byHand branches more often than it stops.
func byHand() *compose.Gen[Expr] {
	return compose.Func(func(s *compose.Source) Expr {
		if compose.Range(0, 2).Draw(s, "kind") == 0 {
			return Lit{}
		}
		return Add{byHand().Draw(s, "l"), byHand().Draw(s, "r")}
	})
}

func TestMisusesWhileBuilding(t *testing.T) {
	var escaped *compose.Source
	var endless *compose.Gen[int]
	endless = compose.Func(func(s *compose.Source) int { return endless.Draw(s, "again") })
	for want, g := range map[string]*compose.Gen[int]{
		"pair.A (seed 8492173): a function of the generator panicked at ": compose.Map(compose.Const(0), func(n int) int { return 1 / n }),
		"pair.A(n) (seed 8492173): the draw's generator is wrong":         compose.Func(func(s *compose.Source) int { return compose.Range(2, 1).Draw(s, "n") }),
		"a draw has no name":      compose.Func(func(s *compose.Source) int { return compose.Const(1).Draw(s, "") }),
		"nested more than 2000":   endless,
		"the bounds are inverted": compose.Func(func(s *compose.Source) int { s.Repeat("op", 3, 1)(nil); return 0 }),
		"uses a Source outside": compose.Map(compose.Func(func(s *compose.Source) int { escaped = s; return 0 }),
			func(int) int { return compose.Const(1).Draw(escaped, "late") }),
	} {
		require.ErrorContains(t, errorOf(compose.Of[pair](compose.At[pair]("A", g))), want)
	}
}

func TestAFixtureLeavesItsTameValuesForAFilter(t *testing.T) {
	large := compose.Range(0, 1<<30).Filter(func(n int) bool { return n > 20_000 })
	require.Greater(t, large.Fixture(t), 20_000)
	short := compose.Matching("[a-z]+").Filter(func(s string) bool { return len(s) < 4 })
	require.Regexp(t, "^[a-z]{1,3}$", short.Fixture(t))
}
