package gotest

import (
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
)

// placeLine matches the second line of a frame, less its offsets.
var placeLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s+(.+\.(?:go|s)):(\d+)`) })

// ParseTraceback reads the text that a panic, the race detector or runtime.Stack
// prints. A line that is no part of a frame becomes a frame with no File, whose
// Function is that line.
func ParseTraceback(text string) (frames []runtime.Frame) {
	for line := range strings.Lines(text) {
		match, last := placeLine().FindStringSubmatch(line), len(frames)-1
		if match == nil || last < 0 || frames[last].File != "" {
			frames = append(frames, runtime.Frame{Function: strings.TrimSpace(line)})
			continue
		}
		frame := &frames[last]
		frame.File = match[1]
		frame.Line, _ = strconv.Atoi(match[2])
		if open := strings.LastIndex(frame.Function, "("); open > 0 && strings.HasSuffix(frame.Function, ")") {
			frame.Function = frame.Function[:open] // the arguments are only addresses
		}
		if strings.HasPrefix(frame.Function, createdBy) {
			frame.Function, _, _ = strings.Cut(frame.Function, " in goroutine ")
		}
	}
	return frames
}

// createdBy starts the name of the frame that holds a goroutine's go statement.
const createdBy = "created by "

// ChildStack returns the stack of the latest goroutine that the caller has started
// from a function whose name contains creator.
func ChildStack(creator string) []runtime.Frame {
	self := strings.Fields(ownHeader())[1]
	found := stacks(func(text string) bool {
		_, origin, _ := strings.Cut(text, "\n"+createdBy)
		return strings.Contains(origin, creator) && strings.Contains(origin, " in goroutine "+self+"\n")
	})
	if len(found) == 0 {
		return nil
	}
	return found[len(found)-1]
}

// stacks returns the stacks of the goroutines whose tracebacks match. Go gives
// another goroutine's stack only as text, in a dump of all of them.
func stacks(match func(traceback string) bool) (found [][]runtime.Frame) {
	dump := make([]byte, 64<<10)
	for runtime.Stack(dump, true) == len(dump) {
		dump = make([]byte, 4*len(dump))
	}
	for text := range strings.SplitSeq(strings.TrimRight(string(dump), "\x00"), "\n\n") {
		if match(text) {
			found = append(found, ParseTraceback(text)[1:])
		}
	}
	return found
}

// ownHeader returns the start of the caller's traceback, as in "goroutine 7 [running]:".
func ownHeader() string {
	buffer := make([]byte, 128)
	header, _, _ := strings.Cut(string(buffer[:runtime.Stack(buffer, false)]), "\n")
	return header
}
