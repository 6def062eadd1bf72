package gofuzz

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/compono-go/compono/corpus"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/host/subprocess"
	"github.com/compono-go/compono/internal/host/watch"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/runner"
	"github.com/compono-go/compono/internal/run/teststate"
)

// rerunVariable marks the process that only shows which entries of a target fail.
const rerunVariable = "COMPONO_RERUN"

// maxListed is how many more failing entries a report names.
const maxListed = 10

// seeding is what one call of [Add] has put in the seed corpus of an ordinary target.
type seeding struct {
	f       *testing.F
	session *runner.Session
	cases   []runner.Case
	// first is the number of the first case's entry, if numbered.
	first    int
	numbered bool
}

// Add adds g's examples and count fresh values to the seed corpus of f.
func Add[T any](f *testing.F, g *plan.Gen[T], count int, args func(T) []any, opts runner.Options) {
	f.Helper()
	switch {
	case isWorker(): // it gets its inputs from the coordinator
	case args == nil:
		f.Error("fuzz.Add: args is nil; it must turn a value into the arguments of the fuzz target")
	case count < 1:
		f.Errorf("fuzz.Add: a count of %d would add nothing; ask for at least 1 value", count)
	default:
		if opts.Cases == nil {
			opts.Cases = &count
		}
		add(f, runner.Of(g, func(_ testing.TB, v T) { addEntry(f, args(v)) }), opts)
	}
}

func addEntry(f *testing.F, args []any) {
	if _, err := corpus.Marshal(args...); err != nil {
		placed{f, callerPlace()}.Errorf("fuzz.Add: args must return the arguments of the fuzz target: %v", err)
		return
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if data, ok := arg.([]byte); ok {
			args[i] = slices.Clone(data) // f.Add would keep a buffer that the next value reuses
		}
	}
	f.Add(args...)
}

// add runs a property whose body adds one entry.
func add(f *testing.F, p runner.Property, opts runner.Options) {
	f.Helper()
	// This is not runner.Start, which would count Add among the properties that save cases.
	vars, root, cases, err := opts.Resolve()
	if !check(f, errors.Join(err, p.Err())) {
		return
	}
	s := &seeding{f: f, session: &runner.Session{Property: p, Env: vars, Root: root, Cases: cases, Test: report.CurrentTest(f.Name())}}
	s.first, s.numbered = entriesAdded(f)
	for _, c := range s.wanted() {
		switch err := p.Try(f, c); {
		case f.Failed():
			return
		case c.Origin == report.Recipe && err != nil:
			teststate.RefuseRecipe(f, fmt.Sprintf("%s: %v", p.Subject(), err))
			return
		case err != nil:
			check(f, errors.New(report.Seeded("A case cannot be built", c.Seed, s.session.Test)+"\n"+err.Error()))
			return
		case c.Origin == report.Recipe:
			teststate.TakeRecipe(f)
		}
		s.cases = append(s.cases, c)
	}
	if os.Getenv(rerunVariable) == "" {
		s.explainFailure()
	}
}

func (s *seeding) wanted() []runner.Case {
	if r := s.session.Env.Recipe; r != nil {
		return []runner.Case{{Origin: report.Recipe, Seed: r.Seed, Recipe: r}}
	}
	cases := s.session.Examples()
	for n := 1; n <= s.session.Cases; n++ {
		cases = append(cases, s.session.FreshCase(n))
	}
	return cases
}

// explainFailure sees to it that a failure of the target comes with a seed.
func (s *seeding) explainFailure() {
	s.f.Helper()
	start, fuzzing, note := time.Now(), isCoordinator(), watch.For(s.f)
	note.Write(s.wholeRun())
	s.f.Cleanup(func() {
		text := ""
		if s.f.Failed() {
			text = s.report(fuzzing, hangLimit()+2*time.Since(start))
		}
		// After a panic of the target, f's methods panic too and the process is about
		// to end. Then the note stays, and is printed.
		note.Write(text)
		defer func() { _ = recover() }()
		s.f.Helper()
		if text != "" {
			s.f.Logf("%s", text)
		}
		note.Erase()
	})
}

// wholeRun returns the report for when the failing entry is not known.
func (s *seeding) wholeRun() string {
	if s.session.Env.Recipe != nil {
		return s.describe(0)
	}
	return report.Seeded("The target failed, with entries that fuzz.Add composed", s.session.Root, s.session.Test)
}

// report returns the report of a failed target, or nothing if other entries are to blame.
func (s *seeding) report(fuzzing bool, limit time.Duration) string {
	if !s.numbered || s.session.Env.Recipe != nil {
		return s.wholeRun()
	}
	failing, err := s.failingEntries(limit)
	var ours []int
	for _, name := range failing {
		if n, err := strconv.Atoi(strings.TrimPrefix(name, "seed#")); err == nil && strings.HasPrefix(name, "seed#") &&
			s.first <= n && n < s.first+len(s.cases) {
			ours = append(ours, n-s.first)
		}
	}
	switch {
	case len(ours) > 0:
		return s.describe(ours[0], ours[1:]...)
	case err == nil && (fuzzing || len(failing) > 0):
		return ""
	}
	return s.wholeRun() // the failure did not recur
}

// failingEntries runs the target's entries again in a new process, since Go tells
// a target only that one of them failed. It returns those that start and do not pass.
func (s *seeding) failingEntries(limit time.Duration) (names []string, err error) {
	args := append([]string{"-test.v=test2json", "-test.timeout=" + limit.String()}, childArgs(s.f, ".*")...)
	env := []string{rerunVariable + "=1", "COMPONO_SEED=" + s.session.Root.String()}
	passed := map[string]bool{}
	err = subprocess.Lines(args, env, func(line string) {
		// In this form of output a marker starts the testing package's own lines.
		_, line, _ = strings.Cut(line, "\x16")
		words := strings.Fields(line)
		if len(words) < 3 {
			return
		}
		if name, isEntry := strings.CutPrefix(words[2], s.f.Name()+"/"); isEntry && words[1] == "RUN" {
			names = append(names, name)
		} else if words[1] == "PASS:" || words[1] == "SKIP:" {
			passed[name] = true
		}
	})
	return slices.DeleteFunc(names, func(name string) bool { return passed[name] }), err
}

// describe returns the report of one case, which also names the others that fail.
func (s *seeding) describe(index int, others ...int) string {
	q := runner.Inquiry{Case: s.cases[index], Test: s.session.Test, RunSeed: s.session.Root, AsItStands: true}
	if s.numbered {
		q.Notes = []string{fmt.Sprintf("It is the value behind the entry seed#%d.", s.first+index)}
	}
	text := s.session.Property.Investigate(q).String()
	for _, i := range others[:min(len(others), maxListed)] {
		if c := s.cases[i]; c.Origin == report.Example {
			text += fmt.Sprintf("\nThe entry seed#%d fails too: it is example %d", s.first+i, c.Number)
		} else {
			text += fmt.Sprintf("\nThe entry seed#%d fails too: its value has the seed %v", s.first+i, c.Seed)
		}
	}
	return text
}
