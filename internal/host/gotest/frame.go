package gotest

import (
	"fmt"
	"path"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// ModuleDir is Compono's folder as stacks spell it, with a final slash.
var ModuleDir = func() string {
	_, file, _, _ := runtime.Caller(0)
	return path.Join(file, "../../../..") + "/"
}()

// IsOwn reports whether a frame belongs to Compono or to Go's runtime. Ours are told
// by file, because an inlined closure takes the name of the function that it lands in.
func IsOwn(frame runtime.Frame) bool {
	function := strings.TrimPrefix(frame.Function, createdBy)
	if function == "panic" || strings.HasPrefix(function, "runtime.") || strings.HasPrefix(function, "internal/") {
		return true
	}
	file, inModule := strings.CutPrefix(frame.File, ModuleDir)
	top, _, _ := strings.Cut(file, "/")
	return inModule && !strings.HasSuffix(file, "_test.go") && slices.Contains([]string{"internal", "fuzz", "gopterx", "compose"}, top)
}

// IsLibrary reports whether a frame is in the standard library or in testify, whose
// mocks panic if they have no test. A panic there is placed at the caller, so that
// two misuses of one function are two failures.
//
// It goes by import path, since under -trimpath a file does not show that it is Go's.
func IsLibrary(frame runtime.Frame) bool {
	function, _, _ := strings.Cut(strings.TrimPrefix(frame.Function, createdBy), "[")
	first, _, nested := strings.Cut(function, "/")
	if !nested {
		first, _, _ = strings.Cut(first, ".")
	}
	if strings.ContainsAny(first, ".%") { // a path's last dot is spelled %2e
		return strings.HasPrefix(function, "github.com/stretchr/testify/")
	}
	return !slices.Contains(moduleRoots(), strings.TrimSuffix(first, "_test"))
}

// moduleRoots are the first elements of the import paths in this binary that are not
// Go's. A module's path need not have a dot.
var moduleRoots = sync.OnceValue(func() []string {
	roots := []string{"main", "command-line-arguments"}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main, &debug.Module{Path: strings.TrimSuffix(info.Path, ".test")}) {
			root, _, _ := strings.Cut(module.Path, "/")
			roots = append(roots, root)
		}
	}
	return roots
})

// UserFrames drops the frames of Compono, of the runtime and of package testing, and
// the lines of a traceback that are no frames.
func UserFrames(frames []runtime.Frame) []runtime.Frame {
	return slices.DeleteFunc(frames, func(frame runtime.Frame) bool {
		function := strings.TrimPrefix(frame.Function, createdBy)
		return frame.File == "" || IsOwn(frame) || strings.HasPrefix(function, "testing.") || strings.HasPrefix(function, "testing/synctest.")
	})
}

// CalledBy reports whether the caller's stack holds a function whose name ends in suffix.
func CalledBy(suffix string) bool {
	pcs := make([]uintptr, 64)
	for runtime.Callers(2, pcs) == len(pcs) {
		pcs = make([]uintptr, 4*len(pcs))
	}
	for frames, more := runtime.CallersFrames(pcs[:runtime.Callers(2, pcs)]), true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); strings.HasSuffix(frame.Function, suffix) {
			return true
		}
	}
	return false
}

// Place returns the file and line of a frame.
func Place(frame runtime.Frame) string { return frame.File + ":" + strconv.Itoa(frame.Line) }

// FirstPlace returns the innermost line of the user's that is not in a helper, or the
// outermost if all of them are. It picks the line that t.Log would.
func FirstPlace(frames []runtime.Frame, isHelper func(runtime.Frame) bool) (place string) {
	for i := 0; i < len(frames); i++ {
		frame := frames[i]
		if IsOwn(frame) || frame.Function == "testing.tRunner" {
			continue
		}
		// The body of a range-over-func loop is a function of its own, which the iterator
		// calls. Go 1.27 counts both as part of the function around the loop.
		if outer, isLoop := strings.CutSuffix(strings.TrimRight(frame.Function, "0123456789"), "-range"); isLoop && sinceGo127 {
			frame.Function = outer
			i++
		}
		if place = Place(frame); !isHelper(frame) {
			break
		}
	}
	return place
}

// Traceback lays out frames as a panic does, each after a newline.
func Traceback(frames []runtime.Frame) string {
	var text strings.Builder
	for _, frame := range frames {
		if fmt.Fprintf(&text, "\n%s", frame.Function); frame.File != "" {
			fmt.Fprintf(&text, "\n\t%s", Place(frame))
		}
	}
	return text.String()
}
