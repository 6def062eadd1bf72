package stateful

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// expectReport runs a test that has to fail, and logs its report, which has to
// hold the given lines. Your own tests pass their t straight to fuzz.Property.
func expectReport(t *testing.T, test func(testing.TB), lines ...string) {
	t.Setenv("COMPONO_SAVE", "0")
	caught := &catcher{TB: t}
	test(caught)
	report := caught.report.String()
	t.Log(report)
	for _, line := range lines {
		require.Contains(t, report, line)
	}
}

// catcher keeps a failure from the real test.
type catcher struct {
	testing.TB
	report strings.Builder
}

func (c *catcher) Errorf(format string, args ...any) { fmt.Fprintf(&c.report, format+"\n", args...) }
func (c *catcher) Output() io.Writer                 { return &c.report }
