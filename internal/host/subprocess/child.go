// Package subprocess runs the test binary again as a helper process, for work that may
// kill or hang the process that does it. The parent sends requests and the child
// answers each; both are lists of strings, one list to a line.
package subprocess

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

// Process is a child that starts when it is first asked, and again after it died.
// It is not safe for concurrent use.
type Process struct {
	// Args are the child's flags, and Env is added to its environment.
	Args, Env []string
	// Waited is how long the last request took, without the start of the child.
	Waited time.Duration

	running *running
}

// Death is the error of a child that gave no answer.
type Death struct {
	// Hung says that the child was killed because the time limit passed.
	Hung bool
	// Status is how it ended, as in "exit status 2".
	Status string
	// Output is the end of what it printed since the request.
	Output string
}

func (d *Death) Error() string { return "the process ended: " + d.Status }

type running struct {
	process  *os.Process
	requests *os.File
	answers  chan []string // closed when the child's output ends
	output   *tail
}

// Ask sends a request and waits for the answer, at most for limit. Starting the
// child does not count against the limit, since a TestMain may be slow. The error
// is a [*Death] only if the child died after it got the request.
func (p *Process) Ask(ctx context.Context, limit time.Duration, request ...string) ([]string, error) {
	if p.running == nil {
		if err := p.start(ctx); err != nil {
			return nil, fmt.Errorf("cannot run the test binary again: %w", err)
		}
	}
	p.running.output.reset()
	defer func(start time.Time) { p.Waited = time.Since(start) }(time.Now())
	timer := time.NewTimer(limit)
	defer timer.Stop()
	// If the write fails the child is gone, which await finds out.
	_, _ = p.running.requests.Write(Encode(request))
	return p.await(ctx, timer.C)
}

func (p *Process) await(ctx context.Context, timeout <-chan time.Time) ([]string, error) {
	select {
	case answer, ok := <-p.running.answers:
		if !ok {
			return nil, p.end(exitGrace)
		}
		return answer, nil
	case <-timeout:
		death := p.end(0)
		death.Hung = true
		return nil, death
	case <-ctx.Done():
		p.Kill()
		return nil, ctx.Err()
	}
}

// exitGrace is how long a child gets to run its cleanups and the end of its TestMain.
const exitGrace = 5 * time.Second

// Close ends the child, if one is running.
func (p *Process) Close() {
	if p.running != nil {
		_ = p.end(exitGrace)
	}
}

// Kill ends the child without waiting for its cleanups.
func (p *Process) Kill() {
	if p.running != nil {
		_ = p.end(0)
	}
}

// end waits for the child to exit, and kills it after grace.
func (p *Process) end(grace time.Duration) *Death {
	r := p.running
	p.running = nil
	_ = r.requests.Close()
	kill := time.AfterFunc(grace, func() { _ = r.process.Kill() })
	defer kill.Stop()
	go func() {
		for range r.answers { //nolint:revive // draining lets the reader finish
		}
	}()
	state, err := r.process.Wait()
	if err != nil {
		return &Death{Status: err.Error()}
	}
	return &Death{Status: state.String(), Output: r.output.wait()}
}

func (p *Process) start(ctx context.Context) error {
	var ours, theirs [3]*os.File
	var errs [3]error
	theirs[0], ours[0], errs[0] = os.Pipe()
	ours[1], theirs[1], errs[1] = os.Pipe()
	ours[2], theirs[2], errs[2] = os.Pipe()
	defer closeAll(theirs)
	if err := errors.Join(errs[:]...); err != nil {
		closeAll(ours)
		return err
	}
	process, err := spawn(p.Args, p.Env, theirs[:])
	if err != nil {
		closeAll(ours)
		return err
	}
	closeAll(theirs) // or the child's output would not end when it does
	p.running = &running{process: process, requests: ours[0], answers: make(chan []string), output: follow(ours[2])}
	go p.running.readAnswers(ours[1])

	// The child's first answer says that it is ready.
	_, err = p.await(ctx, nil)
	if death := (*Death)(nil); errors.As(err, &death) {
		return fmt.Errorf("it ended before it got to the test (%s)\n%s", death.Status, death.Output)
	}
	return err
}

// readAnswers passes on the child's answers. Any other line is output like the rest.
func (r *running) readAnswers(stdout io.ReadCloser) {
	defer close(r.answers)
	defer func() { _ = stdout.Close() }()
	for lines := bufio.NewReader(stdout); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return
		}
		if answer, ok := Decode(line); ok {
			r.answers <- answer
		} else {
			r.output.add([]byte(line))
		}
	}
}

func closeAll(files [3]*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}
