package stateful

import (
	"flag"
	"fmt"
	"regexp"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/compono-go/compono/bench/internal/entrant"
	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/seed"
)

var (
	runs      = flag.Int("runs", 0, "print the table, from so many runs of each style on each test")
	shrink    = flag.Bool("shrink", true, "shrink each failure; without, only the runs that find it count")
	withRapid = flag.Bool("rapid", true, "measure rapid too")
)

// An outcome is how one run of 100 cases did.
type outcome struct {
	found bool
	// steps is the length of the reported failure.
	steps int
	// bodies counts the runs of the body, for whatever purpose.
	bodies int
}

// A style is one way to write the tests.
type style struct {
	name string
	run  func(t *testing.T, p problem, root int) outcome
}

var (
	ourStyles  = []style{{"`[]Op`", withList}, {"`Machine`", withMachine}}
	theirStyle = style{"rapid's `Repeat`", withRepeat}
)

type script struct {
	Capacity int
	Ops      []op
}

var replayLine = regexp.MustCompile(`Replay: COMPONO_SEED='(.*?)'`)

func withList(t *testing.T, p problem, root int) (o outcome) {
	scripts := compose.Of[script](
		compose.At[script]("Capacity", compose.Range(p.minCapacity, p.maxCapacity)),
		compose.At[op]("Kind", compose.OneOf(p.kinds()...)))
	caught := entrant.Catch(t)
	fuzz.Check(caught, scripts, func(t testing.TB, s script) {
		o.bodies++
		if o.found && !*shrink || p.play(s.Capacity, s.Ops) != nil {
			o.found = true
			t.Fail()
		}
	}, fuzz.Seed(seed.Seed(root)))
	if line := replayLine.FindStringSubmatch(caught.Report.String()); line != nil {
		s, err := scripts.Replay(line[1])
		if err != nil {
			t.Fatal(err)
		}
		o.steps = len(s.Ops)
	}
	return o
}

var stepLine = regexp.MustCompile(`(?m)^\s+(\d+)\. (put|get|size)`)

func withMachine(t *testing.T, p problem, root int) (o outcome) {
	capacities, values, caught := compose.Range(p.minCapacity, p.maxCapacity), compose.Of[int](), entrant.Catch(t)
	fuzz.Property(caught, func(t testing.TB) {
		if o.bodies++; o.found && !*shrink {
			t.FailNow()
		}
		q := p.open(fuzz.Draw(t, capacities, "capacity"))
		actions := map[string]func(testing.TB){}
		for _, kind := range p.kinds() {
			actions[kind] = func(t testing.TB) {
				if !q.allows(kind) {
					t.Skip()
				}
				step := op{Kind: kind}
				if kind == "put" {
					step.Value = fuzz.Draw(t, values, "value")
				}
				if err := q.apply(step); err != nil {
					o.found = true
					t.Fatal(err)
				}
			}
		}
		fuzz.Machine{Actions: actions}.Run(t)
	}, fuzz.Seed(seed.Seed(root)))
	if lines := stepLine.FindAllStringSubmatch(caught.Report.String(), -1); lines != nil {
		o.steps, _ = strconv.Atoi(lines[len(lines)-1][1]) // the pattern admits only digits
	}
	return o
}

func withRepeat(t *testing.T, p problem, root int) (o outcome) {
	entrant.Catch(t).Rapid(root, 100, func(t *rapid.T) {
		if o.bodies++; o.found && !*shrink {
			t.FailNow()
		}
		q, steps := p.open(rapid.IntRange(p.minCapacity, p.maxCapacity).Draw(t, "capacity")), 0
		actions := map[string]func(*rapid.T){}
		for _, kind := range p.kinds() {
			actions[kind] = func(t *rapid.T) {
				if !q.allows(kind) {
					t.Skip()
				}
				step := op{Kind: kind}
				if steps++; kind == "put" {
					step.Value = rapid.Int().Draw(t, "value")
				}
				if err := q.apply(step); err != nil {
					o.found, o.steps = true, steps // its last failure is the one that it reports
					t.Fatal(err)
				}
			}
		}
		t.Repeat(actions)
	})
	return o
}

// A score sums the outcomes of the runs that found the bug.
type score struct{ found, fewest, bodies int }

func (s style) score(t *testing.T, p problem, runs int) (sum score) {
	for root := range runs {
		o := s.run(t, p, root+1)
		if !o.found {
			continue
		}
		if o.steps < len(p.shortest) && *shrink {
			t.Errorf("%s: %s fails in %d steps, which is under the fewest", p.name, s.name, o.steps)
		}
		sum.found, sum.bodies = sum.found+1, sum.bodies+o.bodies
		if o.steps == len(p.shortest) {
			sum.fewest++
		}
	}
	return sum
}

func TestEachStyleFindsAndShrinks(t *testing.T) {
	for _, p := range problems[1:] { // the first takes seconds to shrink
		for _, s := range ourStyles {
			if sum := s.score(t, p, 3); sum.fewest < 3 {
				t.Errorf("%s, with %s: %+v in 3 runs", p.name, s.name, sum)
			}
		}
	}
}

func TestTable(t *testing.T) {
	if *runs == 0 {
		t.Skip("needs -runs")
	}
	styles := ourStyles
	if *withRapid {
		styles = append(styles, theirStyle)
	}
	fmt.Print("| Test | Written with | Found | At the fewest steps | Mean runs of the body |\n|---|---|---|---|---|\n")
	for _, p := range problems {
		for _, s := range styles {
			sum := s.score(t, p, *runs)
			fmt.Printf("| %s | %s | %d | %d | %d |\n", p.name, s.name, sum.found, sum.fewest, sum.bodies/max(sum.found, 1))
		}
	}
}
