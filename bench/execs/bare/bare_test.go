// Package bare is the baseline: a target in a binary without Compono.
package bare

import "testing"

func FuzzBytes(f *testing.F) {
	f.Add([]byte{})
	f.Fuzz(func(*testing.T, []byte) {})
}
