// Package runner is the one loop behind every property: saved cases, examples and
// fresh cases, and after a failure shrinking, explaining, saving and the report.
//
// [Check] is the whole loop. A [Session] offers its steps one by one, and
// [Property.Investigate] is all that follows a failure, which needs no test.
package runner

import (
	"errors"
	"fmt"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/host/env"
	"github.com/compono-go/compono/internal/host/saved"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/fixture"
	"github.com/compono-go/compono/internal/run/teststate"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/seed"
)

// DefaultCases is how many fresh cases must pass, unless the user says otherwise.
const DefaultCases = 100

// Property is a source of values and a body to run on them. [Of] makes the usual one.
type Property interface {
	// Err returns the mistakes that keep the property from running at all.
	Err() error
	// Subject names the type of the values.
	Subject() string
	// Examples returns the recipe of each example, or nil for one that has none.
	Examples() []*recipe.Recipe
	// Try builds the value of c and runs the body on it. An error says that the
	// value could not be built, or is [ErrProved].
	Try(t testing.TB, c Case) error
	// Investigate returns the report of a failing case. With AsItStands set it may
	// be called before the case has run.
	Investigate(q Inquiry) Finding
}

// ErrProved is what [Property.Try] returns to end the fresh cases with a pass.
var ErrProved = errors.New("the property is proved")

// Case identifies one value.
type Case struct {
	Origin report.Origin
	// Number counts fresh cases and examples, from 1.
	Number int
	Seed   seed.Seed
	// Recipe is nil for a fresh case, and for an example that cannot be captured.
	Recipe *recipe.Recipe
	// File is the path of a saved case.
	File string
}

// Options are a user's choices for one property. The environment wins over them.
type Options struct {
	Cases *int
	Seed  *seed.Seed
}

// Session is one property in one test. It is plain data: to run cases under
// another test, such as a subtest, copy it and change T.
type Session struct {
	T        testing.TB
	Property Property
	Env      env.Vars
	// Root is the run's seed, and Cases is how many fresh cases must pass.
	Root  seed.Seed
	Cases int
	// Test is what the Replay line runs.
	Test   report.Test
	Folder saved.Folder
	// Deadline leaves time for a report before go test's own. It is zero for none.
	Deadline time.Time

	fakeClock bool
}

// Check runs the whole loop, and reports on t whether the property holds.
func Check(t testing.TB, p Property, opts Options) bool {
	t.Helper()
	count, _ := teststate.State[properties](t)
	nth := int(count.Add(1))
	if _, isTarget := t.(*testing.F); isTarget {
		nth++ // Go gives the files in the first folder to f.Fuzz
	}
	s := start(t, p, opts, nth)
	return s != nil && s.RunAll()
}

// properties counts those of one test.
type properties struct{ atomic.Int32 }

// Start begins the property that is t's fuzz target. If the options, the environment
// or the generator have a mistake, it fails t and returns nil.
func Start(t testing.TB, p Property, opts Options) *Session {
	t.Helper()
	return start(t, p, opts, 1)
}

func start(t testing.TB, p Property, opts Options, nth int) *Session {
	t.Helper()
	s := &Session{T: t, Property: p, Test: report.CurrentTest(t.Name()), Folder: saved.Open(t.Name(), nth)}
	s.Deadline, s.fakeClock = deadline(t)
	if shared, ok := fixture.Seed(t.Name()); ok && opts.Seed == nil {
		// The body may use the fixtures, so one seed has to replay both.
		opts.Seed = &shared
	}
	var err error
	s.Env, s.Root, s.Cases, err = opts.Resolve()
	if err = errors.Join(err, p.Err()); err != nil {
		fail(t, err)
		return nil
	}
	if run, inBody := t.(*trial.T); inBody {
		// The outer case must decide all that happens in its body, or it could be
		// neither shrunk nor replayed. So this property has no files and no Replay line.
		s.Env, s.Test, s.Folder = env.Vars{NoSave: true}, report.Test{}, saved.Folder{}
		s.Root = run.Seed().ForkKey("property " + strconv.Itoa(nth))
		if opts.Seed != nil {
			s.Root = *opts.Seed
		}
	}
	return s
}

