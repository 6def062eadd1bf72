package choice

import (
	"encoding/binary"
	"math"

	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/seed"
)

// The sizes of a fixture.
const (
	// FixtureLength is the number of elements in a collection.
	FixtureLength = 3
	// FixtureText is the length of a string.
	FixtureText = 8
	// FixtureMax is the largest number. A product of two fits an int32.
	FixtureMax = 10_000
)

// A Grid is the evenly spaced numbers that a fixture takes from a domain. Working
// them out once leaves a single draw for each value.
type Grid struct {
	first, last uint64
	// cents marks floats, which have two decimals as a price has.
	cents bool
}

// Grid returns the fixture values of a bool or a number. It reports false for
// floats whose bounds are too close or too large for two decimals.
func (d *Domain) Grid() (Grid, bool) {
	switch d.Kind {
	case Bool:
		return Grid{last: 1}, true
	case Float:
		lo, hi := d.FloatBounds()
		origin := d.simplestFloat()
		lo, hi = math.Ceil(max(lo, origin-FixtureMax)), math.Floor(min(hi, origin+FixtureMax))
		if lo >= hi || math.Abs(origin) > 1e6 {
			return Grid{}, false
		}
		return Grid{uint64(int64(lo) * 100), uint64(int64(hi) * 100), true}, true
	}
	switch s := d.span(); {
	case s.hi-s.lo <= 1<<20:
		return Grid{first: d.Min, last: d.Max}, true
	case s.hi-s.origin >= FixtureMax:
		return Grid{first: (s.origin + 1) ^ s.shift, last: (s.origin + FixtureMax) ^ s.shift}, true
	default:
		return Grid{first: (s.origin - FixtureMax) ^ s.shift, last: (s.origin - 1) ^ s.shift}, true
	}
}

// Sample returns the Bits of the value at a seed. A float32 has yet to be rounded.
func (s *Grid) Sample(at seed.Seed) uint64 {
	r := mix.Split(at)
	n := s.first + uint64(r.Below(int(s.last-s.first+1)))
	if s.cents {
		return math.Float64bits(float64(int64(n)) / 100)
	}
	return n
}

func (d *Domain) fixtureBits(at seed.Seed) uint64 {
	steps, ok := d.Grid()
	switch r := mix.Split(at); {
	case !ok:
		return math.Float64bits(d.uniformFloat(&r))
	case d.Kind == Float:
		return math.Float64bits(d.round(math.Float64frombits(steps.Sample(at))))
	default:
		return steps.Sample(at)
	}
}

// FixtureSize returns the length of a fixture's Text or Bytes.
func (d *Domain) FixtureSize() int {
	size := FixtureText
	if d.Kind == Bytes {
		size = FixtureLength
	}
	return min(max(size, int(d.Min)), int(d.Max))
}

func appendFixture(buf []byte, r *mix.Split, size int) []byte {
	end := len(buf) + size
	for len(buf) < end {
		buf = binary.LittleEndian.AppendUint64(buf, FixtureWord(r.Next()))
	}
	return buf[:end]
}

// fixtureBytes maps a random byte to a letter or a digit.
var fixtureBytes = func() (table [256]byte) {
	for i := range table {
		table[i] = alnum[i%len(alnum)]
	}
	return table
}()

// FixtureWord turns 64 random bits into eight letters or digits, little-endian.
func FixtureWord(x uint64) uint64 {
	t := &fixtureBytes
	return uint64(t[byte(x)]) | uint64(t[byte(x>>8)])<<8 | uint64(t[byte(x>>16)])<<16 | uint64(t[byte(x>>24)])<<24 |
		uint64(t[byte(x>>32)])<<32 | uint64(t[byte(x>>40)])<<40 | uint64(t[byte(x>>48)])<<48 | uint64(t[x>>56])<<56
}
