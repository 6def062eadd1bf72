package gofuzz

import (
	"slices"
	"strings"

	"github.com/compono-go/compono/internal/host/subprocess"
	"github.com/compono-go/compono/internal/run/trial"
)

// The lines with which the runtime starts its account of a death.
const (
	panicLine    = "panic: "
	fatalLine    = "fatal error: "
	overflowLine = fatalLine + "stack overflow"
	raceLine     = "WARNING: DATA RACE"
)

// maxExcerpt is how many lines or frames of a dead process's output go into the report.
const maxExcerpt = 16

// deathOutcome turns the end of a sandbox into the outcome of the case that it ran.
// Its place is what stays the same while the case shrinks.
func deathOutcome(d *subprocess.Death) trial.Outcome {
	if d.Hung {
		return trial.Outcome{Status: trial.Hung}
	}
	cause, place := "the process ended with "+d.Status, d.Status
	lines := strings.Split(strings.TrimSpace(d.Output), "\n")
	start := slices.IndexFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, panicLine) || strings.HasPrefix(line, fatalLine) || line == raceLine
	})
	if start < 0 {
		// This is os.Exit, and the last lines may be those of a log.Fatal.
		lines = lines[max(0, len(lines)-maxExcerpt):]
	} else {
		lines, place = usersFrames(lines[start:]), lines[start]
		if strings.HasPrefix(place, panicLine) {
			place = firstFile(lines)
		}
		lines = lines[:min(len(lines), maxExcerpt)]
	}
	text := strings.TrimSpace(cause + "\n" + strings.Join(lines, "\n"))
	return trial.Outcome{Status: trial.Failed, Place: place, Cause: text, Messages: []trial.Message{{Text: text}}}
}

// usersFrames keeps of a traceback the first goroutine, less the frames of the runtime
// and of this library. A frame that a recursion repeats is kept once.
func usersFrames(lines []string) (kept []string) {
	goroutines, heading := 0, 0
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		switch {
		case strings.HasPrefix(line, "goroutine "):
			if goroutines++; goroutines > 1 {
				return kept
			}
		case line == "" || line == "runtime stack:" || strings.HasSuffix(line, "frames elided..."):
		case i+1 < len(lines) && isFileLine(lines[i+1]):
			i++
			if frame := frameOf(line, lines[i]); !isOurs(line) && !slices.Contains(kept[heading:], frame) {
				kept = append(kept, frame)
			}
		default:
			kept, heading = append(kept, line), len(kept)
		}
	}
	return kept
}

func isFileLine(line string) bool {
	return strings.TrimLeft(line, " \t") != line && (strings.Contains(line, ".go:") || strings.Contains(line, ".s:"))
}

// frameOf drops the arguments and the offsets, which are only addresses.
func frameOf(function, file string) string {
	if open := strings.LastIndex(function, "("); open > 0 && strings.HasSuffix(function, ")") {
		function = function[:open]
	}
	file, _, _ = strings.Cut(strings.TrimSpace(file), " +0x")
	file, _, _ = strings.Cut(file, " fp=0x")
	return function + "\n\t" + file
}

// isOurs reports whether a line of a traceback names a function of the runtime or of this library.
func isOurs(function string) bool {
	function = strings.TrimPrefix(function, "created by ")
	return slices.ContainsFunc([]string{"runtime.", "internal/", "panic(", "github.com/compono-go/compono/internal/"},
		func(prefix string) bool { return strings.HasPrefix(function, prefix) })
}

func firstFile(lines []string) string {
	for _, line := range lines {
		if _, file, isFrame := strings.Cut(line, "\n\t"); isFrame {
			return file
		}
	}
	return ""
}
