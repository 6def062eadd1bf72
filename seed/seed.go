// Package seed gives every position in a value a random identity of its own.
//
// A [Seed] forks once for each [Segment] between the root of a value and one of
// its parts. Only the kinds and ordinals of the segments enter the hash, so a
// part keeps its value when it is renamed or when its siblings change.
//
// Forks and [Rand] sequences are the same on every system and in every release.
// They are not fit for cryptography.
package seed

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/compono-go/compono/internal/data/mix"
)

// Seed is the random identity of a value or of one position in it.
type Seed uint64

// New returns an unpredictable seed.
func New() Seed { return Seed(rand.Uint64()) }

// Parse reads a seed in decimal. It also takes the negative seeds that gopter
// prints, as their two's complement. Surrounding whitespace is ignored.
func Parse(text string) (Seed, error) {
	digits := strings.TrimSpace(text)
	if n, err := strconv.ParseUint(digits, 10, 64); err == nil {
		return Seed(n), nil
	}
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return Seed(n), nil
	}
	return 0, fmt.Errorf("%.40q is not a seed: want a decimal number of at most 64 bits, such as 8492173", text)
}

// String returns s in decimal.
func (s Seed) String() string { return strconv.FormatUint(uint64(s), 10) }

// Fork returns the seed of the child at seg: 64-bit FNV-1a over the 8 bytes of
// s, a tag byte for the segment's kind and the 4 bytes of its index, big-endian.
func (s Seed) Fork(seg Segment) Seed {
	return Seed(mix.Children(uint64(s), seg.tag).At(seg.index))
}

// ForkKey returns a seed that depends on s and key, and that differs from every
// [Seed.Fork]: the same hash with the tag 5 and the bytes of key.
func (s Seed) ForkKey(key string) Seed {
	return Seed(mix.Children(uint64(s), mix.Key).Named(key))
}
