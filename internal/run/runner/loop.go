package runner

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/compono-go/compono/internal/host/gotest"
	"github.com/compono-go/compono/internal/host/watch"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/executor"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/internal/search/fuzzinput"
	"github.com/compono-go/compono/seed"
)

// Search says what one run of the loop does: the listed cases, then cases from the
// source until Cases have passed and For is over, and then as many as Cover needs.
type Search struct {
	Listed []executor.Case
	Cases  int
	For    time.Duration
	// MaxTime, if it is more than For, lets the search go on for as long as that pays.
	MaxTime time.Duration
	// Each is how long one case may run, or 0 for as long as -timeout allows.
	Each time.Duration
	// Fuzzing says that Go's engine runs next. Random inputs then join the source's
	// cases, and the loop is not the judge of too many skips.
	Fuzzing bool
	// StopAt, if not 0, takes the run with this index for a failure, without running it.
	StopAt int
}

// Outcome is what came of one run of the loop. It can cross between processes.
type Outcome struct {
	Tally
	// Failure is the case that ended the loop, if one did.
	Failure *Failure
	// Errors are the other reasons why the test fails.
	Errors []string
	// Starts are inputs for Go's engine, if Fuzzing: the listed cases, and those that the source kept.
	Starts [][]byte
}

// Failure is a failing case, and what the loop knows about it.
type Failure struct {
	Result *executor.Result
	// Unshrinkable, if set, says why the body must not run on this case again.
	Unshrinkable string
	// Control is the last case that passed, if one did.
	Control *executor.Case
	// After is how many of the source's cases had passed.
	After int
}

// What a report adds when a case did not fail in the ordinary way.
const (
	diedNote = "The test process ended while this case ran."
	hungNote = "The case was still running when go test's -timeout was about to end the run: it hangs, or the timeout is too short."
	// LateNote is for a failure that comes after its run.
	LateNote = "A goroutine failed this case after its body had returned, so it is not shrunk. Make the body wait for its goroutines."
	// The race detector also fails the outer test, and not the body's.
	outerNote = "The outer test failed or was skipped while this case ran, so Compono does not shrink it. " + outerRemedy +
		" Under -race a data race does this too."
	suspectNote = "The outer test, which had failed before, logged something while this case ran. If that was an error, this case caused it. " + outerRemedy
	outerRemedy = "Use the t that the body is given, or return false from a gopter condition; do not call the outer t or a suite's methods."
)

// loop is one run of a [Search], as the [executor.Cases] of a local executor.
type loop struct {
	*Session
	Outcome
	search  Search
	source  *source
	summary *summary
	note    *watch.Note
	// starting, if set, is told the index of each run, from 1.
	starting func(index int)

	// index counts all runs, listed the listed cases that are done, and repeats the runs of the next one.
	index, listed, repeats int
	// number counts the source's cases, and passed those of them that passed.
	number, passed int
	// covering says that only Cover wants more cases.
	covering bool
	// finished says that the loop was not cut short by -timeout.
	finished bool
	timeIsUp atomic.Bool
	// searched says that For is over, and exhausted that MaxTime is.
	searched, exhausted atomic.Bool
	// hasForm says that the note holds the text that serves all the source's cases.
	hasForm  bool
	control  *executor.Case
	lastSkip []trial.Message
	// rejected is the first fresh case that a filter gave up on.
	rejected *executor.Result
	// tookRecipe says that the recipe in COMPONO_SEED ran, and refusal why it did not fit.
	tookRecipe bool
	refusal    string

	// outerLogged is set if the outer test had failed before the first case. suspect is
	// then the first case during which it logged.
	outerLogged func() bool
	suspect     *Failure

	// lateMu guards closed, which says that the loop has ended.
	lateMu      sync.Mutex
	closed      bool
	lateFailure atomic.Pointer[Failure]
}

func (s *Session) newLoop(search Search) *loop {
	l := &loop{Session: s, search: search, source: newSource(s.Root, s.Local)}
	if !search.Fuzzing { // there the coordinator reports a death, and the totals
		l.note, l.summary = watch.For(s.T), newSummary(s)
		if s.T.Failed() {
			l.outerLogged = gotest.WatchLog(s.T)
		}
	}
	return l
}

