// Package mix holds the arithmetic of the determinism contract: the FNV-1a fork
// and SplitMix64. It is apart from package seed so that the builder can hash
// the prefix that siblings share only once.
package mix

import (
	"math"
	"math/bits"
)

// Tag is the byte that sets the kinds of fork apart.
type Tag uint8

// The tags are part of the contract and never change.
const (
	Param Tag = iota
	Field
	Elem
	MapKey
	MapValue
	Key
)

const (
	fnvOffset = 14695981039346656037
	fnvPrime  = 1099511628211
	// Hashing a zero byte only multiplies, so three of them fold into one step.
	fnvPrimeCubed = fnvPrime * fnvPrime * fnvPrime % (1 << 64)
)

// Siblings is the hash state after a parent and a tag.
type Siblings uint64

// Children starts the forks of parent that have the given tag.
func Children(parent uint64, tag Tag) Siblings {
	h := uint64(fnvOffset)
	h = (h ^ parent>>56) * fnvPrime
	h = (h ^ parent>>48&0xff) * fnvPrime
	h = (h ^ parent>>40&0xff) * fnvPrime
	h = (h ^ parent>>32&0xff) * fnvPrime
	h = (h ^ parent>>24&0xff) * fnvPrime
	h = (h ^ parent>>16&0xff) * fnvPrime
	h = (h ^ parent>>8&0xff) * fnvPrime
	h = (h ^ parent&0xff) * fnvPrime
	return Siblings((h ^ uint64(tag)) * fnvPrime)
}

// At finishes the fork with an index.
func (s Siblings) At(index int) uint64 {
	h, i := uint64(s), uint64(uint32(index))
	if i < 256 {
		h *= fnvPrimeCubed
	} else {
		h = (((h^i>>24)*fnvPrime^i>>16&0xff)*fnvPrime ^ i>>8&0xff) * fnvPrime
	}
	return (h ^ i&0xff) * fnvPrime
}

// Named finishes the fork with the bytes of a key.
func (s Siblings) Named(key string) uint64 {
	h := uint64(s)
	for i := range len(key) {
		h = (h ^ uint64(key[i])) * fnvPrime
	}
	return h
}

// Split is the state of a SplitMix64 generator. It needs no set-up, which suits
// a leaf that draws once or twice.
type Split uint64

// Next returns the next 64 bits.
func (s *Split) Next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// UpTo returns a number from 0 to limit, inclusive. It scales instead of
// rejecting, which is even enough for test data and always takes one draw.
func (s *Split) UpTo(limit uint64) uint64 {
	if limit == math.MaxUint64 {
		return s.Next()
	}
	n, _ := bits.Mul64(s.Next(), limit+1)
	return n
}

// Below returns a number from 0 to n-1.
func (s *Split) Below(n int) int {
	i, _ := bits.Mul64(s.Next(), uint64(n))
	return int(i)
}

// Fraction returns a number that is at least 0 and less than 1.
func (s *Split) Fraction() float64 { return float64(s.Next()>>11) / (1 << 53) }
