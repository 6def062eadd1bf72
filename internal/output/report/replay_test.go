package report

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// The subtests of TestAwkwardNames are what TestReplaySelectsOneTest selects from.
func TestAwkwardNames(t *testing.T) {
	for _, name := range []string{
		"a", "a", "ab", "a b", "a.", "", "it's", `"q"`, "x/y", "/", "x//z/", "(", "[/", "a|b", `\`, "^$", "a{2}", "a*+?",
		"$(echo x)", "'; echo x; '", "`echo x`", "é世界", "\x1b[31m\n", "\xff", "\u202e", "!!", "%s",
	} {
		t.Run(name, func(t *testing.T) {
			line := Test{Name: t.Name(), Package: "example.com/shop"}.Replay("v1:1{*,A[0]=$x}")
			require.Equal(t, line, Escape(line), "the report would change the line")
			t.Logf("Replay: %s", line)
		})
	}
}

func TestReplaySelectsOneTest(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no POSIX shell")
	}
	self, err := filepath.Abs(os.Args[0])
	require.NoError(t, err)
	// The function stands for the go command, which would link the test again for each line.
	const fakeGo = `go() { [ "$# $1 $2 $4 $COMPONO_SEED" = '4 test -run example.com/shop v1:1{*,A[0]=$x}' ] && "$SELF" -test.v -test.run "$3"; }; `
	replayLines := func(script string) (lines []string) {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", fakeGo+script)
		cmd.Env = append(os.Environ(), "SELF="+self, "GORACE=atexit_sleep_ms=0")
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s\n%s", script, out)
		for line := range strings.Lines(string(out)) {
			if _, command, ok := strings.Cut(line, "Replay: "); ok {
				lines = append(lines, command)
			}
		}
		return lines
	}
	all := replayLines(`"$SELF" -test.v -test.run TestAwkwardNames`)
	require.Greater(t, len(all), 20)
	for _, line := range all {
		require.Equal(t, []string{line}, replayLines(line))
	}
}

func TestReplayOfABenchmark(t *testing.T) {
	require.Equal(t, `COMPONO_SEED=1 go test -run '^$' -benchtime 1x -bench '^BenchmarkShip$' .`, Test{Name: "BenchmarkShip", Package: "."}.Replay("1"))
}