func (l *loop) run() {
	l.Local.Note, l.Local.Late = l.note, l.failLate
	if !l.Deadline.IsZero() {
		// Stopping early lets the last case end, so that it is not taken for a hang.
		defer time.AfterFunc(time.Until(beforeTimeout(l.Deadline)), func() { l.timeIsUp.Store(true) }).Stop()
	}
	if l.searched.Store(l.search.For <= 0 || l.fakeClock); !l.searched.Load() {
		defer time.AfterFunc(l.search.For, func() { l.searched.Store(true) }).Stop()
	}
	if l.exhausted.Store(l.search.MaxTime <= l.search.For); !l.exhausted.Load() {
		defer time.AfterFunc(l.search.MaxTime, func() { l.exhausted.Store(true) }).Stop()
	}
	l.Local.RunAll(l, trial.Limit{Each: l.search.Each, Deadline: l.Deadline})
	l.Local.Note = nil

	l.lateMu.Lock()
	defer l.lateMu.Unlock()
	if l.closed = true; l.Failure == nil {
		l.Failure = l.lateFailure.Load()
	}
}

// Next implements [executor.Cases].
func (l *loop) Next(c *executor.Case) bool {
	// The case is announced before it is built, since a generator can kill the process too.
	for l.propose(c) {
		if !isFromSource(c) || l.source.admit(c) {
			return true
		}
		l.number--
	}
	return false
}

// propose sets c to the next case, and reports false if there is none.
func (l *loop) propose(c *executor.Case) bool {
	searches := l.search.Cases > 0 || l.search.Fuzzing
	// The case that COMPONO_SEED names comes before all others.
	replays := l.index == 0 && searches && l.Env.HasSeed
	enough := l.listed == len(l.search.Listed) && l.Passed >= l.search.Cases && !replays
	l.covering = enough && l.searched.Load() && (l.exhausted.Load() || !l.source.Paying())
	if l.finished = enough; l.timeIsUp.Load() || l.covering && (l.search.Cases == 0 || !l.needsMoreCases(l.covers)) {
		return false
	}
	switch {
	case l.listed < len(l.search.Listed) && !replays:
		*c = l.search.Listed[l.listed]
		c.Show = true
	case l.search.Fuzzing && l.passed >= l.Cases && (l.index%4 == 0) == l.source.Paying():
		// Unlike the source's cases, these can use the words of the code under test. They
		// get three runs in four, or one while the source is getting somewhere.
		*c = l.Input(fuzzinput.AppendRandom(nil, l.Root.ForkKey("input").Fork(seed.Elem(l.index))))
	case l.covering:
		l.source.fresh(c)
	default:
		l.source.next(c)
	}
	if isFromSource(c) {
		l.number++
		c.Number, c.Show = l.number, replays
	}
	if l.index++; l.index == l.search.StopAt {
		l.Failure = l.failure(&executor.Result{Case: *c}, "")
		return false
	}
	if l.starting != nil {
		l.starting(l.index)
	}
	if l.summary != nil {
		l.summary.before(c)
	}
	if l.note != nil {
		l.announce(c)
	}
	return true
}

func isFromSource(c *executor.Case) bool {
	return c.Origin == report.Fresh || c.Origin == report.Edited
}

// Input returns the case of a fuzzer's input.
func (s *Session) Input(input []byte) executor.Case {
	c := executor.Case{Origin: report.Fuzzer, Seed: fuzzinput.Root, Input: input}
	if s.fixtures != nil {
		c.Seed = *s.fixtures // so that its recipe replays them
	}
	return c
}

// Done implements [executor.Cases].
func (l *loop) Done(r *executor.Result) bool {
	if l.summary != nil {
		l.summary.after(r, &l.Tally)
	}
	built := r.Unbuilt == "" || r.Status == trial.Hung
	if built {
		l.judge(r)
	}
	if l.Failure != nil || l.lateFailure.Load() != nil {
		l.tookRecipe = r.Origin == report.Recipe
		return false
	}
	if built && r.Status == trial.Passed {
		l.control = &r.Case
	}
	if l.listed < len(l.search.Listed) && !isFromSource(&r.Case) {
		return l.doneWithListed(r)
	}
	return l.doneWithSearched(r)
}

// judge sets the failure if r is one.
func (l *loop) judge(r *executor.Result) {
	switch {
	case r.Status == trial.Hung && l.search.Each == 0:
		l.Failure = l.failure(r, fmt.Sprintf("%s %s had passed before it.", hungNote, report.Count(l.Passed, "case")))
	case !l.search.Fuzzing && (l.outerLogged == nil && l.T.Failed() || r.Exited && l.T.Skipped()), l.outerLogged != nil && r.Exited && l.outerLogged():
		if r.Exited {
			r.Messages = nil // the outer t's own message says more than ours
		}
		l.Failure = l.failure(r, outerNote)
	case r.Bad():
		l.Failure = l.failure(r, "")
	case l.outerLogged != nil && l.outerLogged() && l.suspect == nil:
		l.suspect = l.failure(r, suspectNote)
	}
}

