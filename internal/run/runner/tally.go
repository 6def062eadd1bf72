package runner

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/executor"
	"github.com/compono-go/compono/internal/run/trial"
)

// Tally counts the cases that did not fail. Labels and actions count only in those that passed.
type Tally struct {
	Passed, Skipped int
	Labels          map[string]int
	Actions         map[string]executor.Action
	// Stuck counts the runs of a machine in which all its actions skipped, by their names on separate lines.
	Stuck map[string]int
	// Fresh and FreshLabels count only the cases that came from a seed alone. They are
	// independent samples, as the search's edits are not, so Cover goes by them.
	Fresh       int
	FreshLabels map[string]int
}

// Add counts a case. One that a filter rejected counts as skipped.
func (t *Tally) Add(r *executor.Result) {
	if r.Unbuilt != "" || r.Status != trial.Passed {
		t.Skipped++
		return
	}
	if t.Passed++; r.Origin == report.Fresh {
		t.Fresh++
	}
	if r.Observed == nil {
		return
	}
	t.makeMaps()
	for _, label := range r.Observed.Labels {
		if t.Labels[label]++; r.Origin == report.Fresh {
			t.FreshLabels[label]++
		}
	}
	for _, action := range r.Observed.Actions {
		t.addAction(action)
	}
	for _, names := range r.Observed.Stuck {
		t.Stuck[strings.Join(names, "\n")]++
	}
}

// Merge adds the cases and actions of a fuzzer's worker.
func (t *Tally) Merge(other Tally) {
	t.Passed, t.Skipped = t.Passed+other.Passed, t.Skipped+other.Skipped
	t.makeMaps()
	for label, count := range other.Labels {
		t.Labels[label] += count
	}
	for names, count := range other.Stuck {
		t.Stuck[names] += count
	}
	for _, action := range other.Actions {
		t.addAction(action)
	}
}

func (t *Tally) makeMaps() {
	for _, m := range []*map[string]int{&t.Labels, &t.FreshLabels, &t.Stuck} {
		if *m == nil {
			*m = map[string]int{}
		}
	}
	if t.Actions == nil {
		t.Actions = map[string]executor.Action{}
	}
}

func (t *Tally) addAction(a executor.Action) {
	sum := t.Actions[a.Name]
	t.Actions[a.Name] = executor.Action{Name: a.Name, Steps: sum.Steps + a.Steps, Skips: sum.Skips + a.Skips}
}

// NearlyAllSkipped is the one rule for a run that has tested too little: fewer than one
// case in a hundred passed. It is lenient, since a search that learns, or a fuzzer,
// keeps trying cases that the body refuses.
func (t *Tally) NearlyAllSkipped() bool { return t.Passed*100 < t.Skipped }

// Shortfalls returns the reasons why a run of s in which no case failed has still not
// tested what it should.
func (t *Tally) Shortfalls(s *Session) (errors []string) {
	for _, key := range slices.Sorted(maps.Keys(t.Stuck)) {
		// A machine that few cases reach may have skipped by chance.
		names := strings.Split(key, "\n")
		if 4*t.Stuck[key] >= t.Passed && !slices.ContainsFunc(names, func(name string) bool { return t.Actions[name].Steps > 0 }) {
			errors = append(errors, fmt.Sprintf("fuzz.Machine: its actions (%s) always skip, so it ran no step in %s; let one of them run from the initial state",
				strings.Join(names, ", "), report.Count(t.Passed, "case")))
		}
	}
	for _, c := range s.covers {
		if count := t.FreshLabels[c.Label]; c.isMissed(count, t.Fresh) {
			errors = append(errors, fmt.Sprintf("%s: Cover wants %v%% of the cases to have the label %q, but %d of %d fresh ones have it (%.2g%%); "+
				"change the generator, or check the label's spelling", s.subject(), c.Percent, c.Label, count, t.Fresh, 100*float64(count)/float64(t.Fresh)))
		}
	}
	for i, text := range errors {
		errors[i] = report.Seeded(text, s.Root, s.Test)
	}
	return errors
}

// Undecided returns the covers that too few fresh cases have passed to meet or to miss.
func (t *Tally) Undecided(s *Session) []Cover {
	return slices.DeleteFunc(slices.Clone(s.covers), t.decides)
}

func (t *Tally) decides(c Cover) bool {
	count := t.FreshLabels[c.Label]
	return c.isMet(count, t.Fresh) || c.isMissed(count, t.Fresh)
}

// Cover demands that a share of the cases have a label.
type Cover struct {
	Label   string
	Percent float64
}

// A share is missed once it is missSigmas standard deviations too low, which a sound
// test meets less than once in a million runs, however often it is looked at. It is
// met once it is surely above nine tenths of the demand. Without that tolerance a
// share of exactly the demand would never be decided.
const (
	missSigmas = 6
	metSigmas  = 3
	tolerance  = 0.9
)

func (c Cover) isMissed(count, cases int) bool {
	// The normal approximation is poor for the last few percent below 100, where this
	// bound on the chance of so few (Chernoff's) still holds.
	share, want := float64(count)/float64(cases), c.Percent/100
	return share < want && float64(cases)*divergence(share, want) > missSigmas*missSigmas/2
}

func (c Cover) isMet(count, cases int) bool {
	share, least := float64(count)/float64(cases), tolerance*c.Percent/100
	return share > least && float64(cases)*divergence(share, least) > metSigmas*metSigmas/2.0
}

// divergence is the relative entropy of a coin that shows heads with the chance p,
// against one that does with q. The chance that n throws of the latter look like the
// former is at most exp(-n × divergence).
func divergence(p, q float64) float64 {
	term := func(p, q float64) float64 {
		if p == 0 {
			return 0
		}
		return p * math.Log(p/q)
	}
	return term(p, q) + term(1-p, 1-q)
}

// needsMoreCases reports whether some cover is neither met nor missed yet, and none is missed.
func (t *Tally) needsMoreCases(covers []Cover) (more bool) {
	for _, c := range covers {
		count := t.FreshLabels[c.Label]
		if c.isMissed(count, t.Fresh) {
			return false
		}
		more = more || !c.isMet(count, t.Fresh)
	}
	return more
}
