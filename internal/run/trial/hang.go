package trial

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/compono-go/compono/internal/host/gotest"
)

// hung gives up on a run that is past its limit.
func (t *T) hung() Outcome {
	frames := gotest.UserFrames(gotest.ChildStack("trial.(*Runner).Run"))
	rec := t.lock()
	t.ended = true
	outcome := t.badOutcome(Outcome{Status: Hung})
	rec.failure = new(entry) // what the run does later is no news
	t.mu.Unlock()
	t.abandon()
	if len(frames) > 0 {
		outcome.Messages = append(outcome.Messages, Message{Place: testPlace(frames), Text: "the body was here:" + gotest.Traceback(frames)})
	}
	return outcome
}

// abandon undoes a run's changes to the process. Its own cleanups are left to it, as
// they may need what it holds.
func (t *T) abandon() {
	rec := t.lock()
	cleanups, cancel := rec.cleanups, rec.cancel
	t.mu.Unlock()
	if cancel != nil && !t.runner.Bubble { // a bubble's channel cannot be closed from outside
		cancel()
	}
	for _, c := range slices.Backward(cleanups) {
		if c.isUndo {
			c.fn()
		}
	}
}

// runInBubble runs body and its cleanups in a bubble. Goroutines that are left
// blocked there fail the run, unless it has failed already.
func (t *T) runInBubble(body func(testing.TB)) {
	blocked, ended := gotest.Bubble(func() {
		defer t.cleanUp()
		t.guard(body)
	})
	cause := "the body returned, but left goroutines blocked for good; end them before it returns, or with t.Context"
	if !ended {
		cause = "deadlock: the body and all its goroutines are blocked for good"
		t.abandon()
	}
	if len(blocked) == 0 || t.Failed() {
		return
	}
	// A bug may leave any number of goroutines at a place, in any order.
	var stacks, places []string
	for _, frames := range blocked {
		if frames = gotest.UserFrames(frames); len(frames) > 0 {
			stacks = append(stacks, gotest.Traceback(frames))
			places = append(places, gotest.FirstPlace(frames, gotest.IsLibrary))
		}
	}
	slices.Sort(stacks)
	e := entry{text: cause + strings.Join(slices.Compact(stacks), "\n")}
	if len(places) > 0 {
		e.place = slices.Min(places)
	}
	t.fail(e)
}

// testPlace returns the innermost line in a test file, if there is one.
func testPlace(frames []runtime.Frame) string {
	for _, frame := range frames {
		if strings.HasSuffix(frame.File, "_test.go") {
			return gotest.Place(frame)
		}
	}
	return ""
}
