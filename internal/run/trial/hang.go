package trial

import (
	"runtime"
	"strconv"
	"strings"
)

// abandon gives up on a run that has not ended. Its cleanups are left to it, as
// they may need what it holds, but its changes to the process are undone.
func (t *T) abandon() Outcome {
	frames := userFrames(parseTraceback(workerTraceback()))
	rec := t.lock()
	t.ended = true
	outcome := Outcome{Status: Hung, Messages: t.messages()}
	// A Hung run has been dealt with, so what it does later is no news.
	rec.failure = new(entry)
	cleanups := rec.cleanups
	t.mu.Unlock()
	for i := len(cleanups) - 1; i >= 0; i-- {
		if cleanups[i].isUndo {
			cleanups[i].fn()
		}
	}
	if len(frames) > 0 {
		outcome.Messages = append(outcome.Messages, Message{Place: testPlace(frames), Text: "the body was here:" + traceback(frames)})
	}
	return outcome
}

// workerTraceback returns the stack of the goroutine that the caller started for a
// run. Go gives another goroutine's stack only as text, in a dump of all of them.
func workerTraceback() (found string) {
	buffer := make([]byte, 4<<20)
	dump := string(buffer[:runtime.Stack(buffer, true)])
	self, _, _ := strings.Cut(strings.TrimPrefix(dump, "goroutine "), " ")
	for goroutine := range strings.SplitSeq(dump, "\n\n") {
		_, creator, _ := strings.Cut(goroutine, "\ncreated by ")
		if strings.Contains(creator, "trial.(*Runner).Run") && strings.Contains(creator, " in goroutine "+self+"\n") {
			found = goroutine
		}
	}
	return found
}

func parseTraceback(text string) (frames []runtime.Frame) {
	function := ""
	for line := range strings.SplitSeq(text, "\n") {
		where, isPlace := strings.CutPrefix(line, "\t")
		if !isPlace {
			function = line[:max(strings.LastIndex(line, "("), 0)]
		} else if colon := strings.LastIndex(where, ":"); colon >= 0 {
			digits, _, _ := strings.Cut(where[colon+1:], " ")
			number, _ := strconv.Atoi(digits)
			frames = append(frames, runtime.Frame{Function: function, File: where[:colon], Line: number})
		}
	}
	return frames
}

// testPlace returns the innermost line in a test file, if there is one.
func testPlace(frames []runtime.Frame) string {
	for _, frame := range frames {
		if strings.HasSuffix(frame.File, "_test.go") {
			return place(frame)
		}
	}
	return ""
}
