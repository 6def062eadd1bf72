//go:build unix

package speed

import (
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/seed"
)

var (
	table   = flag.Bool("table", false, "measure, and print the tables")
	rounds  = flag.Int("rounds", 15, "how many times each job runs; its best time counts")
	slice   = flag.Duration("slice", 30*time.Millisecond, "how long one run of a job should take")
	podSeed = flag.Int("pod", 0, "time the first use of a Pod generator with this seed, as the tables do in a fresh process")
)

func TestTable(t *testing.T) {
	if !*table {
		t.Skip("needs -table")
	}
	fmt.Printf("%s %s/%s, %d cores; CPU time, the best of %d interleaved rounds\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), *rounds)
	for _, part := range []struct {
		name  string
		print func(*testing.T)
	}{{"create", printCreate}, {"loops", printLoops}, {"recorded", printRecorded}, {"scaling", printScaling}, {"pod", printFirstUse}} {
		t.Run(part.name, part.print)
	}
}

// A cost is that of one value.
type cost struct{ nanos, allocs float64 }

// race times the jobs in turn, again and again, so that a busy moment of the
// machine harms none of them more than the others.
func race(t *testing.T, jobs []job) []cost {
	costs, counts := make([]cost, len(jobs)), make([]int, len(jobs))
	for i, j := range jobs {
		j(t, 1) // compiles its generator
		costs[i].nanos, counts[i] = math.Inf(1), 1
	}
	// The first rounds find the count that fills a slice of time.
	const warmUp = 3
	for round := range warmUp + *rounds {
		for i, j := range jobs {
			c := measure(t, j, counts[i])
			if round == warmUp || c.nanos < costs[i].nanos {
				costs[i] = c
			}
			if round < warmUp {
				counts[i] = 1 + int(float64(*slice)/costs[i].nanos)
			}
		}
	}
	return costs
}

// cpuTime is that of the whole process. It counts the garbage collector's work on
// other cores, and not the time that other programs take.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func measure(t *testing.T, j job, n int) cost {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := cpuTime()
	j(t, n)
	elapsed := max(cpuTime()-start, 1)
	runtime.ReadMemStats(&after)
	return cost{float64(elapsed) / float64(n), float64(after.Mallocs-before.Mallocs) / float64(n)}
}

func header(titles ...string) {
	fmt.Printf("\n| %s |\n%s|\n", strings.Join(titles, " | "), strings.Repeat("|---", len(titles)))
}

// duration gives three digits.
func duration(nanos float64) time.Duration {
	return time.Duration(nanos).Round(time.Duration(math.Pow10(int(math.Log10(nanos)) - 2)))
}

func printCreate(t *testing.T) {
	all := entrants()
	var jobs []job
	for _, e := range all {
		jobs = append(jobs, e.jobs[:]...)
	}
	costs := race(t, jobs)
	header(append([]string{"Time, times the floor's, allocations"}, shapes[:]...)...)
	for i, e := range all {
		fmt.Printf("| %s |", e.name)
		for shape := range shapes {
			c := costs[i*len(shapes)+shape]
			fmt.Printf(" %v, **%.1f**, %.0f |", duration(c.nanos), c.nanos/costs[shape].nanos, c.allocs)
		}
		fmt.Println()
	}
}

func printLoops(t *testing.T) {
	all := loops()
	var jobs []job
	for _, l := range all {
		jobs = append(jobs, l.job)
	}
	rates := map[string]float64{}
	for i, c := range race(t, jobs) {
		rates[all[i].name] = 1e9 / c.nanos
	}
	header("An empty property on Order", "Leaves", "Bytes of text", "Cases a second", "Ratio")
	for _, l := range all {
		s, ratio := meanSize(t, l.job, 2000), ""
		if l.rival != "" {
			ratio = fmt.Sprintf("**%.1f** times %s", rates[l.name]/rates[l.rival], l.rival)
		}
		fmt.Printf("| %s | %.0f | %.0f | %.0f | %s |\n", l.name, s.leaves, s.textBytes, rates[l.name], ratio)
	}
}

