package engine

import (
	"runtime"
	"slices"
	"strings"

	"github.com/compono-go/compono/internal/child"
	"github.com/compono-go/compono/internal/trial"
)

// The lines with which the runtime starts its account of a death.
const (
	panicLine    = "panic: "
	fatalLine    = "fatal error: "
	overflowLine = fatalLine + "stack overflow"
	raceLine     = "WARNING: DATA RACE"
)

// maxExcerpt is how many lines of a dead process's output go into the report.
const maxExcerpt = 24

// deathOutcome turns the end of a sandbox into the outcome of the case that it ran.
// Its place is what stays the same while the case shrinks.
func deathOutcome(d *child.Death) trial.Outcome {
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
		lines, place = withoutRuntime(lines[start:]), lines[start]
		if strings.HasPrefix(place, panicLine) {
			place = firstFile(lines)
		}
		lines = lines[:min(len(lines), maxExcerpt)]
	}
	text := strings.TrimSpace(cause + "\n" + strings.Join(lines, "\n"))
	return trial.Outcome{Status: trial.Failed, Place: place, Cause: text, Messages: []trial.Message{{Text: text}}}
}

// withoutRuntime keeps of a traceback the user's frames in the first goroutine.
func withoutRuntime(lines []string) (kept []string) {
	goroutines := 0
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		hasFile := i+1 < len(lines) && strings.HasPrefix(lines[i+1], "\t")
		switch {
		case strings.HasPrefix(line, "goroutine "):
			if goroutines++; goroutines > 1 {
				return kept
			}
		case line == "" || line == "runtime stack:":
		case hasFile && isOurs(line):
			i++
		case strings.HasPrefix(line, "\t"):
			file, _, _ := strings.Cut(line, " +0x")
			file, _, _ = strings.Cut(file, " fp=0x")
			kept = append(kept, file)
		case hasFile && strings.HasSuffix(line, ")"): // the arguments are only addresses
			kept = append(kept, line[:max(0, strings.LastIndex(line, "("))])
		default:
			kept = append(kept, line)
		}
	}
	return kept
}

// isOurs reports whether a line of a traceback names a function of the runtime or of this library.
func isOurs(function string) bool {
	function = strings.TrimPrefix(function, "created by ")
	return slices.ContainsFunc([]string{"runtime.", "internal/", "panic(", "github.com/compono-go/compono/internal/"},
		func(prefix string) bool { return strings.HasPrefix(function, prefix) })
}

func firstFile(lines []string) string {
	for _, line := range lines {
		if file, ok := strings.CutPrefix(line, "\t"); ok && strings.Contains(file, ".go:") {
			return file
		}
	}
	return ""
}

// stuckAt returns the stack of the body that is running on another goroutine.
func stuckAt() trial.Message {
	dump := make([]byte, 1<<20)
	for stack := range strings.SplitSeq(string(dump[:runtime.Stack(dump, true)]), "\n\n") {
		if strings.Contains(stack, "trial.(*T).guard") {
			lines := withoutRuntime(strings.Split(stack, "\n"))
			return trial.Message{Text: "the body was stuck in\n" + strings.Join(lines[:min(len(lines), maxExcerpt)], "\n")}
		}
	}
	return trial.Message{Text: "the body was stuck"}
}
