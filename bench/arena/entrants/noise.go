//go:build arena

// Package entrants holds one package of fuzz tests for each entrant, so that none
// links the code of another. They are meant to fail, hence the build tag.
package entrants

import (
	"math/rand/v2"
	"testing"
)

// AddNoise gives a peer starting inputs that are long enough to make a whole
// value. From the empty input it would spend its time on running out of bytes.
func AddNoise(f *testing.F) {
	source := rand.NewChaCha8([32]byte{})
	for _, size := range []int{256, 2048} {
		data := make([]byte, size)
		_, _ = source.Read(data) // never fails
		f.Add(data)
	}
}
