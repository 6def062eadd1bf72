package shrink_test

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/compono-go/compono/compose"
)

type two[T any] struct{ A, B T }

func within(lo, hi int) compose.Rule { return compose.Type(compose.Range(lo, hi)) }

func TestIntegers(t *testing.T) {
	ints := compose.Of[int]()
	reaches(t, "threshold", ints, 1_000_001, func(n int) bool { return n > 1_000_000 })
	reaches(t, "negative", ints, -78, func(n int) bool { return n < -77 })
	reaches(t, "nearer side", ints, -6, func(n int) bool { return n < -5 || n > 100 })
	reaches(t, "window", ints, 500, func(n int) bool { return 500 <= n && n < 900 })
	reaches(t, "remainder", ints, 1004, func(n int) bool { return n > 1000 && n%7 == 3 })
	reaches(t, "last digits", compose.Range(0, 1_000_000), 1099, func(n int) bool { return n > 1000 && n%100 == 99 })
	reaches(t, "large modulus", compose.Of[uint32](), 1080, func(n uint32) bool { return n > 1000 && n%97 == 13 })
	reaches(t, "bits", compose.Of[uint32](), 0x10040, func(n uint32) bool { return n&0x10040 == 0x10040 })
	reaches(t, "top bit", compose.Of[uint64](), 1<<63, func(n uint64) bool { return int64(n) < 0 })
	reaches(t, "least", compose.Of[int64](), math.MinInt64, func(n int64) bool { return n < 0 && -n < 0 })
	reaches(t, "range below zero", compose.Range(-900, -10), -101, func(n int) bool { return n < -100 })
	reaches(t, "filtered", ints.Filter(func(n int) bool { return n%10 == 0 }), 1240, func(n int) bool { return n > 1234 })
	reaches(t, "filter excludes the simplest", ints.Filter(func(n int) bool { return n > 500 }), 501, func(int) bool { return true })
	reaches(t, "mapped", compose.Map(compose.Range(0, 999), func(n int) int { return 3 * n }), 102, func(n int) bool { return n > 100 })
	reaches(t, "options", compose.OneOf(9, 7, 5, 3), 5, func(n int) bool { return n < 6 })
	reaches(t, "either", compose.Either(compose.Range(10, 20), compose.Range(0, 5)), 11, func(n int) bool { return n != 10 })
}

func TestRelatedIntegers(t *testing.T) {
	type pair = two[int]
	ints, small := compose.Of[pair](), compose.Of[pair](within(0, 1000))
	reaches(t, "equal", ints, pair{1001, 1001}, func(p pair) bool { return p.A > 1000 && p.A == p.B })
	reaches(t, "next", ints, pair{1001, 1000}, func(p pair) bool { return p.A > 1000 && (p.A-p.B == 1 || p.B-p.A == 1) })
	reaches(t, "ordered", ints, pair{101, 102}, func(p pair) bool { return p.A > 100 && p.B > p.A })
	reaches(t, "distance", small, pair{100, 50}, func(p pair) bool { return p.A >= 100 && (p.A-p.B == 50 || p.B-p.A == 50) })
	reaches(t, "sum", small, pair{500, 1000}, func(p pair) bool { return p.A+p.B >= 1500 })
	reaches(t, "exact sum", small, pair{0, 777}, func(p pair) bool { return p.A+p.B == 777 })
	reaches(t, "product", small, pair{5, 1000}, func(p pair) bool { return p.A*p.B >= 5000 })
	reaches(t, "product overflows", compose.Of[pair](within(1, 1<<62)), pair{2, 1 << 62}, func(p pair) bool { return p.A*p.B < 0 })
	reaches(t, "double", small, pair{10, 20}, func(p pair) bool { return p.A >= 10 && p.B == 2*p.A })
	reaches(t, "opposite", ints, pair{10, -10}, func(p pair) bool { return p.A >= 10 && p.A == -p.B })
	reaches(t, "overflow", compose.Of[two[int32]](), two[int32]{1, math.MaxInt32}, func(p two[int32]) bool { return p.A > 0 && p.B > 0 && p.A+p.B < 0 })
	type mixed struct {
		A uint8
		B int64
	}
	reaches(t, "equal across types", compose.Of[mixed](), mixed{10, 10}, func(m mixed) bool { return m.A >= 10 && int64(m.A) == m.B })
	reaches(t, "three in order", compose.Of[[3]int](), [3]int{0, 1, 2}, func(v [3]int) bool { return v[0] < v[1] && v[1] < v[2] })
	reaches(t, "dependent range", compose.Func(func(s *compose.Source) pair {
		lo := compose.Range(0, 10_000).Draw(s, "lo")
		return pair{lo, compose.Range(lo, lo+100).Draw(s, "hi")}
	}), pair{0, 40}, func(p pair) bool { return p.B-p.A >= 40 })
}

