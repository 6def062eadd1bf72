package gofuzz

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/compono-go/compono/internal/host/subprocess"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/seed"
)

// The variables that make a test binary the sandbox of the named target.
const (
	sandboxVariable = "COMPONO_SANDBOX"
	rootVariable    = "COMPONO_SANDBOX_SEED"
)

// sandbox is the coordinator's handle on the process that runs the body for it.
// If the body kills that process or hangs in it, the next request gets a new one.
type sandbox struct {
	subprocess.Process
	notes notes
}

func newSandbox(f *testing.F, root seed.Seed, n notes) *sandbox {
	return &sandbox{notes: n, Process: subprocess.Process{
		Args: childArgs(f, "seed#0"),
		Env: []string{
			sandboxVariable + "=" + f.Name(),
			rootVariable + "=" + root.String(),
			"GOTMPDIR=" + string(n), // a run that is killed cannot remove its TempDir
			// A process reports each race once, so a race must end it to be shrunk.
			"GORACE=" + os.Getenv("GORACE") + " halt_on_error=1",
		},
	}}
}

// patience is what one run may use. A stack of zero is Go's own limit.
type patience struct {
	time  time.Duration
	stack int
}

// runCase runs a recipe. An error says that the run could not take place.
func (s *sandbox) runCase(ctx context.Context, recipe string, p patience) (trial.Outcome, error) {
	// The sandbox keeps the time itself, and can say where the body is stuck.
	request := append([]string{askCase, recipe}, numbers(int(p.time.Milliseconds()), p.stack)...)
	answer, err := s.Ask(ctx, 2*p.time+time.Second, request...)
	if death := (*subprocess.Death)(nil); errors.As(err, &death) {
		return deathOutcome(death), nil
	}
	outcome := (*fields)(&answer).outcome()
	if outcome.Status == trial.Hung {
		s.Kill()
	}
	return outcome, err
}

// runOpening runs some cases from first on, but none from end on. It returns the
// index of the next.
func (s *sandbox) runOpening(ctx context.Context, first, end int, t *tally) (int, verdict, error) {
	answer, err := s.Ask(ctx, slice+hangLimit(), append([]string{askOpening}, numbers(first, end)...)...)
	if death := (*subprocess.Death)(nil); errors.As(err, &death) {
		index, err := os.ReadFile(progressPath(s.notes))
		if len(index) != 8 {
			return 0, verdict{}, fmt.Errorf("a case ended the process, but it left no word of which: %w\n%s", errors.Join(death, err), death.Output)
		}
		return 0, verdict{caseFailed, int(binary.LittleEndian.Uint64(index)), deathOutcome(death)}, nil
	}
	m := fields(answer)
	next := m.number()
	t.add(&m)
	return next, verdict{m.text(), m.number(), m.outcome()}, err
}
