package trial

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
)

// Status says how a run ended.
type Status uint8

// The ways that a run can end.
const (
	Passed  Status = iota
	Skipped        // the body discarded the case
	Failed         // the body failed, panicked or called runtime.Goexit
	Hung           // the body was still running at its time limit, and was left behind
)

// Outcome is the result of one run. It is plain data, so it can cross between processes.
type Outcome struct {
	Status Status
	// Place is the file and line of the first failure. Two failures are the same
	// if their places are: a message would differ with the value that it shows.
	Place string
	// Cause is the text of the first failure.
	Cause string
	// Messages are all that the body logged. A passing run keeps none.
	Messages []Message
	// Exited says that the run ended in runtime.Goexit, and not through its TB.
	Exited bool
}

// Bad reports whether the run failed or hung.
func (o Outcome) Bad() bool { return o.Status >= Failed }

// Same reports whether two runs ended in the same way at the same place.
func (o Outcome) Same(other Outcome) bool { return o.Status == other.Status && o.Place == other.Place }

// Message is one call of Log, Error or the like, or a panic.
type Message struct {
	// Place is the file and line of the caller. Text written to Output has none.
	Place string
	Text  string
}

// String lays the message out as the testing package does.
func (m Message) String() string {
	text := strings.TrimSuffix(m.Text, "\n")
	if m.Place == "" {
		return text
	}
	return fmt.Sprintf("%s: %s", ShortPlace(m.Place), strings.ReplaceAll(text, "\n", "\n    "))
}

// ShortPlace drops the folder from a place, unless go test was given -fullpath.
func ShortPlace(place string) string {
	if full := flag.Lookup("test.fullpath"); place == "" || full != nil && full.Value.String() == "true" {
		return place
	}
	return filepath.Base(place)
}
