package fuzz

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/gofuzz"
	"github.com/compono-go/compono/internal/run/runner"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/internal/search/fuzzinput"
)

const (
	// libFuzzerPatience bounds shrinking. To libFuzzer that is all one input, and
	// ClusterFuzz takes an input of 25 seconds for a timeout.
	libFuzzerPatience = 15 * time.Second
	// libFuzzerIdle is how many inputs may test nothing before a warning says so.
	libFuzzerIdle = 10_000
)

// LibFuzzer returns an entry point for libFuzzer, of the kind that OSS-Fuzz and
// ClusterFuzzLite build. It runs body on the value of g that its input stands for,
// and returns 0.
//
// If body fails, the entry point prints the case's recipe to standard error, then
// shrinks the case and prints the report, and then panics, which makes libFuzzer
// save the input. "compono import" turns that file into a saved case for a [Run]
// target that has the same generator.
//
// There is no test behind body's testing.TB, but it works as it does in [Run].
// Nothing is read from or written to testdata, and the COMPONO_ variables do not apply.
func LibFuzzer[T any](g *compose.Gen[T], body func(testing.TB, T)) func(data []byte) int {
	gen := (*plan.Gen[T])(g)
	target := &libFuzzerTarget[T]{property: runner.Of(gen, body), codec: gofuzz.NewCodec(gen, fuzzinput.NewLibFuzzerDecoder()), body: body}
	target.runner.Late = func(_ trial.ID, failure trial.Outcome) {
		panic(fmt.Sprintf("compono: a goroutine failed after its case had ended, so the input that libFuzzer saves "+
			"may be a later one: %s: %s", trial.ShortPlace(failure.Place), report.Escape(failure.Cause)))
	}
	return target.test
}

type libFuzzerTarget[T any] struct {
	property runner.Property
	body     func(testing.TB, T)

	mu     sync.Mutex
	codec  *gofuzz.Codec[T]
	runner trial.Runner
	inputs int
	tested bool
}

// test returns 0 for a discarded case too, since older libFuzzers reserve other results.
func (l *libFuzzerTarget[T]) test(data []byte) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := l.property.Err(); err != nil {
		panic("compono: " + err.Error())
	}
	if l.inputs++; l.inputs == libFuzzerIdle && !l.tested {
		fmt.Fprintf(os.Stderr, "compono: all %d cases so far were skipped or rejected, so nothing has been tested\n", l.inputs)
	}
	value, caseSeed, err := l.codec.Value(data)
	if errors.Is(err, plan.ErrRejected) {
		return 0
	}
	if err != nil {
		panic("compono: " + err.Error())
	}
	outcome := l.runner.Run(trial.ID{Seed: caseSeed}, 0, func(t testing.TB) { l.body(t, value) })
	if outcome.Bad() {
		l.report(data, outcome)
		// ClusterFuzz tells crashes apart by this line, so it has the place and no value.
		panic(fmt.Sprintf("compono: %s failed at %s", l.property.Subject(), trial.ShortPlace(outcome.Place)))
	}
	l.tested = l.tested || outcome.Status == trial.Passed
	return 0
}

func (l *libFuzzerTarget[T]) report(data []byte, first trial.Outcome) {
	full, err := l.codec.Pin(data)
	if err != nil {
		fmt.Fprintf(os.Stderr, "compono: %s\nThe case cannot be built again: %v\n", report.Escape(first.Cause), err)
		return
	}
	// Shrinking may kill the process, so the recipe goes out first.
	fmt.Fprintf(os.Stderr, "compono: a case failed, and is being shrunk. Its recipe:\n%s\n\n", full)
	finding := l.property.Investigate(runner.Inquiry{
		Case:     runner.Case{Origin: report.Fuzzer, Seed: full.Seed, Recipe: full},
		First:    first,
		Deadline: time.Now().Add(libFuzzerPatience),
	})
	fmt.Fprintf(os.Stderr, "%s\n\nTo make it a test, give the recipe or libFuzzer's crash file to compono import.\n\n", finding)
}
