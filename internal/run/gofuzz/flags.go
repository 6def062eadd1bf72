package gofuzz

import (
	"flag"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"
)

// testFlag returns the text of one of the testing package's flags.
func testFlag(name string) string { return flag.Lookup("test." + name).Value.String() }

func isWorker() bool { return testFlag("fuzzworker") == "true" }

// isCoordinator reports whether the calling target is being fuzzed. The flag alone
// does not tell, since the package's other targets run as plain tests first.
func isCoordinator() bool {
	return testFlag("fuzz") != "" && strings.Contains(string(debug.Stack()), "\ncreated by testing.runFuzzing")
}

// hangLimit returns how long one case may run under -fuzz. Go itself kills a
// worker after ten seconds.
func hangLimit() time.Duration {
	limit := 10 * time.Second
	if timeout, _ := time.ParseDuration(testFlag("timeout")); timeout > 0 {
		return min(limit, timeout)
	}
	return limit
}

// stopMinimizer turns Go's minimizer off until f ends, unless the user has set it.
// It knows nothing of values, and stalls the run on each input that adds coverage.
func stopMinimizer(f *testing.F) {
	minimize, isSet := flag.Lookup("test.fuzzminimizetime"), false
	flag.Visit(func(set *flag.Flag) { isSet = isSet || set == minimize })
	if !isSet {
		setDuration(f, minimize, 0)
	}
}

// shortenFuzzing takes the burst out of -fuzztime, if that is a duration.
func shortenFuzzing(f *testing.F, burst time.Duration) {
	if total, _ := time.ParseDuration(testFlag("fuzztime")); total > burst {
		setDuration(f, flag.Lookup("test.fuzztime"), total-burst)
	}
}

// setDuration changes a flag that holds a duration, until f ends.
func setDuration(f *testing.F, which *flag.Flag, d time.Duration) {
	// Neither call can fail: each flag takes the duration that it gets, and its own text.
	before := which.Value.String()
	_ = which.Value.Set(d.String())
	f.Cleanup(func() { _ = which.Value.Set(before) })
}

// childArgs returns the flags that run only the given entries of f in a new
// process. It keeps the user's own flags, and those that change what a body does.
func childArgs(f *testing.F, entries string) []string {
	// A target's name is an identifier, so it needs no quoting.
	args := []string{"-test.run=^" + f.Name() + "$/^(" + entries + ")$"}
	return append(args, withoutTestFlags(os.Args[1:])...)
}

func withoutTestFlags(args []string) []string {
	var kept []string
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		known := flag.Lookup(name)
		if known == nil || !strings.HasPrefix(args[i], "-test.") && !strings.HasPrefix(args[i], "--test.") ||
			slices.Contains([]string{"test.short", "test.fullpath", "test.paniconexit0"}, name) {
			kept = append(kept, args[i])
		} else if _, isBool := known.Value.(interface{ IsBoolFlag() bool }); !hasValue && !isBool {
			i++
		}
	}
	return kept
}
