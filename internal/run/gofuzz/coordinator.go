package gofuzz

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"slices"
	"testing"
	"time"

	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/runner"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/internal/search/dictionary"
)

// coordinator is the process that go test -fuzz starts.
type coordinator struct {
	f       *testing.F
	session *runner.Session
	inputs  inputs
	notes   notes
	sandbox *sandbox
	tally   tally
}

func (t target) coordinate(s *runner.Session) {
	t.f.Helper()
	// Ctrl-C ends the opening or the shrinking as gently as it ends Go's engine.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	words, err := dictionary.Share(t.f)
	if !check(t.f, err) {
		return
	}
	c := &coordinator{f: t.f, session: s, inputs: t.inputs(words), notes: shareNotes(t.f)}
	c.sandbox = newSandbox(t.f, s.Root, c.notes)
	defer c.sandbox.Close()

	files, _ := s.Saved()
	o := newOpening(s, files)
	c.addStarts(o)
	if t.f.Failed() || !c.open(ctx, o) {
		return
	}
	c.sandbox.Close()

	stopMinimizer(t.f)
	shortenFuzzing(t.f, burstLength())
	before := readFolder(t.f.Name())
	t.f.Fuzz(func(*testing.T, []byte) {}) // only workers call their target
	forgiveDeadline(t.f)
	c.conclude(ctx, before.crasher())
}

// addStarts gives the engine the inputs that it mutates first, and fails the test
// for each saved case that is stale.
func (c *coordinator) addStarts(o *opening) {
	c.f.Helper()
	for _, input := range o.starts {
		c.f.Add(input)
	}
	for _, listed := range o.listed {
		if listed.Recipe == nil {
			continue
		}
		if _, err := c.inputs.Replay(listed.Recipe); err != nil && listed.Origin == report.File {
			check(c.f, runner.StaleFile(listed.File, err))
		}
		// A case that cannot be encoded still runs in the opening.
		if input, err := c.inputs.Encode(listed.Recipe); err == nil {
			c.f.Add(input)
		}
	}
}

// open runs the opening, and reports whether the engine should start.
func (c *coordinator) open(ctx context.Context, o *opening) bool {
	c.f.Helper()
	var burstEnds time.Time
	for next, end := 0, o.required(); next < end && (end == o.required() || time.Now().Before(burstEnds)); {
		var v verdict
		var err error
		next, v, err = c.sandbox.runOpening(ctx, next, end, &c.tally)
		switch {
		case ctx.Err() != nil:
			c.f.Skip("interrupted before the fuzzer started")
		case !check(c.f, err):
			return false
		case v.kind != allWell:
			c.reportOpening(ctx, o, v)
			return false
		case next == end:
			end, burstEnds = math.MaxInt, time.Now().Add(burstLength())
		}
	}
	fmt.Fprintf(os.Stderr, "fuzz: ran %s from seed %v", report.Count(c.tally.passed+c.tally.skipped, "opening case"), c.session.Root)
	if c.tally.skipped > 0 {
		fmt.Fprintf(os.Stderr, ", and skipped %d of them", c.tally.skipped)
	}
	fmt.Fprintln(os.Stderr)
	return true
}

func (c *coordinator) reportOpening(ctx context.Context, o *opening, v verdict) {
	c.f.Helper()
	failing, input := o.at(v.index)
	switch {
	case failing.Origin == report.Fuzzer:
		c.reportInput(ctx, note{input, v.outcome}, v.kind == failedLate, nil)
	case v.kind == cannotBuild:
		check(c.f, errors.New(report.Seeded("A case cannot be built", failing.Seed, c.session.Test)+"\n"+v.outcome.Cause))
	default:
		c.investigate(ctx, c.session.Inquiry(failing), v.outcome, v.kind == failedLate)
	}
}

// conclude reports what the engine found, and what it missed. Several workers may
// fail at once: the one whose input Go saved is reported.
func (c *coordinator) conclude(ctx context.Context, file *crasher) {
	c.f.Helper()
	late, failed := c.notes.read(lateNote), c.notes.read(failedNote)
	switch {
	case len(late) > 0: // Go has blamed the input that was running then
		c.reportInput(ctx, late[0], true, file)
	case file != nil:
		found := note{input: file.input}
		if i := slices.IndexFunc(failed, func(n note) bool { return bytes.Equal(n.input, file.input) }); i >= 0 {
			found = failed[i]
		}
		c.reportInput(ctx, found, false, file)
	case len(failed) > 0: // -fuzztime ran out meanwhile, or Go could not write the file
		c.reportInput(ctx, failed[0], false, nil)
	default:
		c.finishSlowInputs(ctx)
		c.notes.addTallies(&c.tally)
		if !c.f.Failed() && c.tally.nearlyAllSkipped() {
			c.f.Errorf("%s: nearly every case was skipped or rejected (%d, and %d passed); narrow the generator instead of calling Skip or Filter",
				c.session.Property.Subject(), c.tally.skipped, c.tally.passed)
		}
	}
}

// finishSlowInputs runs the inputs that workers were killed in, until one fails.
func (c *coordinator) finishSlowInputs(ctx context.Context) {
	c.f.Helper()
	for _, slow := range c.notes.read(slowNote) {
		r, err := c.inputs.Pin(slow.input)
		if !check(c.f, err) {
			return
		}
		slow.outcome, err = c.sandbox.runCase(ctx, r.String(), patience{time: hangLimit()})
		switch {
		case ctx.Err() != nil:
			fmt.Fprintf(os.Stderr, "fuzz: a slow case was interrupted: %s\n", c.session.Test.Replay(r.String()))
		case !check(c.f, err):
			return
		case slow.outcome.Bad():
			c.reportInput(ctx, slow, false, nil)
			return
		}
	}
}

// reportInput pins a failing input, in Go's file if there is one, and investigates
// it. The note has no outcome if the input killed its worker.
func (c *coordinator) reportInput(ctx context.Context, found note, late bool, file *crasher) {
	c.f.Helper()
	r, err := c.inputs.Pin(found.input)
	if file != nil && (err != nil || file.replaced != nil || c.session.Env.NoSave) {
		check(c.f, file.undo())
		c.f.Logf("%s is as it was before this run", file.path)
		file = nil
	}
	if err != nil {
		check(c.f, fmt.Errorf("%s: the generator failed on an input from the fuzzer: %w", c.session.Property.Subject(), err))
		return
	}
	q := c.session.Inquiry(runner.Case{Origin: report.Fuzzer, Seed: r.Seed, Recipe: r})
	if file != nil {
		q.Keep = file.keep
	}
	if !found.outcome.Bad() {
		if q.Keep != nil {
			_, _ = q.Keep(r.String()) // the investigation tries again, and reports an error
		}
		found.outcome, _ = c.sandbox.runCase(ctx, r.String(), patience{time: hangLimit()})
	}
	if !found.outcome.Bad() {
		found.outcome = trial.Outcome{Status: trial.Failed, Messages: []trial.Message{{Text: "the case ended its worker's process, or raced in it"}}}
	}
	c.investigate(ctx, q, found.outcome, late)
}
