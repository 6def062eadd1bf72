package etna

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/compono-go/compono/bench/internal/entrant"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/seed"
)

var (
	seeds    = flag.Int("seeds", 0, "print the table, as a mean of this many seeds")
	eachTask = flag.Bool("tasks", false, "print the median runs of each task too")
	upTo     = flag.Int("upto", 10_000, "the most runs of the body")
	peers    = flag.Bool("peers", true, "measure rapid too")
)

var budgets = []int{100, 1000, 10_000}

// An engine runs body on values of a property, until it fails or so many have passed.
type engine struct {
	name string
	run  func(t *entrant.Catcher, p property, root, runs int, body func(ender, input))
}

// An ender is the t of a body.
type ender interface {
	SkipNow()
	FailNow()
}

var withCompono = engine{"Compono", func(t *entrant.Catcher, p property, root, runs int, body func(ender, input)) {
	p.compono(t, func(t testing.TB, in input) { body(t, in) }, fuzz.Seed(seed.Seed(root)), fuzz.Cases(runs))
}}

var withRapid = engine{"rapid", func(t *entrant.Catcher, p property, root, runs int, body func(ender, input)) {
	t.Rapid(root+1, runs, p.rapid(func(t *rapid.T, in input) { body(t, in) }))
}}

// solve returns the run of the body that first fails, for each task that is solved
// within limit. No mutant changes which values are valid, so up to its first failure
// each would see the same cases. One search therefore serves all of a property's mutants.
func (e engine) solve(t *testing.T, w workload, root, limit int) map[string]int {
	solved := map[string]int{}
	for i, p := range w.properties {
		runs, left, sound := 0, slices.Clone(p.mutants), true
		if len(left) == 0 {
			continue
		}
		e.run(entrant.Catch(t), p, root*len(w.properties)+i, limit, func(body ender, in input) {
			if runs == limit || len(left) == 0 {
				body.FailNow() // on every case from now on, which leaves nothing to shrink
			}
			if runs++; !in.valid {
				body.SkipNow()
			}
			sound = sound && in.holds("")
			left = slices.DeleteFunc(left, func(m mutant) bool {
				if !in.holds(m) {
					solved[w.task(p, m)] = runs
				}
				return solved[w.task(p, m)] > 0
			})
		})
		require.True(t, sound, "%s does not hold of the correct %s", p.name, w.name)
		require.True(t, runs == limit || len(left) == 0, "%s gave up on %s after %d runs", e.name, p.name, runs)
	}
	return solved
}

func TestTable(t *testing.T) {
	if *seeds == 0 {
		t.Skip("needs -seeds")
	}
	printTable(t, trees)
}

func TestHeldOut(t *testing.T) {
	if *seeds == 0 {
		t.Skip("needs -seeds")
	}
	printTable(t, []workload{stlc})
}

func printTable(t *testing.T, workloads []workload) {
	entrants := []engine{withCompono}
	if *peers {
		entrants = append(entrants, withRapid)
	}
	fmt.Printf("| Tasks solved, mean of %d seeds | 100 runs | 1,000 | 10,000 |\n|---|---|---|---|\n", *seeds)
	for _, e := range entrants {
		runs, all := map[string][]int{}, []string{}
		for _, w := range workloads {
			for root := range *seeds {
				for task, n := range e.solve(t, w, root, *upTo) {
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
		if budget > *upTo {
			break
		}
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
	for i, tasks := range []int{53, 58} {
		require.Len(t, trees[i].tasks(), tasks)
		require.Greater(t, len(withCompono.solve(t, trees[i], 1, 300)), tasks/3, trees[i].name)
	}
}

func TestEachTaskOfSTLCCanBeSolved(t *testing.T) {
	// λf. λb. (λx. λg. body) b, where f takes a boolean and g a function.
	around := func(body term) program {
		ofBool := &funcType{}
		redex := application{lambda{nil, lambda{&funcType{From: ofBool}, body}}, variable{0}}
		return program{lambda{ofBool, lambda{nil, redex}}}
	}
	f, x, g := variable{3}, variable{1}, variable{0}
	witnesses := []program{around(application{f, x}), around(application{g, f})}
	require.Len(t, stlc.tasks(), 20)
	for _, holds := range []func(mutant, program) bool{preservedByOneStep, preservedByAll} {
		for _, p := range witnesses {
			require.True(t, p.valid() && holds("", p))
		}
		for _, m := range stlc.properties[0].mutants {
			require.False(t, holds(m, witnesses[0]) && holds(m, witnesses[1]), m)
		}
	}
}