func printRecorded(t *testing.T) {
	header(append([]string{"Time, times Create's, allocations"}, ways[:]...)...)
	for _, s := range subjects() {
		fmt.Printf("| %s |", s.name)
		costs := race(t, s.jobs[:])
		for _, c := range costs {
			fmt.Printf(" %v, **%.1f**, %.0f |", duration(c.nanos), c.nanos/costs[0].nanos, c.allocs)
		}
		fmt.Println()
	}
}

// A growth is work whose size is a parameter.
type growth struct {
	name  string
	small int
	at    func(size int) job
}

func itemsOf(size int) *compose.Gen[[]Item] {
	return compose.SliceOf(compose.Of[Item](compose.Filled()), size, size)
}

var growths = []growth{
	{"Create, Items in a slice", 10_000, func(size int) job { return creating(itemsOf(size)) }},
	{"Create, entries in a map", 10_000, func(size int) job {
		return creating(compose.Of[map[string]int](compose.Filled(), compose.CollectionSize(size, size)))
	}},
	{"a hand-written loop, entries in a map", 10_000, func(size int) job {
		h := newHand(false)
		return repeat(func() map[string]int {
			m := make(map[string]int, size)
			for range size {
				m[h.text()] = h.Int()
			}
			return m
		})
	}},
	{"Capture, Items", 10_000, func(size int) job {
		g := itemsOf(size)
		items := must(g.Create(1))
		return repeat(func() string { return must(g.Capture(items)) })
	}},
	{"Replay, Items", 10_000, func(size int) job {
		g := itemsOf(size)
		recipe := must(g.Capture(must(g.Create(1))))
		return repeat(func() []Item { return must(g.Replay(recipe)) })
	}},
	{"fuzz.Check, cases", 10_000, func(size int) job {
		check := checking(filledOrders)
		return func(t testing.TB, n int) (last any) {
			for range n {
				last = check(t, size)
			}
			return last
		}
	}},
}

func printScaling(t *testing.T) {
	header("Work", "Size", "Time", "At ten times the size", "Ratio")
	for _, g := range growths {
		costs := race(t, []job{g.at(g.small), g.at(10 * g.small)})
		fmt.Printf("| %s | %d | %v | %v | **%.1f** |\n", g.name, g.small, duration(costs[0].nanos), duration(costs[1].nanos), costs[1].nanos/costs[0].nanos)
	}
	header("Cases of fuzz.Check", "Live heap in the last one")
	for _, cases := range []int{10_000, 100_000, 1_000_000} {
		fmt.Printf("| %d | %d KiB |\n", cases, liveHeap(t, cases)>>10)
	}
}

func liveHeap(t *testing.T, cases int) uint64 {
	var stats runtime.MemStats
	seen := 0
	fuzz.Check(quiet{t}, filledOrders, func(testing.TB, Order) {
		if seen++; seen == cases {
			runtime.GC()
			runtime.GC() // empties the pools
			runtime.ReadMemStats(&stats)
		}
	}, fuzz.Cases(cases))
	return stats.HeapAlloc
}

// printFirstUse starts a process for each round, since caches would make a second use cheaper.
func printFirstUse(t *testing.T) {
	var times []time.Duration
	for round := range *rounds {
		out, err := exec.Command(os.Args[0], "-test.run=^TestFirstUse$", fmt.Sprint("-pod=", round+1)).Output()
		require.NoError(t, err, "%s", out)
		line, _, _ := strings.Cut(string(out), "\n")
		times = append(times, must(time.ParseDuration(line)))
	}
	slices.Sort(times)
	header("Of and the first Create, in a fresh process", "Best", "Median")
	fmt.Printf("| a Kubernetes Pod | %v | %v |\n", duration(float64(times[0])), duration(float64(times[len(times)/2])))
}

func TestFirstUse(t *testing.T) {
	if *podSeed == 0 {
		t.Skip("needs -pod")
	}
	start := cpuTime()
	_, err := compose.Of[corev1.Pod]().Create(seed.Seed(*podSeed))
	fmt.Println(cpuTime() - start)
	require.NoError(t, err)
}
