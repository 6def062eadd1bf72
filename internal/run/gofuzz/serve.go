package gofuzz

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync/atomic"
	"testing"
	"time"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/host/subprocess"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/runner"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/internal/search/dictionary"
	"github.com/compono-go/compono/seed"
)

// The requests that a sandbox answers.
const (
	// recipe, milliseconds, stack size or 0 -> outcome
	askCase = "case"
	// first index, end index -> next index, tally, verdict, index of the verdict, outcome
	askOpening = "opening"
)

// The verdicts on a part of the opening.
const (
	allWell     = ""
	caseFailed  = "failed"
	failedLate  = "late"
	cannotBuild = "unbuilt" // the outcome's Cause says why
)

// slice is how long a sandbox runs the opening before it answers.
const slice = 20 * time.Millisecond

// server is the inside of a sandbox.
type server struct {
	session *runner.Session
	inputs  inputs
	opening *opening
	runner  trial.Runner
	late    atomic.Pointer[verdict]
	// progress holds the index of the opening's current case, in case it is the last.
	progress *os.File
}

type verdict struct {
	kind    string
	index   int
	outcome trial.Outcome
}

func (t target) serve(s *runner.Session) {
	var err error
	if s.Root, err = seed.Parse(os.Getenv(rootVariable)); !check(t.f, err) {
		return
	}
	words, err := dictionary.Shared()
	if !check(t.f, err) {
		return
	}
	progress, err := os.Create(progressPath(sharedNotes()))
	if !check(t.f, err) {
		return
	}
	defer func() { _ = progress.Close() }()
	files, _ := s.Saved()
	srv := &server{session: s, inputs: t.inputs(words), opening: newOpening(s, files), progress: progress}
	srv.runner.Outer = t.f
	srv.runner.Late = func(id trial.ID, outcome trial.Outcome) {
		srv.late.CompareAndSwap(nil, &verdict{failedLate, id.Index, outcome})
	}
	// Inside f.Fuzz, a body that uses f panics as it does in a worker.
	t.f.Add([]byte{})
	t.f.Fuzz(func(*testing.T, []byte) { subprocess.Serve(srv.answer) })
}

func progressPath(n notes) string { return filepath.Join(string(n), "progress") }

func (srv *server) answer(request []string) []string {
	m := fields(request)
	if m.text() == askCase {
		return appendOutcome(nil, srv.runCase(m.text(), time.Duration(m.number())*time.Millisecond, m.number()))
	}
	part := &openingPart{server: srv, next: m.number(), end: m.number(), stop: time.Now().Add(slice)}
	srv.runner.RunSeries(part, 0)
	if late := srv.late.Load(); late != nil && part.verdict.kind == allWell {
		part.verdict = *late
	}
	answer := append(numbers(part.next, part.tally.passed, part.tally.skipped), part.verdict.kind)
	return appendOutcome(append(answer, numbers(part.verdict.index)...), part.verdict.outcome)
}

func (srv *server) runCase(text string, limit time.Duration, maxStack int) trial.Outcome {
	r, err := recipe.Parse(text)
	if err != nil {
		return trial.Outcome{Status: trial.Skipped} // a candidate past the limits of the text form
	}
	if maxStack > 0 {
		before := debug.SetMaxStack(maxStack)
		debug.SetMaxStack(min(before, maxStack))
		defer debug.SetMaxStack(before)
	}
	return srv.runner.Run(trial.ID{Seed: r.Seed}, limit, func(t testing.TB) {
		if srv.session.Property.Try(t, runner.Case{Origin: report.Recipe, Seed: r.Seed, Recipe: r}) != nil {
			t.SkipNow()
		}
	})
}

// openingPart runs some of the opening, as a [trial.Series].
type openingPart struct {
	*server
	next, end int
	stop      time.Time
	tally     tally
	verdict   verdict

	current runner.Case
	unbuilt error
}

func (p *openingPart) Next() (trial.ID, bool) {
	// A failed write costs only the name of a case that kills the process.
	_, _ = p.progress.WriteAt(binary.LittleEndian.AppendUint64(nil, uint64(p.next)), 0)
	var input []byte
	if p.current, input = p.opening.at(p.next); p.current.Origin == report.Fuzzer {
		p.current.Seed, p.unbuilt = p.inputs.prepare(input)
	}
	return trial.ID{Seed: p.current.Seed, Index: p.next}, true
}

func (p *openingPart) Body(t testing.TB) {
	switch {
	case p.current.Origin != report.Fuzzer:
		p.unbuilt = nil
		p.unbuilt = p.session.Property.Try(t, p.current)
	case p.unbuilt == nil:
		p.inputs.run(t)
	case errors.Is(p.unbuilt, plan.ErrRejected):
		p.unbuilt = nil
		t.SkipNow()
	}
}

func (p *openingPart) Done(outcome trial.Outcome) bool {
	switch {
	case p.unbuilt != nil:
		p.verdict = verdict{cannotBuild, p.next, trial.Outcome{Cause: p.unbuilt.Error()}}
	case outcome.Bad():
		p.verdict = verdict{caseFailed, p.next, outcome}
	default:
		p.tally.count(outcome)
	}
	p.next++
	return p.verdict.kind == allWell && p.next < p.end && time.Now().Before(p.stop)
}
