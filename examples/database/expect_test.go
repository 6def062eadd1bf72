package database

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

// expectFailure runs a test that has to fail, and logs and returns its report.
// Your own tests pass their t straight to fuzz.Property.
func expectFailure(t *testing.T, test func(testing.TB)) string {
	t.Setenv("COMPONO_SAVE", "0")
	caught := &catcher{TB: t}
	test(caught)
	t.Log(&caught.report)
	return caught.report.String()
}

// catcher keeps a failure from the real test.
type catcher struct {
	testing.TB
	report strings.Builder
}

func (c *catcher) Errorf(format string, args ...any) { fmt.Fprintf(&c.report, format+"\n", args...) }
func (c *catcher) Logf(format string, args ...any)   { c.Errorf(format, args...) }
func (c *catcher) Output() io.Writer                 { return &c.report }
