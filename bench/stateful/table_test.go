package stateful

import (
	"flag"
	"fmt"
	"regexp"
	"testing"

	"pgregory.net/rapid"

	"github.com/compono-go/compono/bench/internal/entrant"
	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/seed"
)

var (
	runs      = flag.Int("runs", 0, "print the table, from so many runs of each style on each test")
	withRapid = flag.Bool("rapid", true, "measure rapid too")
)

// An outcome is how one run of 100 cases did.
type outcome struct {
	// steps is the length of the reported failure, or 0 if there is none.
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
	ourStyles  = []style{{"`[]Op`", withList}}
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
		if err := p.play(s.Capacity, s.Ops); err != nil {
			t.Fatal(err)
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

func withRepeat(t *testing.T, p problem, root int) (o outcome) {
	entrant.Catch(t).Rapid(root, func(t *rapid.T) {
		o.bodies++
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
					o.steps = steps // its last failure is the one that it reports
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
		if o.steps == 0 {
			continue
		}
		if o.steps < len(p.shortest) {
			t.Errorf("%s: %s fails in %d steps, which is under the fewest", p.name, s.name, o.steps)
		}
		sum.found, sum.bodies = sum.found+1, sum.bodies+o.bodies
		if o.steps == len(p.shortest) {
			sum.fewest++
		}
	}
	return sum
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
