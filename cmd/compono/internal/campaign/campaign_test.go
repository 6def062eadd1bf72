package campaign

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestShare(t *testing.T) {
	for name, test := range map[string]struct {
		budget  time.Duration
		failing string // this player fails after a second
		want    string
	}{
		"equally":                      {time.Minute, "", "a20s b20s c20s"},
		"a failure leaves time":        {61 * time.Second, "a", "a20s b30s c30s"},
		"a last failure gives a round": {63 * time.Second, "c", "a21s b21s c21s a10s b10s"},
		"long budgets go in rounds":    {18 * time.Minute, "", "a5m0s b5m0s c5m0s a1m0s b1m0s c1m0s"},
		"everyone gets a turn":         {time.Millisecond, "", "a1s b1s c1s"},
	} {
		var turns []string
		share(test.budget, []string{"a", "b", "c"}, func(player string, turn time.Duration) (time.Duration, bool) {
			turns = append(turns, fmt.Sprint(player, turn.Round(time.Second)))
			if player == test.failing {
				return time.Second, false
			}
			return turn, true
		})
		assert.Equal(t, test.want, strings.Join(turns, " "), name)
	}
}

func TestJudge(t *testing.T) {
	const (
		baseline = "fuzz: elapsed: 0s, gathering baseline coverage: 0/9 completed\n"
		fuzzed   = baseline + "fuzz: elapsed: 3s, execs: 70 (23/sec), new interesting: 2 (total: 11)\n"
		failure  = "--- FAIL: FuzzX (3.00s)\n"
	)
	exit := errors.New("exit status 1")
	for name, test := range map[string]struct {
		output    string
		err, stop error
		want      Status
		report    string
	}{
		"passes":                     {fuzzed + "PASS\n", nil, nil, OK, ""},
		"fails":                      {fuzzed + failure + "    x_test.go:9: no\nFAIL\n", exit, nil, Failed, failure + "    x_test.go:9: no"},
		"trips on its own deadline":  {fuzzed + failure + "    context deadline exceeded\nFAIL\n", exit, nil, OK, ""},
		"fails with the same words":  {fuzzed + failure + "    x_test.go:9: context deadline exceeded\n", exit, nil, Failed, "x_test.go:9"},
		"dies":                       {"fatal error: stack overflow", exit, nil, Failed, "stack overflow\nexit status 1"},
		"skips":                      {"PASS\n", nil, nil, Skipped, ""},
		"never mutates":              {baseline + "PASS\n", nil, nil, Broken, "raise -time"},
		"is interrupted":             {fuzzed + "PASS\n", context.Canceled, context.Canceled, OK, ""},
		"is interrupted at once":     {"", exit, context.Canceled, NotRun, ""},
		"fails as it is interrupted": {fuzzed + failure, exit, context.Canceled, Failed, "--- FAIL"},
		"hangs":                      {fuzzed, exit, errOverrun, Failed, "still running"},
	} {
		log := &fuzzLog{onStatus: func(string) {}}
		_, err := io.Copy(log, iotest.OneByteReader(strings.NewReader(test.output)))
		require.NoError(t, err)
		r := Result{Status: NotRun, Execs: log.execs}
		r.setStatus(log, test.err, test.stop)
		r.checkTested(test.stop != nil)
		assert.Equal(t, test.want, r.Status, name)
		assert.Contains(t, r.Report, test.report, name)
		assert.NotContains(t, r.Report, "elapsed", name)
	}
}

func TestProgressRedrawsOnlyOnATerminal(t *testing.T) {
	for live, want := range map[bool]string{
		true:  "\r\x1b[Kfirst\n\r\x1b[K    3s\r\x1b[K    6s\r\x1b[Klast\n",
		false: "first\n    6s\nlast\n",
	} {
		var out strings.Builder
		p := Progress{Out: &out, Live: live}
		p.line("first")
		p.lastLine = time.Now().Add(time.Hour)
		p.status("3s")
		p.lastLine = time.Now().Add(-logInterval)
		p.status("6s")
		p.line("last")
		assert.Equal(t, want, out.String())
	}
}
