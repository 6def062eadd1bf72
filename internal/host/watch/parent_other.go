//go:build !linux

package watch

import (
	"os"
	"slices"
)

// wasStartedByATest guesses, since package os cannot say what a parent runs. The go
// tool always passes -test.paniconexit0, and a person has a terminal. A test that
// starts the binary again has neither.
func wasStartedByATest() bool {
	info, err := os.Stderr.Stat()
	isTerminal := err == nil && info.Mode()&os.ModeCharDevice != 0
	return !isTerminal && !slices.Contains(os.Args, "-test.paniconexit0")
}
