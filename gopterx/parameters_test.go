package gopterx_test

import (
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/gopterx"
	"github.com/compono-go/compono/seed"
)

func TestParametersReplayAWholeSuite(t *testing.T) {
	var outputs []string
	suite := func(t testing.TB) {
		first, _ := stock(gopterx.Parameters(t), gopterx.ForAll(orders, isSmall), prop.ForAll(isSmall, gopterx.Gen(orders)))
		second, passed := stock(gopterx.Parameters(t), prop.ForAll(func(s string) bool { return len(s) < 50 }, gen.AlphaString()))
		if outputs = append(outputs, first+second); !passed {
			t.Fail()
		}
	}
	output := failure(t, suite)
	require.Equal(t, 1, strings.Count(output, "Seed: "))
	require.Equal(t, output, failure(t, suite, "COMPONO_SEED="+find(t, `Replay: COMPONO_SEED=(\d+) go test`, output)))
	require.Equal(t, outputs[0], outputs[1])

	failure(t, suite, "COMPONO_SEED="+find(t, `The shrunk Order alone: COMPONO_SEED='(.*?)' go test`, output))
	require.Contains(t, outputs[2], "the recipe in")
	failure(t, suite)
	require.NotEqual(t, outputs[0], outputs[3])
}

func TestParametersRefuseWhatTheyCannotDo(t *testing.T) {
	with := func(edit func(*gopter.TestParameters), holds bool) func(testing.TB) {
		return func(t testing.TB) {
			params := gopterx.Parameters(t)
			edit(params)
			if _, passed := stock(params, prop.ForAll(func(int) bool { return holds }, gen.Int())); !passed {
				t.Fail()
			}
		}
	}
	workers := func(p *gopter.TestParameters) { p.Workers = 4 }
	_, failed := record(t, with(workers, true))
	require.False(t, failed)
	output := failure(t, with(workers, false))
	require.Contains(t, output, "no seed can replay these properties: with Workers = 4")
	require.NotContains(t, output, "Replay:")
	require.Contains(t, failure(t, with(workers, true), "COMPONO_SEED=1"), "COMPONO_SEED cannot replay")
	require.Contains(t, failure(t, with(func(p *gopter.TestParameters) { p.SetSeed(5) }, false)), "has set the parameters' seed")
	require.Contains(t, failure(t, with(func(p *gopter.TestParameters) { p.MinSuccessfulTests = 0 }, false)), "tests nothing")
	require.Contains(t, failure(t, with(func(p *gopter.TestParameters) { p.Workers = 0 }, true)), "tests nothing")
	require.Contains(t, failure(t, with(workers, true), "COMPONO_SEED=soon"), "COMPONO_SEED")
	require.Contains(t, failure(t, with(func(*gopter.TestParameters) {}, true), "COMPONO_SEED=v1:1{*,A=1}"), "fits no property")
}

func TestParametersTakeTheEnvironment(t *testing.T) {
	setVariables(t, "COMPONO_SEED=-42", "COMPONO_CASES=7")
	params := gopterx.Parameters(t)
	require.EqualValues(t, -42, params.Seed())
	require.Equal(t, 7, params.MinSuccessfulTests)
}

func TestParametersShareTheSeedOfFixtures(t *testing.T) {
	setVariables(t)
	fixture := orders.Fixture(t)
	printed := seed.Seed(gopterx.Parameters(t).Seed())
	items, err := orders.With(compose.Filled()).CreateMany(printed, 1)
	require.NoError(t, err)
	require.Equal(t, items[0], fixture)
}

func TestSeveralWorkersReportOnceAndKeepToARecipe(t *testing.T) {
	var calls atomic.Int64
	var printed string
	test := func(t testing.TB) {
		params := gopterx.Parameters(t)
		params.Workers = 8
		printed, _ = stock(params, gopterx.ForAll(orders, func(o Order) bool {
			calls.Add(1)
			runtime.Gosched()
			return isSmall(o)
		}))
		t.Fail()
	}
	require.Equal(t, 1, strings.Count(failure(t, test), "The shrunk Order alone"))
	require.Contains(t, printed, "Value: Order{Items: []Item{{Qty: 500}}}")

	calls.Store(0)
	failure(t, test, "COMPONO_SEED=v1:1{*,Items[0].Qty=600}")
	require.Contains(t, printed, "Order.Items[0].Qty = 600")
	require.EqualValues(t, 1, calls.Load())
}
