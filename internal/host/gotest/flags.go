package gotest

import (
	"flag"
	"go/version"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// sinceGo127 selects behaviour that package testing changed in that release.
var sinceGo127 = version.Compare(runtime.Version(), "go1.27") >= 0

// Flag returns the text of one of go test's flags, or "" outside a test binary.
func Flag(name string) string {
	if f := flag.Lookup("test." + name); f != nil {
		return f.Value.String()
	}
	return ""
}

// SetFlag changes one of go test's flags until t ends. The value must be valid.
func SetFlag(t testing.TB, name, value string) {
	f := flag.Lookup("test." + name)
	before := f.Value.String()
	_ = f.Value.Set(value)
	t.Cleanup(func() { _ = f.Value.Set(before) })
}

// IsSet reports whether the user gave one of go test's flags.
func IsSet(name string) (given bool) {
	flag.Visit(func(f *flag.Flag) { given = given || f.Name == "test."+name })
	return given
}

// IsWorker reports whether this process runs inputs for go test -fuzz.
func IsWorker() bool { return Flag("fuzzworker") == "true" }

// IsFuzzed reports whether f is the target of go test -fuzz. The package's other
// targets run as plain tests first, and one that -fuzz matches never does.
func IsFuzzed(f *testing.F) bool {
	pattern, _, _ := strings.Cut(Flag("fuzz"), "/")
	matches, _ := regexp.MatchString(pattern, f.Name()) // testing has refused a bad pattern
	return pattern != "" && matches
}

// InputLimit returns how long one case may run under -fuzz: as long as Go lets a
// worker run one input, or -timeout if that is less.
func InputLimit() time.Duration {
	limit := 10 * time.Second
	if sinceGo127 {
		limit = time.Minute
	}
	if timeout, _ := time.ParseDuration(Flag("timeout")); timeout > 0 {
		return min(limit, timeout)
	}
	return limit
}

// ChildArgs returns the arguments with which the test binary runs only the tests
// that match pattern. It keeps the user's own flags, and those that change what a
// body does.
func ChildArgs(pattern string) []string {
	return append([]string{"-test.run=" + pattern}, withoutTestFlags(os.Args[1:])...)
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
