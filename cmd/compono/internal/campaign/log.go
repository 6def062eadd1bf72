package campaign

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	statusLine = regexp.MustCompile(`^fuzz: (elapsed: .*|minimizing .*)`)
	execsField = regexp.MustCompile(`execs: (\d+)(?:.*new interesting: (\d+))?`)
	// When its time runs out, Go's fuzzer now and then reports its own deadline as a failure.
	deadlineReport = regexp.MustCompile(`^--- FAIL: \S+ \(.*\)\n\s+context deadline exceeded$`)
)

// fuzzLog is a writer that sorts the fuzzer's output into status lines and the rest.
type fuzzLog struct {
	onStatus func(string)

	partial      []byte
	lines        []string
	started      bool
	execs, added int64
}

func (l *fuzzLog) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		l.partial = append(l.partial, piece...)
		if bytes.HasSuffix(piece, []byte("\n")) {
			l.take(strings.TrimRight(string(l.partial), "\r\n"))
			l.partial = l.partial[:0]
		}
	}
	return len(p), nil
}

func (l *fuzzLog) take(line string) {
	status := statusLine.FindStringSubmatch(line)
	if status == nil {
		if line != "PASS" && line != "FAIL" {
			l.lines = append(l.lines, line)
		}
		return
	}
	l.started = true
	if counts := execsField.FindStringSubmatch(line); counts != nil {
		l.execs, _ = strconv.ParseInt(counts[1], 10, 64)
		l.added, _ = strconv.ParseInt(counts[2], 10, 64) // missing where Go has no coverage guidance
	}
	l.onStatus(status[1])
}

// report returns all but the status lines.
func (l *fuzzLog) report() string {
	return strings.TrimSpace(strings.Join(l.lines, "\n") + "\n" + string(l.partial))
}

func (l *fuzzLog) failureStart() int {
	return slices.IndexFunc(l.lines, func(line string) bool { return strings.HasPrefix(line, "--- FAIL: ") })
}

func (l *fuzzLog) failed() bool { return l.failureStart() >= 0 && !l.deadlineRace() }

func (l *fuzzLog) deadlineRace() bool {
	start := l.failureStart()
	return l.started && start >= 0 && deadlineReport.MatchString(strings.Join(l.lines[start:], "\n"))
}
