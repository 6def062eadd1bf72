package shrink_test

import (
	"flag"
	"fmt"
	"reflect"
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/search/shrink"
	"github.com/compono-go/compono/seed"
)

var seeds = flag.Int("seeds", 0, "how many failing cases to shrink for each problem (default 10, or 3 with -short)")

func TestMain(m *testing.M) {
	if flag.Parse(); *seeds == 0 && testing.Short() {
		*seeds = 3
	} else if *seeds == 0 {
		*seeds = 10
	}
	m.Run()
}

// firstFailure returns the full tree of the first case from root that fails.
func firstFailure[T any](t *testing.T, g *compose.Gen[T], root int, fails func(T) bool) *recipe.Recipe {
	t.Helper()
	p := (*plan.Gen[T])(g)
	if err := p.Err(); err != nil {
		t.Fatal(err)
	}
	for i := range 20_000 {
		s := plan.Item(seed.Seed(root), i)
		if v, err := p.Create(s); err == nil && fails(v) {
			_, full, err := p.Record(s, nil)
			if err != nil {
				t.Fatal(err)
			}
			return full
		}
	}
	t.Fatalf("no case of seed %d fails", root)
	return nil
}

// shrinker returns a shrinker that fails the test if it runs a case twice.
func shrinker[T any](t *testing.T, g *compose.Gen[T], start *recipe.Recipe, fails func(T) bool) *shrink.Shrinker {
	ran := map[string]bool{}
	return shrink.New(start, (*plan.Gen[T])(g).Fit, func(v T, full *recipe.Recipe) shrink.Verdict {
		text := full.String()
		if ran[text] {
			t.Errorf("%s ran twice", text)
		}
		ran[text] = true
		if fails(v) {
			return shrink.Failed
		}
		return shrink.Passed
	})
}

func valueOf[T any](t *testing.T, g *compose.Gen[T], r *recipe.Recipe) T {
	t.Helper()
	v, err := g.Replay(r.String())
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// reaches checks that a failure of each seed shrinks to want.
func reaches[T any](t *testing.T, name string, g *compose.Gen[T], want T, fails func(T) bool) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		runs, missed := 0, 0
		for root := range *seeds {
			start := firstFailure(t, g, root, fails)
			s := shrinker(t, g, start, fails)
			complete := s.Minimize(shrink.Budget{Runs: 3000})
			runs += s.Runs()
			// %#v tells NaNs alike, and DeepEqual follows pointers.
			got := valueOf(t, g, s.Best())
			if !complete || !reflect.DeepEqual(got, want) && fmt.Sprintf("%#v", got) != fmt.Sprintf("%#v", want) {
				if missed++; missed <= 2 {
					t.Errorf("seed %d ends at %s after %d runs, want %+v", root, s.Best(), s.Runs(), want)
				}
			}
		}
		t.Logf("%s: %d missed, %d runs on average", t.Name(), missed, runs / *seeds)
	})
}

func verdictOf(fails bool) shrink.Verdict {
	if fails {
		return shrink.Failed
	}
	return shrink.Passed
}
