package realbugs

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bits-and-blooms/bitset"
	"github.com/buger/jsonparser"
	"github.com/cockroachdb/apd/v3"
	"github.com/dustin/go-humanize"
	"github.com/shopspring/decimal"
	"github.com/sosodev/duration"
)

// bigIntAgrees compares apd's arithmetic with that of math/big.
func bigIntAgrees(p pair[int64]) error {
	for _, op := range []struct {
		sign string
		got  func(z, x, y *apd.BigInt) *apd.BigInt
		want func(z, x, y *big.Int) *big.Int
	}{
		{"+", (*apd.BigInt).Add, (*big.Int).Add},
		{"-", (*apd.BigInt).Sub, (*big.Int).Sub},
		{"*", (*apd.BigInt).Mul, (*big.Int).Mul},
	} {
		got, want := op.got(new(apd.BigInt), apd.NewBigInt(p.A), apd.NewBigInt(p.B)), op.want(new(big.Int), big.NewInt(p.A), big.NewInt(p.B))
		if got.String() != want.String() || got.Sign() != want.Sign() {
			return fmt.Errorf("%d %s %d is %v, with the sign %d", p.A, op.sign, p.B, got, got.Sign())
		}
	}
	return nil
}

// bytesAreClose wants a size to be off by at most half of its last digit.
func bytesAreClose(n uint64) error {
	text := humanize.Bytes(n)
	digits, unit, _ := strings.Cut(text, " ")
	shown, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return err
	}
	exact, half := float64(n), 0.5
	for range slices.Index([]string{"B", "kB", "MB", "GB", "TB", "PB", "EB"}, unit) {
		exact /= 1000
	}
	if strings.Contains(digits, ".") {
		half = 0.05
	}
	if max(shown-exact, exact-shown) > half+1e-9 {
		return fmt.Errorf("%d is shown as %s", n, text)
	}
	return nil
}

func countsDigits(n int64) error {
	if got := decimal.NewFromInt(n).NumDigits(); got != len(strings.TrimPrefix(strconv.FormatInt(n, 10), "-")) {
		return fmt.Errorf("%d has %d digits", n, got)
	}
	return nil
}

// parsesIntegers compares jsonparser with strconv on an integer as JSON spells it.
func parsesIntegers(text string) error {
	got, err := jsonparser.ParseInt([]byte(text))
	want, wantErr := strconv.ParseInt(text, 10, 64)
	if (err == nil) != (wantErr == nil) || err == nil && got != want {
		return fmt.Errorf("%s is read as %d; refused: %t", text, got, err != nil)
	}
	return nil
}

func durationIsReadBack(d time.Duration) error {
	text := duration.Format(d)
	parsed, err := duration.Parse(text)
	if err != nil {
		return fmt.Errorf("%d is written as %s: %w", d, text, err)
	}
	if got := parsed.ToTimeDuration(); got != d {
		return fmt.Errorf("%d is written as %s, and read as %d", d, text, got)
	}
	return nil
}

// A shift moves the members of a set. Sixteen bits keep the set small in memory.
type shift struct {
	Members []uint16
	By      uint16
}

func shiftsLeft(s shift) error  { return s.check((*bitset.BitSet).ShiftLeft, int(s.By)) }
func shiftsRight(s shift) error { return s.check((*bitset.BitSet).ShiftRight, -int(s.By)) }

func (s shift) check(move func(*bitset.BitSet, uint), offset int) error {
	var set bitset.BitSet
	var got, want []int
	for _, m := range s.Members {
		set.Set(uint(m))
		if int(m)+offset >= 0 {
			want = append(want, int(m)+offset)
		}
	}
	move(&set, uint(s.By))
	for m, ok := set.NextSet(0); ok; m, ok = set.NextSet(m + 1) {
		got = append(got, int(m))
	}
	if slices.Sort(want); !slices.Equal(got, slices.Compact(want)) {
		return fmt.Errorf("%v moved by %d is %v", s.Members, offset, got)
	}
	return nil
}