func (l *loop) failure(r *executor.Result, unshrinkable string) *Failure {
	return &Failure{Result: r, Unshrinkable: unshrinkable, Control: l.control, After: l.passed}
}

// doneWithListed reports whether to go on. A stale file fails the test, but the rest still runs.
func (l *loop) doneWithListed(r *executor.Result) bool {
	passed := r.Unbuilt == "" && r.Status == trial.Passed
	if l.repeats++; passed && r.Recipe != nil && l.repeats < r.Recipe.Runs {
		return true // its failure comes and goes
	}
	l.listed, l.repeats = l.listed+1, 0
	switch {
	case r.Origin == report.Recipe && passed:
		l.tookRecipe = true
	case r.Origin == report.Recipe && r.Unbuilt == "":
		l.refusal = l.subject() + ": the body skipped the case"
	case r.Origin == report.Recipe:
		l.refusal = l.subject() + ": " + r.Unbuilt
	case r.Origin == report.File && r.Unbuilt != "":
		l.errorf("%s: this saved case is stale: %s\nEdit the recipe in the file, or delete the file if the case is no longer wanted", r.File, r.Unbuilt)
	case r.Origin == report.File && !passed:
		l.errorf("%s: the body skips this saved case, so it tests nothing%s\nEdit the recipe in the file, or delete the file if the case is no longer wanted",
			r.File, lastSkip(r.Messages))
	case r.Origin == report.Example && r.Unbuilt != "":
		return l.stop("example %d cannot be built: %s", r.Number, r.Unbuilt)
	case r.Origin == report.Fuzzer:
		return l.doneWithSearched(r)
	}
	return true
}

// A filter that gives up on a seed fails the test only if no case has passed among so many.
const patienceWithFilters = 10

// doneWithSearched reports whether to go on.
func (l *loop) doneWithSearched(r *executor.Result) bool {
	if isFromSource(&r.Case) && !l.covering {
		l.source.observe(r)
	}
	switch {
	case r.Proved:
		l.search.Cases, l.covers = min(l.search.Cases, l.Passed+1), nil
		l.searched.Store(true)
	case r.Unbuilt == "", r.Origin == report.Fuzzer && r.Rejected:
	case r.Origin == report.Edited: // an edit may ask for what no seed would
		l.number--
		return true
	case r.Origin == report.Fresh && r.Rejected && l.passed > 0: // the search can grow from the others
	case r.Origin == report.Fresh && r.Rejected && r.Number < patienceWithFilters:
		l.rejected = cmp.Or(l.rejected, r)
	case r.Origin == report.Fuzzer:
		return l.stop("%s: the generator failed on an input from the fuzzer: %s", l.subject(), r.Unbuilt)
	default:
		if r.Rejected {
			r = cmp.Or(l.rejected, r)
		}
		return l.stop("%s", report.Unbuilt(fmt.Sprintf("Case %d", r.Number), r.Unbuilt, r.Seed, l.Test))
	}
	if l.Add(r); r.Unbuilt == "" && r.Status == trial.Passed {
		if isFromSource(&r.Case) {
			l.passed++
		}
		return true
	}
	if l.lastSkip = r.Messages; l.search.Fuzzing || l.Skipped/10 < max(l.search.Cases, 10) || !l.NearlyAllSkipped() {
		return true
	}
	if l.covering { // the cases have passed, and Cover must do with them
		return false
	}
	headline := fmt.Sprintf("%s: the body skipped nearly every case (%d skipped, %d passed of the %d wanted); narrow the generator instead of calling Skip",
		l.subject(), l.Skipped, l.Passed, l.search.Cases)
	return l.stop("%s%s", report.Seeded(headline, l.Root, l.Test), lastSkip(l.lastSkip))
}

func lastSkip(messages []trial.Message) string {
	if len(messages) == 0 {
		return ""
	}
	return "\nThe last skip: " + strings.TrimSuffix(messages[len(messages)-1].String(), ": ")
}

func (l *loop) errorf(format string, args ...any) {
	l.Errors = append(l.Errors, fmt.Sprintf(format, args...))
}

func (l *loop) stop(format string, args ...any) bool {
	l.errorf(format, args...)
	l.finished = true
	return false
}
