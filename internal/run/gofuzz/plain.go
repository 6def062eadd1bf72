package gofuzz

import (
	"fmt"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/runner"
	"github.com/compono-go/compono/internal/run/trial"
)

// restEntry stands in the seed corpus for the examples and the fresh cases.
const restEntry = "examples and fresh cases"

// test runs the target without the fuzzer. The search loop runs before f.Fuzz, so
// that it reports under the target's own name. Only if -run or -skip picks among
// the entries does it wait to see which ones Go runs.
func (t target) test(s *runner.Session) {
	t.f.Helper()
	picking := s.Env.Recipe == nil && strings.Contains(testFlag("run")+testFlag("skip"), "/")
	var files []runner.Case
	if picking {
		files, _ = s.Saved()
		t.f.Add([]byte(restEntry))
	} else {
		s.RunAll()
	}

	runRest, place := false, callerPlace()
	t.f.Fuzz(func(entry *testing.T, input []byte) {
		sub, name := *s, path.Base(entry.Name())
		sub.T = placed{entry, place}
		switch i := slices.IndexFunc(files, func(c runner.Case) bool { return filepath.Base(c.File) == name }); {
		case s.Env.Recipe != nil:
			entry.SkipNow()
		case i >= 0:
			sub.Run(files[i])
		case string(input) == restEntry:
			runRest = true
		case strings.HasPrefix(name, "seed#"): // the user's own f.Add
			if r, err := ownInput(t.inputs(nil), input); check(sub.T, err) {
				sub.Run(runner.Case{Origin: report.Fuzzer, Seed: r.Seed, Recipe: r})
			}
		}
	})
	if runRest && !t.f.Failed() {
		s.RunFresh(s.Examples()...)
	}
}

// callerPlace returns the line of the test file that led to the call.
func callerPlace() string {
	for depth := 1; ; depth++ {
		if _, file, line, ok := runtime.Caller(depth); !ok {
			return ""
		} else if strings.HasSuffix(file, "_test.go") {
			return fmt.Sprintf("%s:%d", file, line)
		}
	}
}

// placed is a test whose errors are credited to the user's call, where Helper cannot
// reach that. In an entry's test it stops in package reflect, which calls the target.
type placed struct {
	testing.TB
	place string
}

func (p placed) Logf(format string, args ...any) { fmt.Fprintf(p.Output(), format+"\n", args...) }

func (p placed) Errorf(format string, args ...any) {
	fmt.Fprintln(p.Output(), trial.Message{Place: p.place, Text: fmt.Sprintf(format, args...)})
	p.Fail()
}
