package seed_test

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/seed"
)

const root = seed.Seed(8492173)

func TestForkVectors(t *testing.T) {
	require.Equal(t, seed.Seed(11825658710948339711), root.Fork(seed.Param(0, "cents")))
	require.Equal(t, seed.Seed(10911741164915062172), root.Fork(seed.Field(0, "Country")))
	require.Equal(t, seed.Seed(5589384099631485612), root.Fork(seed.Field(1, "Items")).Fork(seed.Elem(2)))
	require.Equal(t, seed.Seed(14218888475572370003), root.ForkKey("CreateMany").ForkKey("0"))
}

func segments(index int) []seed.Segment {
	return []seed.Segment{seed.Param(index, "p"), seed.Field(index, "F"), seed.Elem(index), seed.MapKey(index), seed.MapValue(index)}
}

// The fork takes shortcuts for small indexes, so check it against the plain hash.
func TestForkIsFNV1a(t *testing.T) {
	for _, index := range []int{0, 1, 255, 256, 65535, 65536, 1 << 24, math.MaxInt32} {
		for tag, segment := range segments(index) {
			h := fnv.New64a()
			h.Write(binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint64(nil, uint64(root)), byte(tag)), uint32(index)))
			require.Equal(t, seed.Seed(h.Sum64()), root.Fork(segment), "tag %d, index %d", tag, index)
		}
	}
}

func TestKindsOfSegmentAreDistinct(t *testing.T) {
	forks, values := map[seed.Seed]bool{}, map[uint64]bool{}
	for _, segment := range segments(0) {
		r := root.Fork(segment).Rand()
		forks[root.Fork(segment)], values[r.Uint64()] = true, true
	}
	require.Len(t, forks, 5)
	require.Len(t, values, 5)
}

func TestNamesStayOutOfTheHash(t *testing.T) {
	require.Equal(t, root.Fork(seed.Field(3, "Old")), root.Fork(seed.Field(3, "New")))
	require.Equal(t, root.Fork(seed.Param(3, "old")), root.Fork(seed.Param(3, "new")))
}

// These are the first outputs of xoshiro256** when SplitMix64 seeds it from 0.
func TestRandSequence(t *testing.T) {
	want := []uint64{0x99ec5f36cb75f2b4, 0xbf6e1f784956452a, 0x1a5f849d4933e6e0}
	for _, r := range []seed.Rand{seed.Seed(0).Rand(), {}} {
		var source rand.Source = &r
		require.Equal(t, want, []uint64{source.Uint64(), source.Uint64(), source.Uint64()})
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]seed.Seed{
		"0": 0, "8492173": root, "8492173\r\n": root, "18446744073709551615": math.MaxUint64, "-1": math.MaxUint64, "-9223372036854775808": 1 << 63,
	} {
		got, err := seed.Parse(text)
		require.NoError(t, err)
		require.Equal(t, want, got, text)
	}
	for _, text := range []string{"", "abc", "0x10", "1_000", "1.5", "18446744073709551616", "-9223372036854775809", "1 2"} {
		_, err := seed.Parse(text)
		require.ErrorContains(t, err, "is not a seed", text)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("-42")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := seed.Parse(text); err == nil {
			again, err := seed.Parse(s.String())
			require.NoError(t, err)
			require.Equal(t, s, again)
		}
	})
}

func TestNewIsFresh(t *testing.T) {
	first, second := seed.New(), seed.New()
	require.NotEqual(t, first, second)
}

func ExampleSeed_Fork() {
	items := seed.Seed(8492173).Fork(seed.Field(1, "Items"))
	fmt.Println(items.Fork(seed.Elem(2)))
	// Output: 5589384099631485612
}

func ExampleSeed_Rand() {
	source := seed.Seed(8492173).ForkKey("dice").Rand()
	roll := 1 + rand.New(&source).IntN(6)
	fmt.Println(roll >= 1 && roll <= 6)
	// Output: true
}

func ExamplePath() {
	fmt.Println(seed.Path{seed.Field(1, "Items"), seed.Elem(2), seed.Field(0, "Qty")})
	fmt.Println(seed.Path{seed.Field(2, "Tags"), seed.MapKey(0)})
	fmt.Println(seed.Path{seed.Field(2, "Tags"), seed.MapValue(0)})
	fmt.Println(seed.Path{seed.Field(3, "Price"), seed.Param(0, "cents")})
	// Output:
	// Items[2].Qty
	// Tags.Key[0]
	// Tags.Value[0]
	// Price(cents)
}
