package gopterx_test

import (
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/gopterx"
)

func TestForAllInAStockSuite(t *testing.T) {
	setVariables(t)
	requireShrinksTo(t, gopterx.ForAll(orders, isSmall), smallestLarge)

	output, passed := stock(seeded(1), gopterx.ForAll(orders, isSmall))
	require.False(t, passed)
	require.Contains(t, output, "\nOrder.Items[0].Qty = 500\n")
	require.Contains(t, output, "\nValue: Order{Items: []Item{{Qty: 500}}}")
	printed := find(t, `Seed: (\d+)`, output)
	require.False(t, isSmall(create(t, orders, printed)))

	t.Setenv("COMPONO_SEED", printed)
	again, _ := stock(seeded(2), gopterx.ForAll(orders, isSmall))
	require.Contains(t, again, "Falsified after 0 passed tests")
	require.Equal(t, find(t, `(?s)(Seed: .*)`, output), find(t, `(?s)(Seed: .*)`, again))
}

func TestAWrappedRecipeReplays(t *testing.T) {
	setVariables(t)
	long := orders.With(compose.At[Order]("Country", compose.Const(strings.Repeat("far away ", 20))))
	output, _ := stock(seeded(1), gopterx.ForAll(long, isSmall))
	pasted := find(t, `(?s)(v1:\d+\{.*?\})`, output)
	require.Contains(t, pasted, "\n")
	want, err := long.Replay(pasted)
	require.NoError(t, err)
	require.Equal(t, smallestLarge.Items, want.Items)

	t.Setenv("COMPONO_SEED", pasted)
	var seen []Order
	other := gopterx.ForAll(compose.Of[bool](), func(bool) bool { return true })
	output, passed := stock(seeded(2), other, gopterx.ForAll(long, func(o Order) bool { seen = append(seen, o); return isSmall(o) }))
	require.False(t, passed)
	require.Contains(t, output, "+ a: OK")
	require.Equal(t, []Order{want}, seen)

	output, passed = stock(seeded(2), gopterx.ForAll(long, func(Order) bool { return true }))
	require.True(t, passed)
	require.Contains(t, output, "Passed on the one case in COMPONO_SEED")
}

func TestForAllDoesNotPassOnAMistake(t *testing.T) {
	always := func(Order) bool { return true }
	for want, run := range map[string]struct {
		seed string
		prop func() gopter.Prop
	}{
		"COMPONO_SEED":     {"soon", func() gopter.Prop { return gopterx.ForAll(orders, always) }},
		"fits no property": {"v1:1{*,Gone=1}", func() gopter.Prop { return gopterx.ForAll(orders, always) }},
		"Contry":           {"", func() gopter.Prop { return gopterx.ForAll(orders.With(compose.Skip[Order]("Contry")), always) }},
		"condition is nil": {"", func() gopter.Prop { return gopterx.ForAll(orders, nil) }},
		"generator is nil": {"", func() gopter.Prop { return gopterx.ForAll(nil, always) }},
		"cannot be built": {"", func() gopter.Prop {
			return gopterx.ForAll(orders.Filter(func(Order) bool { return false }), always)
		}},
	} {
		setVariables(t, "COMPONO_SEED="+run.seed)
		require.ErrorContains(t, run.prop().Check(seeded(1)).Error, want)
	}
}

func TestForAllShrinksAPanic(t *testing.T) {
	setVariables(t)
	result := gopterx.ForAll(orders, func(o Order) bool { return len(o.Items) == 0 || 1/(o.Items[0].Qty/500-1) < 9 }).Check(seeded(1))
	require.Equal(t, smallestLarge, result.Args[0].Arg)
	require.ErrorContains(t, result.Error, "integer divide by zero")
	require.ErrorContains(t, result.Error, "Order.Items[0].Qty = 500")
}

func TestForAllRunsExamplesFirst(t *testing.T) {
	setVariables(t)
	examples := orders.Examples(Order{Country: "Atlantis", Items: []Item{{Qty: 7}}})
	result := gopterx.ForAll(examples, func(o Order) bool { return o.Country != "Atlantis" }).Check(seeded(1))
	require.Equal(t, Order{Country: "Atlantis"}, result.Args[0].Arg)
}

func TestForAllWithSeveralWorkers(t *testing.T) {
	setVariables(t)
	params := seeded(1)
	params.Workers = 4
	require.Equal(t, smallestLarge, gopterx.ForAll(orders, isSmall).Check(params).Args[0].Arg)
	require.True(t, gopterx.ForAll(orders, func(Order) bool { return true }).Check(params).Passed())
}

func TestForAllKeepsInterleavedRunsApart(t *testing.T) {
	setVariables(t, "COMPONO_SEED=1")
	seen := map[int]bool{}
	p := gopterx.ForAll(compose.Range(0, 1<<30), func(n int) bool { seen[n] = true; return true })
	a, b := gopter.DefaultGenParameters().CloneWithSeed(1), gopter.DefaultGenParameters().CloneWithSeed(2)
	for range 20 {
		p(a)
		p(b)
	}
	require.Greater(t, len(seen), 10)
}
