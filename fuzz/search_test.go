package fuzz_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/seed"
)

type Booking struct{ Start, End int }

// Schedule is valid if its bookings are in order, and none overlaps the next.
type Schedule []Booking

func (s Schedule) Valid() bool {
	for i, b := range s {
		if b.Start >= b.End || i > 0 && s[i-1].End > b.Start {
			return false
		}
	}
	return true
}

func (s Schedule) IsBusy(at int) bool {
	return slices.ContainsFunc(s, func(b Booking) bool { return b.Start <= at && at < b.End })
}

func TestSchedule(t *testing.T) {
	isolate(t)
	fuzz.Check(t, compose.Of[Schedule](), func(t testing.TB, s Schedule) {
		if !s.Valid() {
			t.Skip()
		}
		if len(s) >= 5 {
			fuzz.Label(t, "5 or more bookings")
		}
		for _, b := range s {
			require.True(t, s.IsBusy(b.Start))
		}
	})
}

func TestValidCasesAreGrown(t *testing.T) {
	isolate(t)
	t.Setenv("COMPONO_SAVE", "0")
	short := func(t testing.TB, s Schedule) {
		if !s.Valid() {
			t.Skip()
		}
		require.Less(t, len(s), 8)
	}
	for _, g := range []*compose.Gen[Schedule]{compose.Of[Schedule](), compose.Of[Schedule]().Filter(Schedule.Valid)} {
		failure(t, func(t testing.TB) { fuzz.Check(t, g, short, fuzz.Seed(1), fuzz.Cases(1000)) })
	}
}

func TestAFilterMayGiveUpOnSomeSeeds(t *testing.T) {
	isolate(t)
	rare := compose.Of[[4]uint8]().Filter(func(a [4]uint8) bool { return a[0]*7+a[1] == 93 && a[2]%4 == 3 && a[0] > 20 })
	_, err := rare.CreateMany(1, 20)
	require.Error(t, err)
	success(t, func(t testing.TB) { fuzz.Check(t, rare, func(testing.TB, [4]uint8) {}, fuzz.Seed(1)) })

	none := compose.Of[int]().Filter(func(int) bool { return false })
	assert.Contains(t, failure(t, func(t testing.TB) { fuzz.Check(t, none, func(testing.TB, int) {}) }), "Case 1 cannot be built")
}

func TestALongClimbNeedsTarget(t *testing.T) {
	isolate(t)
	t.Setenv("COMPONO_SAVE", "0")
	t.Setenv("COMPONO_CASES", "2000")
	scored := func(t testing.TB) {
		load := fuzz.Draw(t, compose.Of[int32](), "load")
		margin := math.Abs(float64(load) - 918_273_645)
		fuzz.Target(t, -margin)
		require.Positive(t, margin)
	}
	blind := func(t testing.TB) { require.NotEqual(t, int32(918_273_645), fuzz.Draw(t, compose.Of[int32](), "load")) }
	for s := range seed.Seed(3) {
		success(t, property(blind, fuzz.Seed(s), fuzz.Cases(1)))
		output := failure(t, property(scored, fuzz.Seed(s), fuzz.Cases(1)))
		assert.Contains(t, output, "load = 918273645")

		// The printed seed and number of cases lead to the same edit.
		t.Run("again", func(t *testing.T) {
			t.Setenv("COMPONO_SEED", find(t, `Seed: (\d+)`, output))
			t.Setenv("COMPONO_CASES", find(t, `Cases: (\d+)`, output))
			const number = `failed on case (\d+)`
			assert.Equal(t, find(t, number, output), find(t, number, failure(t, property(scored, fuzz.Cases(1)))))
		})
	}
}

func TestAMachineClimbs(t *testing.T) {
	isolate(t)
	deepest := 0
	fuzz.Property(t, func(t testing.TB) {
		var open []int
		fuzz.Machine{Actions: map[string]func(testing.TB){
			"open":  func(testing.TB) { open = append(open, len(open)) },
			"reset": func(testing.TB) { open = nil },
			"close": func(t testing.TB) {
				if len(open) == 0 {
					t.Skip()
				}
				open = open[:fuzz.Draw(t, compose.Pick(open), "from")]
			},
		}}.Run(t)
		fuzz.Target(t, float64(len(open)))
		deepest = max(deepest, len(open))
	}, fuzz.Seed(1), fuzz.Cases(400))
	assert.Greater(t, deepest, 200)
}

func TestTheCasesDoNotDependOnWhoWatches(t *testing.T) {
	isolate(t)
	cases := func() (all []string) {
		success(t, func(t testing.TB) {
			fuzz.Check(t, compose.Of[Schedule](), func(_ testing.TB, s Schedule) { all = append(all, fmt.Sprint(s)) }, fuzz.Seed(1), fuzz.Cases(600))
		})
		return all
	}
	unwatched := cases()
	t.Setenv("COMPONO_SHOW", "600")
	assert.Equal(t, unwatched, cases())
}

func TestASmallSpaceIsCoveredWhole(t *testing.T) {
	isolate(t)
	for s := range seed.Seed(20) {
		given, drawn := map[int]bool{}, map[int]bool{}
		fuzz.Check(t, compose.Range(0, 99), func(_ testing.TB, n int) { given[n] = true }, fuzz.Seed(s))
		fuzz.Property(t, func(t testing.TB) { drawn[fuzz.Draw(t, compose.Range(0, 49), "n")] = true }, fuzz.Seed(s))
		assert.Len(t, given, 100)
		assert.Len(t, drawn, 50)
	}
}
