package challenge

import (
	"regexp"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"
	"pgregory.net/rapid"

	harness "github.com/compono-go/compono/bench/internal/entrant"
	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/gopterx"
	"github.com/compono-go/compono/seed"
)

// cases is how many an entrant may generate to find a failure.
const cases = 1000

// problem is a property that fails, with its input stated for each library.
type problem[T any] struct {
	name      string
	published int // the fewest runs that the challenge reports, if any library reaches the minimum
	fails     func(T) bool
	minimal   func(T) bool
	ours      *compose.Gen[T]
	rapid     *rapid.Generator[T]
	gopter    gopter.Gen
}

// contest is a problem of any type.
type contest interface {
	title() (name string, published int)
	enter(t *testing.T, e entrant, seed int) attempt
}

type entrant string

const (
	fuzzCheck     entrant = "fuzz.Check"
	gopterxForAll entrant = "gopterx.ForAll"
	gopterxGen    entrant = "gopterx.Gen"
	rapidCheck    entrant = "rapid"
	gopterForAll  entrant = "gopter"
)

// attempt is how one entrant did on one seed.
type attempt struct {
	found, minimal bool
	runs           int // calls of the property after the first failure, for whatever purpose
	value          any
}

func (p problem[T]) title() (string, int) { return p.name, p.published }

func (p problem[T]) enter(t *testing.T, e entrant, root int) attempt {
	var a attempt
	var lastFailure T
	holds := func(v T) bool {
		if a.found {
			a.runs++
		}
		if !p.fails(v) {
			return true
		}
		a.found, lastFailure = true, v
		return false
	}
	// The peers' last failure is their result. Ours may be a variation that explains it.
	result := &lastFailure
	caught := &harness.Catcher{TB: t}
	switch e {
	case fuzzCheck:
		fuzz.Check(caught, p.ours, func(t testing.TB, v T) {
			if !holds(v) {
				t.Fail()
			}
		}, fuzz.Cases(cases), fuzz.Seed(seed.Seed(root)))
		result = reported(caught, p.ours)
	case gopterxForAll:
		gopterx.Check(caught, gopterx.ForAll(p.ours, holds), gopterx.Cases(cases), gopterx.Seed(seed.Seed(root)))
		result = reported(caught, p.ours)
	case gopterxGen:
		checkWithGopter(prop.ForAll(holds, gopterx.Gen(p.ours)), root)
	case gopterForAll:
		checkWithGopter(prop.ForAll(holds, p.gopter), root)
	case rapidCheck:
		caught.Rapid(root, cases, func(t *rapid.T) {
			if !holds(p.rapid.Draw(t, "input")) {
				t.Fatal("the property fails")
			}
		})
	}
	if a.found && result != nil {
		a.minimal, a.value = p.minimal(*result), *result
	}
	return a
}

var replayLine = regexp.MustCompile(`Replay: COMPONO_SEED='(.*?)'.*`)

// reported returns the value that the report's Replay line gives, or nil if there is none.
func reported[T any](c *harness.Catcher, g *compose.Gen[T]) *T {
	line := replayLine.FindStringSubmatch(c.Report.String())
	if line == nil {
		return nil
	}
	v, err := g.Replay(line[1])
	if err != nil {
		c.Fatal(err)
	}
	return &v
}

func checkWithGopter(p gopter.Prop, root int) {
	parameters := gopter.DefaultTestParametersWithSeed(int64(root))
	parameters.MinSuccessfulTests = cases
	parameters.MaxSize = 20 // at the default of 100, its filters discard nearly every list
	parameters.MaxDiscardRatio = 100
	p.Check(parameters)
}
