package runner_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/internal/host/saved"
	"github.com/compono-go/compono/internal/run/runner"
	"github.com/compono-go/compono/seed"
)

func TestAFailureThatSpoilsLaterCasesIsKeptAsItWas(t *testing.T) {
	isolate(t)
	balance, first := 0, 0
	body := func(t testing.TB, p Pair) {
		if balance += p.B - min(p.B, 1000); balance != 0 {
			if first == 0 {
				first = p.B
			}
			t.Fail()
		}
	}
	text := failureOf(t, pairs.Examples(Pair{}), body)
	assert.Contains(t, text, "State leaks between cases")
	assert.Contains(t, text, "B: "+strconv.Itoa(first)+"}")
	assert.NotContains(t, text, "may be anything")

	balance = 0
	assert.Contains(t, failureOf(t, pairs, body), "failed on a saved case")
}

func TestAFailureThatComesAndGoesIsShrunk(t *testing.T) {
	for _, percent := range []uint64{3, 20, 50, 80} {
		for s := range seed.Seed(5) {
			isolate(t)
			coin := s.Rand()
			body := func(t testing.TB, p Pair) {
				if p.B > 10 && coin.Uint64()%100 < percent {
					t.Fail()
				}
			}
			text := failureOf(t, pairs, body)
			assert.Contains(t, text, "Value: Pair{B: 11}")
			match := regexp.MustCompile(`failed in (\d+) of (\d+) runs`).FindStringSubmatch(text)
			require.NotNil(t, match, text)
			failures, _ := strconv.ParseFloat(match[1], 64)
			runs, _ := strconv.ParseFloat(match[2], 64)
			assert.InEpsilon(t, float64(percent), 100*failures/runs, 0.9)

			assert.Contains(t, failureOf(t, pairs, body), "failed on a saved case")
			t.Setenv("COMPONO_SEED", regexp.MustCompile(`v1:\d+\{\*x\d+,B=11\}`).FindString(text))
			assert.Contains(t, failureOf(t, pairs, body), "failed on the recipe")
		}
	}
}

func TestAZeroOfACaseThatIsNotExplainedGoesStale(t *testing.T) {
	// The body takes a second on a fake clock, which leaves no time to explain.
	f, _ := investigateWith(t, runner.Investigation{}, time.Second, time.Hour, func(t testing.TB, p Pair) {
		if p == (Pair{900, 900}) || p.B == 0 {
			t.Fail()
		}
	})
	_, err := pairs.With(compose.At[Pair]("B", compose.Range(1, 100))).Replay(f.Recipe)
	assert.ErrorContains(t, err, "stale")
}

func TestASavedCaseThatIsSkippedFailsTheTest(t *testing.T) {
	isolate(t)
	_, err := saved.Open(t.Name(), 1).Keeper()("v1:1{*,A=12345}")
	require.NoError(t, err)
	assert.Contains(t, failureOf(t, pairs, func(t testing.TB, p Pair) {
		if p.A == 12345 {
			t.Skip("too odd")
		}
	}), "the body skips this saved case")
}

func TestTwoMisusesOfOneStandardFunctionAreTwoFailures(t *testing.T) {
	isolate(t)
	text := failureOf(t, pairs.Examples(Pair{B: 900}), func(_ testing.TB, p Pair) {
		_ = strings.Repeat("", 499-p.B)
		_ = strings.Repeat("", min(0, p.B-1))
	})
	assert.Contains(t, text, "Value: Pair{B: 500}")
	assert.Contains(t, text, "Another failure at unsteady_test.go")
}

func TestAnActionThatChangesStateBeforeItSkipsIsSuspected(t *testing.T) {
	isolate(t)
	assert.Contains(t, failureOf(t, compose.Const(1), func(t testing.TB, _ int) {
		changed := false
		fuzz.Machine{Actions: map[string]func(testing.TB){
			"sneak": func(t testing.TB) { changed = true; t.Skip() },
			"check": func(t testing.TB) { require.False(t, changed) },
		}}.Run(t)
	}), "before it calls t.Skip?")
}