// Resolve reads the environment, and returns it with the seed and the number of
// cases that are then in force.
func (o Options) Resolve() (vars env.Vars, root seed.Seed, cases int, err error) {
	vars, err = env.Read()
	root, cases = seed.New(), DefaultCases
	if o.Seed != nil {
		root = *o.Seed
	}
	if vars.HasSeed {
		root = vars.Seed
	}
	if o.Cases != nil {
		cases = *o.Cases
	}
	if vars.Cases > 0 {
		cases = vars.Cases
	}
	if cases < 1 {
		err = errors.Join(err, fmt.Errorf("Cases(%d) would test nothing: ask for at least 1 case", cases))
	}
	return vars, root, cases, err
}

// RunAll runs what the environment asks for, and reports whether all of it passed.
func (s *Session) RunAll() bool {
	s.T.Helper()
	if s.Env.Recipe != nil {
		return s.RunRecipe()
	}
	files, loaded := s.Saved()
	return s.RunFresh(append(files, s.Examples()...)...) && loaded
}

// Saved returns the saved cases. For files that hold none it fails the test, and
// reports false.
func (s *Session) Saved() (cases []Case, ok bool) {
	s.T.Helper()
	files, err := s.Folder.Load()
	if err != nil {
		fail(s.T, err)
	}
	for _, file := range files {
		cases = append(cases, Case{Origin: report.File, Seed: file.Recipe.Seed, Recipe: file.Recipe, File: file.Path})
	}
	return cases, err == nil
}

// Examples returns the generator's examples.
func (s *Session) Examples() []Case {
	var cases []Case
	for i, r := range s.Property.Examples() {
		c := Case{Origin: report.Example, Number: i + 1, Recipe: r}
		if r != nil {
			c.Seed = r.Seed
		}
		cases = append(cases, c)
	}
	return cases
}

// FreshCase returns the run's nth fresh case, from 1. The first is the root seed
// itself, so that a printed seed comes first when it is given back.
func (s *Session) FreshCase(nth int) Case {
	c := Case{Origin: report.Fresh, Number: nth, Seed: s.Root}
	if nth > 1 {
		c.Seed = plan.Item(s.Root, nth-2)
	}
	return c
}

// Run runs the cases in order, and reports whether all of them passed. It stops at
// the first that fails, and reports that. A stale file fails the test but does not stop it.
func (s *Session) Run(cases ...Case) bool {
	s.T.Helper()
	return (&series{Session: s, listed: cases}).run()
}

// RunFresh is Run, and then runs fresh cases until enough of them have passed.
// The case that COMPONO_SEED names comes before all others.
func (s *Session) RunFresh(first ...Case) bool {
	s.T.Helper()
	run := &series{Session: s, listed: first, wanted: s.Cases}
	if s.Env.HasSeed {
		run.listed, run.freshListed = append([]Case{s.FreshCase(1)}, first...), 1
	}
	return run.run()
}

// RunRecipe runs the recipe in COMPONO_SEED once, if it fits the property.
func (s *Session) RunRecipe() bool {
	s.T.Helper()
	return s.Run(Case{Origin: report.Recipe, Seed: s.Env.Recipe.Seed, Recipe: s.Env.Recipe})
}

// Inquiry returns the settings for the investigation of c.
func (s *Session) Inquiry(c Case) Inquiry {
	q := Inquiry{Case: c, Outer: s.T, Test: s.Test, RunSeed: s.Root, Deadline: s.Deadline, fakeClock: s.fakeClock}
	q.AsItStands = c.Origin == report.File || c.Origin == report.Recipe
	if !q.AsItStands && !s.Env.NoSave {
		q.Keep = s.Folder.Keeper()
	}
	return q
}

// StaleFile is the error of a saved case that the generator cannot build.
func StaleFile(path string, cause error) error {
	return fmt.Errorf("%s: this saved case is stale: %w\nEdit the recipe in the file, or delete the file if the case is no longer wanted", path, cause)
}

func fail(t testing.TB, err error) {
	t.Helper()
	t.Errorf("%s", report.Escape(err.Error()))
}