func TestFloats(t *testing.T) {
	floats := compose.Of[float64]()
	reaches(t, "threshold", floats, 101, func(f float64) bool { return f > 100.5 })
	reaches(t, "negative", floats, -3, func(f float64) bool { return f < -2 })
	reaches(t, "fraction", floats, 0.5, func(f float64) bool { return f != math.Trunc(f) && f == f })
	reaches(t, "large fraction", floats, 10.5, func(f float64) bool { return f > 10 && f != math.Trunc(f) })
	reaches(t, "window", compose.Range(0.0, 1.0), 0.31, func(f float64) bool { return 0.3 < f && f < 0.4 })
	reaches(t, "tiny", floats, 1e-11, func(f float64) bool { return 0 < f && f < 1e-10 })
	reaches(t, "huge", floats, 1e100, func(f float64) bool { return f >= 1e100 })
	reaches(t, "NaN", floats, math.NaN(), math.IsNaN)
	reaches(t, "infinite", floats, math.Inf(1), func(f float64) bool { return f-f != 0 })
	reaches(t, "absorbs one", floats, 1<<53, func(f float64) bool { return f+1 == f })
	reaches(t, "float32", compose.Of[float32](), 1<<24, func(f float32) bool { return f+1 == f })
	reaches(t, "range", compose.Range(2.5, 99.5), 51, func(f float64) bool { return f > 50 })
	reaches(t, "sum", compose.Of[two[float64]](compose.Type(compose.Range(0.0, 100.0))), two[float64]{50, 100},
		func(p two[float64]) bool { return p.A+p.B >= 150 })
	reaches(t, "product", compose.Of[two[float64]](compose.Type(compose.Range(0.0, 100.0))), two[float64]{5, 100},
		func(p two[float64]) bool { return p.A*p.B >= 500 })
	reaches(t, "negative zero", floats, math.Copysign(0, -1), math.Signbit)
	reaches(t, "list sum", compose.SliceOf(compose.Range(0.0, 1000.0), 0, 20), []float64{501}, func(fs []float64) bool { return sum(fs) > 500 })
}

func TestTimes(t *testing.T) {
	limit := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	unix := compose.Map(compose.Of[time.Time](), time.Time.Unix)
	reaches(t, "after", unix, limit.Unix(), func(s int64) bool { return s >= limit.Unix() })
	reaches(t, "leap day", unix, time.Date(4, 2, 29, 0, 0, 0, 0, time.UTC).Unix(), func(s int64) bool {
		_, month, day := time.Unix(s, 0).UTC().Date()
		return month == time.February && day == 29
	})
	reaches(t, "duration", compose.Of[time.Duration](), time.Hour, func(d time.Duration) bool { return d >= time.Hour })
}

func TestStrings(t *testing.T) {
	texts, pairs := compose.Of[string](), compose.Of[two[string]]()
	reaches(t, "long", texts, "aaaaaa", func(s string) bool { return len(s) > 5 })
	reaches(t, "many runes", texts, "aaa", func(s string) bool { return len([]rune(s)) >= 3 })
	reaches(t, "holds", texts, "\n", func(s string) bool { return strings.Contains(s, "\n") })
	reaches(t, "upper case", texts, "A", func(s string) bool { return strings.ToLower(s) != s })
	reaches(t, "digit", texts, "0", func(s string) bool { return strings.ContainsFunc(s, unicode.IsDigit) })
	reaches(t, "space", texts, " ", func(s string) bool { return strings.TrimSpace(s) != s })
	reaches(t, "not ASCII", texts, "\u0080", func(s string) bool { return len([]rune(s)) != len(s) })
	reaches(t, "long with a space", texts, "aaaa ", func(s string) bool { return len(s) >= 5 && strings.Contains(s, " ") })
	reaches(t, "distinct", texts, "abc", func(s string) bool { return len(slices.Compact(slices.Sorted(slices.Values([]rune(s))))) >= 3 })
	reaches(t, "equal", pairs, two[string]{"aa", "aa"}, func(p two[string]) bool { return len(p.A) >= 2 && p.A == p.B })
	reaches(t, "prefix", pairs, two[string]{"a", "aa"}, func(p two[string]) bool { return p.A != "" && p.A != p.B && strings.HasPrefix(p.B, p.A) })
	reaches(t, "total length", pairs, two[string]{"", "aaaaaaaa"}, func(p two[string]) bool { return len(p.A+p.B) >= 8 })
	reaches(t, "words", texts, "a a a", func(s string) bool { return len(strings.Fields(s)) >= 3 })
	reaches(t, "its length beside it", compose.Of[item](), item{Name: "aaa", Qty: 3}, func(it item) bool { return it.Qty >= 3 && len(it.Name) == it.Qty })
	reaches(t, "an index beside it", compose.Of[item](), item{Name: " "}, func(it item) bool {
		return 0 <= it.Qty && it.Qty < len(it.Name) && it.Name[it.Qty] == ' '
	})
	reaches(t, "in any place", compose.Of[order](), order{Note: "\n"}, func(o order) bool {
		return strings.Contains(o.Note, "\n") || slices.ContainsFunc(o.Items, func(it item) bool { return strings.Contains(it.Name, "\n") })
	})
	reaches(t, "bytes", compose.Of[[]byte](), []byte{0, 0, 200}, func(b []byte) bool { return len(b) >= 3 && slices.Max(b) >= 200 })
	reaches(t, "byte pair", compose.Of[[]byte](), []byte{255, 0}, func(b []byte) bool { return bytes.Contains(b, []byte{255, 0}) })
}

