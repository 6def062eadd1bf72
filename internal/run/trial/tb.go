package trial

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"unicode"

	"github.com/compono-go/compono/seed"
)

// T is the [testing.TB] of one run. It is safe for concurrent use.
type T struct {
	// TB gives the interface's private method, and any that a later Go adds.
	testing.TB

	runner *Runner
	id     ID
	// stopping says that FailNow or SkipNow is behind the runtime.Goexit under way.
	stopping atomic.Bool

	mu    sync.Mutex
	ended bool
	// rec is nil until the body uses t, so that a quiet run allocates little.
	rec *record
}

// record is what a body has done with its T.
type record struct {
	entries         []entry
	failure         *entry
	skipped, exited bool
	resources
}

// entry is a message whose place is not worked out until someone reads it.
type entry struct {
	text  string
	stack stack
	// crash marks a panic or a Goexit, whose stack is printed and has no helpers.
	crash bool
}

// Seed returns the seed of the case that is running.
func (t *T) Seed() seed.Seed { return t.id.Seed }

// lock locks t and returns its record.
func (t *T) lock() *record {
	t.mu.Lock()
	if t.rec == nil {
		t.rec = new(record)
	}
	return t.rec
}

// Name returns the name of the real test.
func (t *T) Name() string {
	if t.TB == nil {
		return "property"
	}
	return t.TB.Name()
}

// Helper marks its caller as a function whose lines no message is credited to.
//
//go:noinline
func (t *T) Helper() {
	var pc [1]uintptr
	runtime.Callers(2, pc[:])
	t.runner.helpers.add(pc[0])
}

// Log records a message.
func (t *T) Log(args ...any) { t.log(fmt.Sprintln(args...)) }

// Logf records a message.
func (t *T) Logf(format string, args ...any) { t.log(fmt.Sprintf(format, args...)) }

// Error records a message and fails the run.
func (t *T) Error(args ...any) { t.fail(entry{text: fmt.Sprintln(args...)}) }

// Errorf records a message and fails the run.
func (t *T) Errorf(format string, args ...any) { t.fail(entry{text: fmt.Sprintf(format, args...)}) }

// Fail fails the run.
func (t *T) Fail() { t.fail(entry{}) }

// Fatal is Error, and then ends the calling goroutine.
func (t *T) Fatal(args ...any) { t.Error(args...); t.stop() }

// Fatalf is Errorf, and then ends the calling goroutine.
func (t *T) Fatalf(format string, args ...any) { t.Errorf(format, args...); t.stop() }

// FailNow is Fail, and then ends the calling goroutine.
func (t *T) FailNow() { t.Fail(); t.stop() }

// Skip is Log and then SkipNow.
func (t *T) Skip(args ...any) { t.Log(args...); t.SkipNow() }

// Skipf is Logf and then SkipNow.
func (t *T) Skipf(format string, args ...any) { t.Logf(format, args...); t.SkipNow() }

// SkipNow discards the case, unless it has failed, and ends the calling goroutine.
func (t *T) SkipNow() {
	t.lock().skipped = true
	t.mu.Unlock()
	t.stop()
}

// Failed reports whether this run has failed.
func (t *T) Failed() bool {
	defer t.mu.Unlock()
	return t.lock().failure != nil
}

// Skipped reports whether this run was skipped.
func (t *T) Skipped() bool {
	defer t.mu.Unlock()
	return t.lock().skipped
}

// Attr records an attribute as a message: the real test would get one for each case.
func (t *T) Attr(key, value string) {
	switch {
	case strings.ContainsFunc(key, unicode.IsSpace):
		t.Errorf("Attr: the key %q has whitespace", key)
	case strings.ContainsAny(value, "\r\n"):
		t.Errorf("Attr: the value %q has a line break", value)
	default:
		t.Logf("Attr: %s %s", key, value)
	}
}

// Output returns a writer whose text is recorded with no file and line.
func (t *T) Output() io.Writer { return output{t} }

type output struct{ t *T }

func (o output) Write(text []byte) (int, error) {
	o.t.add(entry{text: string(text)})
	return len(text), nil
}

func (t *T) log(text string) { t.add(entry{text: text, stack: callers()}) }

func (t *T) add(e entry) {
	rec := t.lock()
	defer t.mu.Unlock()
	if !t.ended {
		rec.entries = append(rec.entries, e)
	}
}

func (t *T) stop() {
	t.stopping.Store(true)
	runtime.Goexit()
}

func (t *T) crash(text string, exited bool) {
	rec := t.lock()
	rec.exited = rec.exited || exited
	t.mu.Unlock()
	t.fail(entry{text: text, crash: true})
}

func (t *T) fail(e entry) {
	e.stack = callers()
	rec := t.lock()
	isFirst := rec.failure == nil
	if isFirst {
		rec.failure = &e
	}
	if e.text != "" {
		rec.entries = append(rec.entries, e)
	}
	isLate := isFirst && t.ended && t.runner.Late != nil
	t.mu.Unlock()
	if isLate {
		t.runner.Late(t.id, t.end())
	}
}

// end closes the run and returns its outcome.
func (t *T) end() Outcome {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ended = true
	switch rec := t.rec; {
	case rec == nil:
	case rec.failure != nil:
		first := t.message(*rec.failure)
		return Outcome{Status: Failed, Place: first.Place, Cause: first.Text, Messages: t.messages(), Exited: rec.exited}
	case rec.skipped:
		return Outcome{Status: Skipped, Messages: t.messages()}
	}
	return Outcome{}
}

func (t *T) messages() []Message {
	var messages []Message
	for entries := t.rec.entries; len(entries) > 0; {
		// Writes to Output may split a line anywhere.
		var written strings.Builder
		for ; len(entries) > 0 && entries[0].stack == nil; entries = entries[1:] {
			written.WriteString(entries[0].text)
		}
		if written.Len() > 0 {
			messages = append(messages, Message{Text: written.String()})
		}
		if len(entries) > 0 {
			messages, entries = append(messages, t.message(entries[0])), entries[1:]
		}
	}
	return messages
}

func (t *T) message(e entry) Message {
	frames := e.stack.frames()
	if e.crash {
		frames = userFrames(frames)
		return Message{Place: firstPlace(frames, isLibrary), Text: withoutOwnFrames(e.text) + traceback(frames)}
	}
	return Message{Place: firstPlace(frames, t.runner.helpers.has), Text: withoutOwnFrames(e.text)}
}
