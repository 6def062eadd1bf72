package choice

import (
	"encoding/binary"
	"math"

	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/seed"
)

// The sizes of a fixture.
const (
	// TameLength is the number of elements in a collection.
	TameLength = 3
	// TameText is the length of a string.
	TameText = 8
	// TameMax is the largest number. A product of two fits an int32.
	TameMax = 10_000
)

// Steps are the evenly spaced numbers that a fixture takes from a domain. Working
// them out once leaves a single draw for each value.
type Steps struct {
	first, last uint64
	// cents marks floats, which have two decimals as a price has.
	cents bool
}

// Steps returns the fixture values of a bool or a number. It reports false for
// floats whose bounds are too close or too large for two decimals.
func (d *Domain) Steps() (Steps, bool) {
	switch d.Kind {
	case Bool:
		return Steps{last: 1}, true
	case Float:
		lo, hi := d.FloatBounds()
		origin := d.simplestFloat()
		lo, hi = math.Ceil(max(lo, origin-TameMax)), math.Floor(min(hi, origin+TameMax))
		if lo >= hi || math.Abs(origin) > 1e6 {
			return Steps{}, false
		}
		return Steps{uint64(int64(lo) * 100), uint64(int64(hi) * 100), true}, true
	}
	switch s := d.span(); {
	case s.hi-s.lo <= 1<<20:
		return Steps{first: d.Min, last: d.Max}, true
	case s.hi-s.origin >= TameMax:
		return Steps{first: (s.origin + 1) ^ s.bias, last: (s.origin + TameMax) ^ s.bias}, true
	default:
		return Steps{first: (s.origin - TameMax) ^ s.bias, last: (s.origin - 1) ^ s.bias}, true
	}
}

// Sample returns the Bits of the value at a seed. A float32 has yet to be rounded.
func (s *Steps) Sample(at seed.Seed) uint64 {
	r := mix.Split(at)
	n := s.first + uint64(r.Below(int(s.last-s.first+1)))
	if s.cents {
		return math.Float64bits(float64(int64(n)) / 100)
	}
	return n
}

func (d *Domain) tameBits(at seed.Seed) uint64 {
	steps, ok := d.Steps()
	switch r := mix.Split(at); {
	case !ok:
		return math.Float64bits(d.uniformFloat(&r))
	case d.Kind == Float:
		return math.Float64bits(d.round(math.Float64frombits(steps.Sample(at))))
	default:
		return steps.Sample(at)
	}
}

// TameSize returns the length of a fixture's Text or Bytes.
func (d *Domain) TameSize() int {
	size := TameText
	if d.Kind == Bytes {
		size = TameLength
	}
	return min(max(size, int(d.Min)), int(d.Max))
}

func appendTame(buf []byte, r *mix.Split, size int) []byte {
	end := len(buf) + size
	for len(buf) < end {
		buf = binary.LittleEndian.AppendUint64(buf, TameWord(r.Next()))
	}
	return buf[:end]
}

// tameBytes maps a random byte to a letter or a digit.
var tameBytes = func() (table [256]byte) {
	for i := range table {
		table[i] = alnum[i%len(alnum)]
	}
	return table
}()

// TameWord turns 64 random bits into eight letters or digits, little-endian.
func TameWord(x uint64) uint64 {
	t := &tameBytes
	return uint64(t[byte(x)]) | uint64(t[byte(x>>8)])<<8 | uint64(t[byte(x>>16)])<<16 | uint64(t[byte(x>>24)])<<24 |
		uint64(t[byte(x>>32)])<<32 | uint64(t[byte(x>>40)])<<40 | uint64(t[byte(x>>48)])<<48 | uint64(t[x>>56])<<56
}
