package seed

import (
	"math/bits"

	"github.com/compono-go/compono/internal/data/mix"
)

// Rand is a xoshiro256** generator. *Rand is a [math/rand/v2.Source]. Get one
// from [Seed.Rand]; it is not safe for concurrent use.
type Rand struct{ state [4]uint64 }

// Rand returns a generator whose sequence depends on s alone. Sibling forks
// differ in few bits, so SplitMix64 spreads s over the state first.
func (s Seed) Rand() Rand {
	split := mix.Split(s)
	return Rand{[4]uint64{split.Next(), split.Next(), split.Next(), split.Next()}}
}

// Uint64 returns the next 64 bits.
func (r *Rand) Uint64() uint64 {
	if r.state == [4]uint64{} {
		// xoshiro never leaves the all-zero state, so a zero Rand acts as seed 0.
		*r = Seed(0).Rand()
	}
	s := &r.state
	result := bits.RotateLeft64(s[1]*5, 7) * 9
	shifted := s[1] << 17
	s[2] ^= s[0]
	s[3] ^= s[1]
	s[1] ^= s[2]
	s[0] ^= s[3]
	s[2] ^= shifted
	s[3] = bits.RotateLeft64(s[3], 45)
	return result
}
