package trial

import (
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/compono-go/compono/internal/host/gotest"
)

// maxFrames is how much of a stack is kept, innermost first.
const maxFrames = 64

// stack is the program counters of a call.
type stack []uintptr

func callers() stack {
	var pcs [maxFrames]uintptr
	return slices.Clone(pcs[:runtime.Callers(2, pcs[:])])
}

func (s stack) frames() []runtime.Frame {
	var frames []runtime.Frame
	for iter, more := runtime.CallersFrames(s), len(s) > 0; more; {
		var frame runtime.Frame
		frame, more = iter.Next()
		frames = append(frames, frame)
	}
	return frames
}

// withoutOwnFrames drops our frames from the stacks that testify puts in a message:
// one to a line in an Error Trace, and side by side for a mock.
func withoutOwnFrames(text string) string {
	if !strings.Contains(text, gotest.ModuleDir) {
		return text
	}
	var kept []string
	for line := range strings.SplitSeq(text, "\n") {
		if label, places, isMock := strings.Cut(line, "at: ["); isMock && strings.HasSuffix(places, "]") {
			words := strings.Split(strings.TrimSuffix(places, "]"), " ")
			line = label + "at: [" + strings.Join(slices.DeleteFunc(words, isOwnPlace), " ") + "]"
		}
		if !strings.HasPrefix(line, "\t") || !isOwnPlace(strings.TrimSpace(line)) {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n")
}

func isOwnPlace(place string) bool {
	file := strings.TrimSuffix(strings.TrimRight(place, "0123456789"), ":")
	return file != place && (gotest.IsOwn(runtime.Frame{File: file}) || strings.Contains(file, "runtime/asm_"))
}

// helpers is the set of functions that have called Helper, in any run.
type helpers struct {
	mu    sync.Mutex
	pcs   map[uintptr]bool
	names map[string]bool
}

func (h *helpers) add(pc uintptr) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.pcs[pc] {
		return
	}
	if h.pcs == nil {
		h.pcs, h.names = map[uintptr]bool{}, map[string]bool{}
	}
	h.pcs[pc] = true
	h.names[stack{pc}.frames()[0].Function] = true
}

func (h *helpers) has(frame runtime.Frame) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.names[frame.Function]
}
