package gofuzz

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/compono-go/compono/internal/host/subprocess"
	"github.com/compono-go/compono/internal/run/trial"
)

// notesVariable gives workers the folder of their notes.
const notesVariable = "COMPONO_NOTES"

// notes is a folder in which the other processes tell the coordinator what Go's
// engine does not. Each process has at most one note of each kind.
//
// A note that cannot be written or read is left out. The failure itself still
// reaches the coordinator through Go.
type notes string

// The kinds of note.
const (
	failedNote = "failed" // an input, and how it failed
	lateNote   = "late"   // the same, from a goroutine that outlived its run
	slowNote   = "slow"   // an input that was still running
	tallyNote  = "tally"
)

// note is an input and what became of it.
type note struct {
	input   []byte
	outcome trial.Outcome
}

// shareNotes makes the folder for the processes that start before f ends.
func shareNotes(f *testing.F) notes {
	dir := f.TempDir()
	f.Setenv(notesVariable, dir)
	return notes(dir)
}

func sharedNotes() notes { return notes(os.Getenv(notesVariable)) }

func (n notes) path(kind string) string {
	return filepath.Join(string(n), kind+"."+strconv.Itoa(os.Getpid()))
}

func (n notes) put(kind string, fields []string) {
	_ = os.WriteFile(n.path(kind), subprocess.Encode(fields), 0o600)
}

func (n notes) erase(kind string) { _ = os.Remove(n.path(kind)) }

func (n notes) all(kind string) (messages []*fields) {
	files, _ := os.ReadDir(string(n))
	for _, file := range files {
		if strings.HasPrefix(file.Name(), kind+".") {
			line, _ := os.ReadFile(filepath.Join(string(n), file.Name()))
			if message, ok := subprocess.Decode(string(line)); ok {
				messages = append(messages, (*fields)(&message))
			}
		}
	}
	return messages
}

func (n notes) write(kind string, input []byte, outcome trial.Outcome) {
	n.put(kind, appendOutcome([]string{string(input)}, outcome))
}

func (n notes) read(kind string) (found []note) {
	for _, m := range n.all(kind) {
		found = append(found, note{[]byte(m.text()), m.outcome()})
	}
	return found
}

func (n notes) writeTally(t tally) { n.put(tallyNote, numbers(t.passed, t.skipped)) }

func (n notes) addTallies(t *tally) {
	for _, m := range n.all(tallyNote) {
		t.add(m)
	}
}

// tally counts the cases that did not fail.
type tally struct{ passed, skipped int }

func (t *tally) count(o trial.Outcome) {
	switch o.Status {
	case trial.Passed:
		t.passed++
	case trial.Skipped:
		t.skipped++
	}
}

func (t *tally) add(m *fields) {
	t.passed += m.number()
	t.skipped += m.number()
}

// nearlyAllSkipped is more lenient than the rule for fresh cases. A fuzzer keeps
// trying inputs that the body refuses, and that is no fault of the generator's.
func (t tally) nearlyAllSkipped() bool { return t.passed*100 < t.skipped }
