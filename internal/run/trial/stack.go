package trial

import (
	"fmt"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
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

// moduleDir is this module's folder as stacks spell it. Frames are told by file,
// because an inlined closure takes the name of the function that it lands in.
var moduleDir = func() string {
	_, file, _, _ := runtime.Caller(0)
	return path.Dir(path.Dir(path.Dir(path.Dir(file)))) + "/"
}()

// standardDir is the standard library's folder as stacks spell it. Under -trimpath
// there is none, and it matches no file.
var standardDir = func() string {
	var pc [1]uintptr
	runtime.Callers(0, pc[:])
	return path.Dir(path.Dir(stack(pc[:]).frames()[0].File)) + "/"
}()

// isLibrary reports whether a frame is in the standard library or in testify, whose
// mocks panic if they have no test. A panic there is placed at the caller, so that
// two misuses of one function are two failures.
func isLibrary(frame runtime.Frame) bool {
	return strings.HasPrefix(frame.File, standardDir) || strings.HasPrefix(frame.Function, "github.com/stretchr/testify/")
}

// isOwn reports whether a frame belongs to this library or to Go's runtime.
func isOwn(frame runtime.Frame) bool {
	if strings.HasPrefix(frame.Function, "runtime.") || strings.HasPrefix(frame.Function, "internal/runtime/") {
		return true
	}
	file, inModule := strings.CutPrefix(frame.File, moduleDir)
	top, _, _ := strings.Cut(file, "/")
	return inModule && !strings.HasSuffix(file, "_test.go") &&
		(top == "internal" || top == "fuzz" || top == "gopterx" || top == "compose")
}

func place(frame runtime.Frame) string { return frame.File + ":" + strconv.Itoa(frame.Line) }

// firstPlace returns the innermost line of the user's that is not to be skipped, or
// the outermost if all of them are.
func firstPlace(frames []runtime.Frame, skip func(runtime.Frame) bool) string {
	found := ""
	for _, frame := range frames {
		if isOwn(frame) || frame.Function == "testing.tRunner" {
			continue
		}
		if found = place(frame); !skip(frame) {
			break
		}
	}
	return found
}

// userFrames drops the frames of this library and of the runtime, and those of the
// testing package that a call of the real test's FailNow puts on top.
func userFrames(frames []runtime.Frame) []runtime.Frame {
	return slices.DeleteFunc(frames, func(frame runtime.Frame) bool {
		return isOwn(frame) || strings.HasPrefix(frame.Function, "testing.")
	})
}

func traceback(frames []runtime.Frame) string {
	var text strings.Builder
	for _, frame := range frames {
		fmt.Fprintf(&text, "\n%s\n\t%s", frame.Function, place(frame))
	}
	return text.String()
}

// withoutOwnFrames drops our frames from the stacks that testify puts in a message:
// one to a line in an Error Trace, and side by side for a mock.
func withoutOwnFrames(text string) string {
	if !strings.Contains(text, moduleDir) {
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
	return file != place && (isOwn(runtime.Frame{File: file}) || strings.Contains(file, "runtime/asm_"))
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