func TestPatterns(t *testing.T) {
	always := func(string) bool { return true }
	address := compose.Matching(`[a-z]{1,8}@[a-z]{2,8}\.(com|org|net)`)
	reaches(t, "any", compose.Matching(`[A-Z]{2}-[0-9]{3,6}`), "AA-000", always)
	reaches(t, "digit", compose.Matching(`[A-Z]{2}-[0-9]{3,6}`), "AA-007", func(s string) bool { return strings.Contains(s, "7") })
	reaches(t, "alternative", address, "a@aa.org", func(s string) bool { return strings.HasSuffix(s, "org") })
	reaches(t, "other alternative", address, "aaaa@aa.com", func(s string) bool { return strings.Index(s, "@") >= 4 })
	reaches(t, "groups", compose.Matching(`(ab|cde)+`), "abcde", func(s string) bool { return strings.Contains(s, "bc") })
	reaches(t, "path", compose.Matching(`(/[a-z]+){1,6}`), "/a/a/a", func(s string) bool { return strings.Count(s, "/") >= 3 })
	reaches(t, "numeral", compose.Matching(`-?[0-9]{1,9}`), "1235", func(s string) bool {
		n, err := strconv.Atoi(s)
		return err == nil && n > 1234
	})
	const long = "1180591620717411303424"
	reaches(t, "long numeral", compose.Matching(`[0-9]{22}`), long, func(s string) bool { return s >= long })
	reaches(t, "equal but for case", compose.Of[two[string]](compose.Type(compose.Matching(`[a-cA-C]{0,3}`))), two[string]{"a", "A"},
		func(p two[string]) bool { return p.A != p.B && strings.EqualFold(p.A, p.B) })
	reaches(t, "version", compose.Matching(`[0-9]+\.[0-9]+\.[0-9]+(-rc[0-9])?`), "0.0.0-rc0", func(s string) bool { return strings.Contains(s, "-") })
}

func TestBytesThatDescribeOthers(t *testing.T) {
	data := compose.Of[[]byte]()
	reaches(t, "length prefix", data, []byte{2, 0, 0}, func(b []byte) bool { return len(b) > 2 && int(b[0]) == len(b)-1 })
	reaches(t, "whole length", data, []byte{0, 3, 0}, func(b []byte) bool { return len(b) > 2 && int(b[1]) == len(b) })
	reaches(t, "parity", data, []byte{1, 1}, func(b []byte) bool {
		var parity, seen byte
		for _, x := range b {
			parity, seen = parity^x, seen|x
		}
		return parity == 0 && seen != 0
	})
}

func TestPairsThatThePropertyLimits(t *testing.T) {
	reaches(t, "floats", compose.Of[two[float64]](compose.Type(compose.Range(0.0, 1000))), two[float64]{22, 79}, func(p two[float64]) bool {
		return p.A+p.B > 100 && p.A <= 79 && p.B <= 79
	})
	reaches(t, "bytes of a prefix", compose.Of[two[string]](), two[string]{"aaa", "aa"}, func(p two[string]) bool {
		return len(p.B) > 1 && p.A != p.B && strings.HasPrefix(p.A, p.B)
	})
}
