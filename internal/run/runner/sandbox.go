package runner

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/host/gotest"
	"github.com/compono-go/compono/internal/host/subprocess"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/executor"
	"github.com/compono-go/compono/internal/run/trial"
)

// Sandbox is the [executor.Executor] that runs the body in a copy of the test binary,
// whose side is in serve.go. If the body kills that process or hangs in it, the next
// request gets a new one.
type Sandbox struct {
	subprocess.Process[request, answer]
	ctx context.Context
}

// request asks for the loop if Search is set, for an input if Encode is, and otherwise for a run of Case.
type request struct {
	Search *Search
	Encode bool
	Case   executor.Case
	Limits executor.Limits
	// StopAfter, if not 0, asks for the result so far once the body has made so many draws.
	StopAfter int
}

type answer struct {
	Outcome Outcome
	Result  *executor.Result
	Input   []byte
}

// NewSandbox returns a sandbox that ctx interrupts. dir is a scratch folder.
func (s *Session) NewSandbox(ctx context.Context, dir string) *Sandbox {
	pattern := report.RunPattern(s.T.Name())
	if _, isTarget := s.T.(*testing.F); isTarget {
		pattern += "/^seed#0$"
	}
	b := &Sandbox{ctx: ctx}
	b.Role, b.Args = s.Role(subprocess.Sandbox, dir), gotest.ChildArgs(pattern)
	b.Env = []string{
		"GOTMPDIR=" + dir, // a run that is killed cannot remove its TempDir
		// A process reports each race once, so a race must end it to be shrunk.
		"GORACE=" + os.Getenv("GORACE") + " halt_on_error=1",
		"COMPONO_WATCH=0",
	}
	return b
}

// canRestart reports whether go test can run this property's test by its name.
func (s *Session) canRestart() bool {
	switch s.T.(type) {
	case *testing.T, *testing.F:
		return !s.nested && !s.fakeClock
	}
	return false
}

// runInNewProcess runs one case in a sandbox of its own.
func (s *Session) runInNewProcess(c executor.Case, limits executor.Limits) (*executor.Result, error) {
	dir, err := os.MkdirTemp("", "compono")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	patience := shrinkTime
	if !s.Deadline.IsZero() {
		patience = min(patience, time.Until(s.Deadline)/4)
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	b := s.NewSandbox(ctx, dir)
	defer b.Close()
	return b.Run(c, limits)
}

// ask returns the outcome of the sandbox's death in place of an answer.
func (b *Sandbox) ask(limit time.Duration, q request) (a answer, death *trial.Outcome, err error) {
	// The sandbox keeps the time itself, and can say where the body is stuck.
	a, err = b.Ask(b.ctx, 2*limit+time.Second, q)
	var died *subprocess.Death
	switch {
	case errors.As(err, &died):
		outcome := deathOutcome(died)
		return a, &outcome, nil
	case errors.Is(err, context.Canceled):
		return a, nil, errors.New("interrupted")
	}
	return a, nil, err
}

// Run implements [executor.Executor]. Limits.Each must be set.
func (b *Sandbox) Run(c executor.Case, limits executor.Limits) (*executor.Result, error) {
	q := request{Case: c.Portable(), Limits: limits}
	a, death, err := b.ask(limits.Each, q)
	if err != nil {
		return nil, err
	}
	if death != nil {
		// The process has left word of how many draws it made. They follow from the case,
		// so a run that stops after the last of them gives the tree without dying.
		if _, q.StopAfter = b.progress(); q.StopAfter > 0 {
			a, _, _ = b.ask(limits.Each, q)
		}
		if a.Result == nil {
			a.Result = new(executor.Result)
		}
		a.Result.Outcome = *death
	}
	if a.Result.Case = c; death != nil || a.Result.Status == trial.Hung {
		b.Kill()
	}
	return a.Result, nil
}

// RunInNewProcess is Run in a new process.
func (b *Sandbox) RunInNewProcess(c executor.Case, limits executor.Limits) (*executor.Result, error) {
	b.Kill()
	return b.Run(c, limits)
}

// Encode is [executor.Local.Encode] in the sandbox.
func (b *Sandbox) Encode(full *recipe.Recipe, limits executor.Limits) ([]byte, error) {
	a, death, err := b.ask(limits.Each, request{Encode: true, Case: executor.Replay(report.Recipe, full).Portable(), Limits: limits})
	switch {
	case death != nil:
		return nil, errors.New("the case ends the process or hangs, so it cannot be an input to start from")
	case err == nil && a.Input == nil:
		return nil, errors.New(a.Outcome.Errors[0])
	}
	return a.Input, err
}

// longSilence is how long a search may run over its time before it says why.
const longSilence = 3 * time.Second

// Search runs the loop in the sandbox. search.Each must be set.
func (b *Sandbox) Search(search Search) (Outcome, error) {
	listed := search.Listed
	search.Listed = make([]executor.Case, len(listed))
	runs := 1
	for i, c := range listed {
		search.Listed[i] = c.Portable()
		if runs++; c.Recipe != nil {
			runs += c.Recipe.Runs
		}
	}
	longest := max(search.For, search.MaxTime)
	if search.MaxTime > search.For+longSilence {
		defer time.AfterFunc(search.For+longSilence, func() {
			fmt.Fprintf(os.Stderr, "fuzz: the search is learning from the body's skips, labels or scores; Go's engine starts within %v\n", longest.Round(time.Second))
		}).Stop()
	}
	limit := longest + time.Duration(runs)*search.Each
	a, death, err := b.ask(limit, request{Search: &search})
	if death == nil {
		return a.Outcome, err
	}
	// The loop is a function of its seed, so it can find the deadly case again without running it.
	search.StopAt, _ = b.progress()
	search.For = 2 * longest
	if a, again, err := b.ask(2*limit, request{Search: &search}); err == nil && again == nil && a.Outcome.Failure != nil {
		if r := a.Outcome.Failure.Result; !r.Bad() {
			r.Outcome = *death
		}
		return a.Outcome, nil
	}
	return Outcome{}, fmt.Errorf("a case ended the process, and the same seed (%v) does not lead to it again: %s", b.Role.Seed, death.Cause)
}

// progressFile holds two numbers: the index of the loop's current run, and how many
// draws the current run has made.
const progressFile = "progress"

func (b *Sandbox) progress() (index, draws int) {
	var numbers [16]byte
	data, _ := os.ReadFile(filepath.Join(b.Role.Dir, progressFile)) // without it, nothing is known
	copy(numbers[:], data)
	return int(binary.LittleEndian.Uint64(numbers[:])), int(binary.LittleEndian.Uint64(numbers[8:]))
}
