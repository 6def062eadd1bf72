package searching

import (
	"flag"
	"fmt"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/bench/internal/entrant"
	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/seed"
)

var (
	runs    = flag.Int("runs", 0, "print the table, from so many runs of each row")
	only    = flag.String("rows", "", "a regexp for the names of the rows")
	control = flag.Bool("control", true, "also run the rows that call Target or Label without those calls")
)

// A row is a failure to find within so many runs of the body.
type row struct {
	name  string
	limit int
	// hinted says that the body calls Target or Label.
	hinted bool
	finds  func(t *testing.T, root int, hints bool) bool
}

// A probe is the t of a row's body.
type probe struct {
	testing.TB
	hints bool
	// seen lasts for the whole run.
	seen map[int]bool
}

func (p probe) target(score float64) {
	if p.hints {
		fuzz.Target(p.TB, score)
	}
}

func (p probe) label(name string) {
	if p.hints {
		fuzz.Label(p.TB, name)
	}
}

func (p probe) assume(valid bool) {
	if !valid {
		p.SkipNow()
	}
}

func newRow[T any](name string, limit int, g *compose.Gen[T], fails func(probe, T) bool) row {
	return row{name: name, limit: limit, finds: func(t *testing.T, root int, hints bool) (found bool) {
		runs, seen := 0, map[int]bool{}
		caught := entrant.Catch(t)
		fuzz.Check(caught, g, func(t testing.TB, v T) {
			// Once the run is decided every case fails at once, which leaves nothing to shrink.
			if runs++; !found && runs <= limit {
				found = fails(probe{t, hints, seen}, v)
			}
			if found || runs >= limit {
				t.Fail()
			}
		}, fuzz.Seed(seed.Seed(root)), fuzz.Cases(limit))
		require.True(t, found || runs >= limit, "%s ended early:\n%s", name, &caught.Report)
		return found
	}}
}

func (r row) count(t *testing.T, runs int, hints bool) (found int) {
	for root := range runs {
		if r.finds(t, root, hints) {
			found++
		}
	}
	return found
}

func TestTable(t *testing.T) {
	if *runs == 0 {
		t.Skip("needs -runs")
	}
	fmt.Printf("| Failure, and the runs of the body allowed | Found in %d | Without `Target` or `Label` |\n|---|---|---|\n", *runs)
	for _, r := range rows() {
		if !regexp.MustCompile(*only).MatchString(r.name) {
			continue
		}
		without := ""
		if r.hinted && *control {
			without = fmt.Sprint(r.count(t, *runs, false))
		}
		fmt.Printf("| %s (%d) | %d | %s |\n", r.name, r.limit, r.count(t, *runs, true), without)
	}
}

func TestClimbsNeedTarget(t *testing.T) {
	for _, r := range climbs()[:2] {
		require.GreaterOrEqual(t, r.count(t, 3, true), 2, r.name)
		require.Zero(t, r.count(t, 3, false), r.name)
	}
}
