package gofuzz

import (
	"os"
	"slices"
	"time"

	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/runner"
	"github.com/compono-go/compono/internal/search/fuzzinput"
)

// burstVariable replaces the length of the burst, so that its worth can be measured.
const burstVariable = "COMPONO_BURST"

// longestBurst is not a whole second, so that fuzzing seldom ends just as Go prints
// its progress. Its last line would then show a rate of zero.
const longestBurst = 800 * time.Millisecond

// opening is the cases that run before Go's engine starts, by index. The coordinator
// and its sandbox each work them out from the run's seed.
//
// First come the cases that must run. That takes in the engine's starting inputs,
// because Go writes no file for a failure among those. Then comes a burst of random
// cases, which need no coverage and so run faster than the engine's.
type opening struct {
	session *runner.Session
	listed  []runner.Case
	starts  [][]byte
	// fresh counts the fresh cases among the listed.
	fresh int
}

func newOpening(s *runner.Session, files []runner.Case) *opening {
	o := &opening{session: s, listed: slices.Concat(files, s.Examples()), starts: fuzzinput.Starts(s.Root)}
	if s.Env.HasSeed {
		o.listed, o.fresh = slices.Insert(o.listed, 0, s.FreshCase(1)), 1
	}
	return o
}

// required returns how many cases come before the burst.
func (o *opening) required() int { return len(o.listed) + len(o.starts) }

// at returns a case, and its input if it comes as one from the fuzzer would.
func (o *opening) at(index int) (runner.Case, []byte) {
	if index < len(o.listed) {
		return o.listed[index], nil
	}
	if index < o.required() {
		return runner.Case{Origin: report.Fuzzer}, o.starts[index-len(o.listed)]
	}
	// The burst starts as plain go test would. After that most cases are streams,
	// which can use the words of the source.
	c := o.session.FreshCase(index - o.required() + o.fresh + 1)
	if c.Number <= o.session.Cases || c.Number%4 == 0 {
		return c, nil
	}
	return runner.Case{Origin: report.Fuzzer}, fuzzinput.AppendRandom(nil, c.Seed)
}

// burstLength returns how long the burst lasts. A -fuzztime that counts inputs
// gets none, so that the count holds.
func burstLength() time.Duration {
	if length, err := time.ParseDuration(os.Getenv(burstVariable)); err == nil {
		return length
	}
	total, err := time.ParseDuration(testFlag("fuzztime"))
	if err == nil && total == 0 {
		return longestBurst
	}
	return min(longestBurst, total/10)
}
