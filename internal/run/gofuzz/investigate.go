package gofuzz

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/run/runner"
	"github.com/compono-go/compono/internal/run/trial"
)

const (
	// A candidate is given up after slowFactor times the slowest run that has ended,
	// but not before slowRun. If a hang is sought, it is from quickHang up to slowRun.
	slowFactor = 20
	slowRun    = 2 * time.Second
	quickHang  = 200 * time.Millisecond
	// smallStack overflows in milliseconds, where Go's gigabyte takes seconds.
	smallStack = 8 << 20
)

const lateReason = "A goroutine failed this case after its body had returned, so it is not shrunk. Make the body wait for its goroutines."

// investigate shrinks a failing case in the sandbox, and reports it.
//
// Each hang or stack overflow takes seconds to prove. So candidates are judged in
// haste, and only the result gets the full limits. If it then passes, the original
// is reported instead.
func (c *coordinator) investigate(ctx context.Context, q runner.Inquiry, first trial.Outcome, late bool) {
	c.f.Helper()
	c.sandbox.Kill() // each candidate must fail without what the earlier cases left behind
	q.First, q.Deadline = first, time.Time{}
	if late {
		q.AsItStands, q.Notes = true, []string{lateReason}
	}
	if first.Status == trial.Hung {
		q.Notes = append(q.Notes, fmt.Sprintf("The case hangs: it was still running after %v.", hangLimit()))
	}
	j := &judge{sandbox: c.sandbox, sought: first}
	q.Elsewhere = func(r *recipe.Recipe) (trial.Outcome, error) { return j.run(ctx, r) }
	finding := c.session.Property.Investigate(q)

	if j.hasty() && !q.AsItStands && !finding.Flaky && finding.Recipe != "" {
		proof, err := c.sandbox.runCase(ctx, finding.Recipe, patience{time: hangLimit()})
		if err == nil && proof.Same(first) {
			finding.Messages = proof.Messages
		} else {
			q.AsItStands = true
			q.Notes = append(q.Notes, "It is not shrunk, since no smaller case was proved to fail within the full limits of time and stack.")
			finding = c.session.Property.Investigate(q)
		}
	}
	finding.Report(c.f)
}

// judge runs the candidates of one investigation.
type judge struct {
	sandbox *sandbox
	sought  trial.Outcome
	runs    int
	slowest time.Duration
}

func (j *judge) hasty() bool { return j.sought.Status == trial.Hung || j.sought.Place == overflowLine }

func (j *judge) run(ctx context.Context, r *recipe.Recipe) (trial.Outcome, error) {
	outcome, err := j.sandbox.runCase(ctx, r.String(), j.patience())
	j.runs++
	switch {
	case ctx.Err() != nil:
		return outcome, errors.New("interrupted")
	case outcome.Status != trial.Hung:
		j.slowest = max(j.slowest, j.sandbox.Waited)
	case j.sought.Status != trial.Hung:
		outcome = trial.Outcome{Status: trial.Skipped} // slow, which is not proved a failure
	}
	return outcome, err
}

func (j *judge) patience() patience {
	full := hangLimit()
	p := patience{time: min(full, max(slowRun, slowFactor*j.slowest))}
	switch {
	case j.sought.Status == trial.Hung:
		p.time = min(full, slowRun, max(quickHang, slowFactor*j.slowest))
	case j.sought.Place == overflowLine:
		p.stack = smallStack
	case j.runs == 0:
		p.time = full // the original, which shows how long a run may take
	}
	return p
}
