// Package campaign shares a budget among fuzz targets. They run one after another,
// since Go's fuzzer uses every core for one target.
package campaign

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/compono-go/compono/cmd/compono/internal/target"
	"github.com/compono-go/compono/cmd/compono/internal/testbin"
)

const (
	// minTurn is about what it costs to start the fuzzer.
	minTurn = time.Second
	// maxTurn makes a long campaign fair even if it is stopped early.
	maxTurn = 5 * time.Minute
	// overtime is how long after its turn a fuzzer may still be shrinking a failure.
	overtime = 3 * time.Minute
	// grace is how long an interrupted fuzzer has to save its work.
	grace = 30 * time.Second
)

// Status is the outcome for one target.
type Status string

// The statuses.
const (
	NotRun  Status = "not run" // the campaign was interrupted first
	OK      Status = "ok"
	Failed  Status = "FAIL"
	Skipped Status = "skipped" // it called f.Skip
	Broken  Status = "error"   // it could not be fuzzed
)

// Result is the sum of a target's turns.
type Result struct {
	Package, Target string
	Status          Status
	Seconds         float64
	// Execs counts the fuzzer's runs, and New the inputs that it added to the cache.
	Execs, New int64
	// Report is the output of a failure, or the reason why the target is Broken.
	Report string `json:",omitempty"`
}

// Campaign is one run of compono fuzz.
type Campaign struct {
	Builder *testbin.Builder
	// Time is the budget of all targets together, without the time to build them. If
	// Runs is not zero, each target gets that many runs instead.
	Time time.Duration
	Runs int
	// Parallel is the number of workers, or zero for one on each core.
	Parallel int
	Progress *Progress
}

// A job is a target that has been built, and can be given turns.
type job struct {
	*Result
	target target.Target
	binary *testbin.Binary
	flags  []string
}

// Run fuzzes the targets until the budget is spent, all have failed, or ctx ends.
func (c *Campaign) Run(ctx context.Context, targets []target.Target) []Result {
	results := make([]Result, len(targets))
	var live []job
	for i, t := range targets {
		results[i] = Result{Package: t.Package.ImportPath, Target: t.Name, Status: NotRun}
		binary, err := c.prepare(ctx, t)
		if err == nil {
			live = append(live, job{&results[i], t, binary, c.flags(ctx, t, binary)})
		} else if ctx.Err() == nil {
			results[i].Status, results[i].Report = Broken, err.Error()
		}
	}
	if c.Runs > 0 {
		for _, j := range live {
			c.fuzz(ctx, j, 0)
		}
	} else {
		share(c.Time, slices.Clone(live), func(j job, turn time.Duration) (time.Duration, bool) {
			return c.fuzz(ctx, j, turn), j.Status == OK && ctx.Err() == nil
		})
	}
	for _, j := range live {
		j.checkTested(ctx.Err() != nil)
	}
	return results
}

func (c *Campaign) prepare(ctx context.Context, t target.Target) (*testbin.Binary, error) {
	// Go would report a stray file as the target's failure, but it is no finding.
	_, err := t.Saved()
	if err := errors.Join(ctx.Err(), t.CheckEditable(), err); err != nil {
		return nil, err
	}
	c.Progress.building(t.Package)
	return c.Builder.Build(ctx, t.Package, "-fuzz=.")
}

func (c *Campaign) flags(ctx context.Context, t target.Target, binary *testbin.Binary) []string {
	var flags []string
	if c.Parallel > 0 {
		flags = append(flags, "-test.parallel="+strconv.Itoa(c.Parallel))
	}
	// By default Go minimizes each input that adds coverage for up to a minute, which can
	// take a whole turn. fuzz.Run turns that off by itself. If the target cannot even
	// start, its turn will show why.
	if converter, _ := binary.Converter(ctx, t); converter == nil {
		flags = append(flags, "-test.fuzzminimizetime=1000x")
	}
	return flags
}

// share divides the budget in rounds. run reports the time that it used, and whether
// the job wants more. What a job leaves unused goes to the others, and each gets
// at least one turn.
func share[J any](budget time.Duration, jobs []J, run func(J, time.Duration) (time.Duration, bool)) {
	for first := true; len(jobs) > 0 && (first || budget >= minTurn*time.Duration(len(jobs))); first = false {
		waiting := time.Duration(len(jobs))
		jobs = slices.DeleteFunc(jobs, func(j J) bool {
			used, more := run(j, min(max(budget/waiting, minTurn), maxTurn))
			budget -= used
			waiting--
			return !more
		})
	}
}

var errOverrun = errors.New("overrun")

// fuzz gives j one turn, and returns the time that it took. A zero turn is c.Runs long.
func (c *Campaign) fuzz(ctx context.Context, j job, turn time.Duration) time.Duration {
	if ctx.Err() != nil {
		return 0
	}
	length := strconv.Itoa(c.Runs) + "x"
	if turn > 0 {
		length = turn.Round(100 * time.Millisecond).String()
		var cancel func()
		ctx, cancel = context.WithTimeoutCause(ctx, turn+overtime, errOverrun)
		defer cancel()
	}
	flags := append([]string{"-test.fuzztime=" + length}, j.flags...)
	c.Progress.starting(j.target, length)
	log := &fuzzLog{onStatus: c.Progress.status}
	start := time.Now()
	err := j.binary.Fuzz(ctx, j.target, log, grace, flags...)
	used := time.Since(start)

	j.Seconds += used.Seconds()
	j.Execs += log.execs
	j.New += log.added
	j.setStatus(log, err, context.Cause(ctx))
	c.Progress.finished(*j.Result)
	return used
}

// setStatus sets the status after a turn that ended with err, and was stopped if stop is not nil.
func (r *Result) setStatus(log *fuzzLog, err, stop error) {
	switch {
	case log.failed():
		r.Status, r.Report = Failed, log.report()
	case errors.Is(stop, errOverrun):
		r.Status, r.Report = Failed, fmt.Sprintf("it was still running %v after the end of its turn\n%s", overtime, log.report())
	case err != nil && stop == nil && !log.deadlineRace():
		r.Status, r.Report = Failed, log.report()+"\n"+err.Error()
	case log.started:
		r.Status = OK
	case stop == nil:
		r.Status = Skipped
	}
}

// checkTested changes OK to another status if the fuzzer never got past the inputs that it had.
func (r *Result) checkTested(interrupted bool) {
	switch {
	case r.Status != OK || r.Execs > 0:
	case interrupted:
		r.Status = NotRun
	default:
		r.Status = Broken
		r.Report = fmt.Sprintf("%s.%s used up its share on the inputs that it already has; raise -time", r.Package, r.Target)
	}
}
