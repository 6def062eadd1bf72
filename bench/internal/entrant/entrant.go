// Package entrant runs a failing property under Compono or rapid without failing
// the test that measures it.
package entrant

import (
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// A Catcher keeps the failure of a property, and its report, from the real test.
type Catcher struct {
	testing.TB
	Report strings.Builder
}

// Catch returns a catcher under which no case is saved.
func Catch(t testing.TB) *Catcher {
	t.Setenv("COMPONO_SAVE", "0")
	return &Catcher{TB: t}
}

// Errorf adds to the report.
func (c *Catcher) Errorf(format string, args ...any) { fmt.Fprintf(&c.Report, format+"\n", args...) }

// Output returns a writer that adds to the report.
func (c *Catcher) Output() io.Writer { return &c.Report }

// Logf drops its message.
func (c *Catcher) Logf(string, ...any) {}

// Fail does nothing.
func (c *Catcher) Fail() {}

// FailNow does nothing.
func (c *Catcher) FailNow() {}

// Rapid checks a property with rapid, on so many cases.
func (c *Catcher) Rapid(seed, cases int, property func(*rapid.T)) {
	// Its cases have consecutive seeds, so those of two runs must lie far apart.
	for name, value := range map[string]string{"seed": strconv.Itoa(seed << 32), "checks": strconv.Itoa(cases), "nofailfile": "true"} {
		if err := flag.Set("rapid."+name, value); err != nil {
			c.Fatal(err)
		}
	}
	rapid.Check(c, property)
}
