package runner

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/host/watch"
	"github.com/compono-go/compono/internal/output/report"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/seed"
)

// Inquiry is a failing case and what may be done about it. Only Case is required.
type Inquiry struct {
	Case Case
	// First is how the case failed. If it is left zero, the next run of it tells.
	First trial.Outcome
	// AsItStands forbids running the body, so the case is not shrunk or explained.
	AsItStands bool
	// Notes go under the report's headline.
	Notes []string

	// Outer is the real test. Test is what the Replay line runs; without a name the
	// line is only the recipe.
	Outer   testing.TB
	Test    report.Test
	RunSeed seed.Seed
	// Deadline is when the last run must have ended.
	Deadline time.Time
	// Keep saves a recipe in place of the one before it, and returns the file's path.
	// It is called before the body runs again, and once more after shrinking.
	Keep func(recipe string) (path string, err error)
	// Elsewhere, if not nil, runs a case in place of this process, with a time limit
	// of its own. An error ends the shrinking, and is given as the reason.
	Elsewhere func(*recipe.Recipe) (trial.Outcome, error)

	fakeClock bool
	note      *watch.Note
}

// Finding is the report of a failing case, and what the body said about it.
type Finding struct {
	report.Failure
	Messages []trial.Message
}

// Finding returns the report of the case as it is, and saves the recipe unless that
// is empty. It serves a property that shrinks by other means.
func (q Inquiry) Finding(d report.Description, recipe string) Finding {
	f := Finding{
		Failure: report.Failure{
			Description: d, Test: q.Test, Origin: q.Case.Origin, Case: q.Case.Number, Seed: q.Case.Seed,
			RunSeed: q.RunSeed, Saved: q.Case.File, Notes: q.Notes,
		},
		Messages: q.First.Messages,
	}
	q.keep(&f, recipe)
	return f
}

func (q Inquiry) keep(f *Finding, recipe string) {
	f.Recipe = recipe
	if q.Keep == nil || recipe == "" {
		return
	}
	path, err := q.Keep(recipe)
	switch {
	case err == nil:
		f.Saved, f.NotSaved = path, ""
	case f.Saved != "":
		f.NotSaved = fmt.Sprintf("the shrunk case, so the file holds the original: %v", err)
	default:
		f.NotSaved = err.Error()
	}
}

// Report prints the body's messages and then the report, and fails t.
func (f Finding) Report(t testing.TB) {
	t.Helper()
	for _, message := range f.Messages {
		text := report.Escape(message.String())
		if hasOutput(t) {
			// Unlike Log, Output adds no file and line to those of the message.
			fmt.Fprintln(t.Output(), text)
		} else {
			t.Logf("%s", text)
		}
	}
	t.Errorf("%s", f.Failure.String())
}

// hasOutput reports whether t's Output goes where its Log does. A user's own TB
// may record only the one.
func hasOutput(t testing.TB) bool {
	switch t.(type) {
	case *testing.T, *testing.F, *testing.B, *trial.T:
		return true
	}
	return false
}

// String returns what Report prints, for a caller that has no test.
func (f Finding) String() string {
	var text strings.Builder
	for _, message := range f.Messages {
		text.WriteString(report.Escape(message.String()) + "\n")
	}
	return text.String() + f.Failure.String()
}
