package etna

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/seed"
)

var (
	seeds    = flag.Int("seeds", 0, "print the table, as a mean of this many seeds")
	eachTask = flag.Bool("tasks", false, "print the median runs of each task too")
	peers    = flag.Bool("peers", true, "measure rapid too")
)

var budgets = []int{100, 1000, 10_000}

// An entrant runs body on at least so many values of a property. The body reports
// whether to skip the value.
type entrant struct {
	name string
	run  func(t *testing.T, p property, root, runs int, body func(input) (skip bool))
}

var withCompono = entrant{"Compono", func(t *testing.T, p property, root, runs int, body func(input) bool) {
	p.compono(t, func(t testing.TB, in input) {
		if body(in) {
			t.SkipNow()
		}
	}, fuzz.Seed(seed.Seed(root)), fuzz.Cases(runs))
}}

var withRapid = entrant{"rapid", func(t *testing.T, p property, root, runs int, body func(input) bool) {
	require.NoError(t, flag.Set("rapid.checks", strconv.Itoa(runs)))
	// rapid adds the number of each case to its seed, so the seeds are far apart.
	require.NoError(t, flag.Set("rapid.seed", strconv.Itoa((root+1)<<40)))
	p.rapid(t, func(t *rapid.T, in input) {
		if body(in) {
			t.SkipNow()
		}
	})
}}

// solve returns the run of the body that first fails, for each task that is solved
// within limit. No mutant changes which values are valid, so up to its first failure
// each would see the same cases. One search therefore serves all of a property's mutants.
func (e entrant) solve(t *testing.T, w workload, root, limit int) map[string]int {
	solved := map[string]int{}
	for i, p := range w.properties {
		runs, left := 0, slices.Clone(p.mutants)
		if len(left) == 0 {
			continue
		}
		e.run(t, p, root*len(w.properties)+i, limit, func(in input) (skip bool) {
			if runs++; runs > limit || len(left) == 0 {
				return false // passing is the quickest way to the end
			}
			if !in.valid {
				return true
			}
			require.True(t, in.holds(""), "%s does not hold of the correct %s", p.name, w.name)
			left = slices.DeleteFunc(left, func(m mutant) bool {
				if !in.holds(m) {
					solved[w.task(p, m)] = runs
				}
				return solved[w.task(p, m)] > 0
			})
			return false
		})
	}
	return solved
}

func TestTable(t *testing.T) {
	if *seeds == 0 {
		t.Skip("needs -seeds")
	}
	printTable(t, trees)
}

func printTable(t *testing.T, workloads []workload) {
	entrants := []entrant{withCompono}
	if *peers {
		entrants = append(entrants, withRapid)
	}
	limit := slices.Max(budgets)
	fmt.Printf("| Tasks solved, mean of %d seeds | 100 runs | 1,000 | 10,000 |\n|---|---|---|---|\n", *seeds)
	for _, e := range entrants {
		runs, all := map[string][]int{}, []string{}
		for _, w := range workloads {
			for root := range *seeds {
				for task, n := range e.solve(t, w, root, limit) {
					runs[task] = append(runs[task], n)
				}
			}
			printRow(e.name+", "+w.name, w.tasks(), runs)
			all = append(all, w.tasks()...)
		}
		if len(workloads) > 1 {
			printRow(e.name+", all", all, runs)
		}
		for _, task := range all {
			if found := slices.Sorted(slices.Values(runs[task])); *eachTask && len(found) > *seeds/2 {
				fmt.Printf("%-45s %d of %d seeds, median %d\n", task, len(found), *seeds, found[*seeds/2])
			} else if *eachTask {
				fmt.Printf("%-45s %d of %d seeds\n", task, len(found), *seeds)
			}
		}
	}
}

func printRow(title string, tasks []string, runs map[string][]int) {
	fmt.Printf("| %s (%d) |", title, len(tasks))
	for _, budget := range budgets {
		solved := 0
		for _, task := range tasks {
			for _, n := range runs[task] {
				if n <= budget {
					solved++
				}
			}
		}
		fmt.Printf(" %.1f |", float64(solved)/float64(*seeds))
	}
	fmt.Println()
}

// The correct code passes, which solve checks, and the easy mutants do not.
func TestTrees(t *testing.T) {
	for i, want := range []int{53, 58} {
		require.Len(t, trees[i].tasks(), want)
		require.Greater(t, len(withCompono.solve(t, trees[i], 1, 500)), want/4)
	}
}
