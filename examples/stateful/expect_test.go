package stateful

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// The shortest way to the bug: the deleted key keeps its room, so "a" is evicted.
const shortest = `Value: []Op{Put{Key: "a"}, Put{Key: "b"}, Delete{Key: "b"}, Put{Key: "c"}, Get{Key: "a"}}`

// expectTheBug runs a test that has to fail, and logs its report, which has to
// list the given step. Your own tests pass their t straight to fuzz.Check.
func expectTheBug(t *testing.T, step string, test func(testing.TB)) {
	t.Setenv("COMPONO_SAVE", "0")
	caught := &catcher{TB: t}
	test(caught)
	report := caught.report.String()
	t.Log(report)
	require.Contains(t, report, shortest)
	require.Contains(t, report, step)
}

// catcher keeps a failure from the real test.
type catcher struct {
	testing.TB
	report strings.Builder
}

func (c *catcher) Errorf(format string, args ...any) { fmt.Fprintf(&c.report, format+"\n", args...) }
func (c *catcher) Output() io.Writer                 { return &c.report }
