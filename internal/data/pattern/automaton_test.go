package pattern_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/data/pattern"
)

func TestIntersect(t *testing.T) {
	for _, c := range []struct {
		match, avoid []string
		lengths      []int // those up to 8
		simplest     string
	}{
		{lengths: []int{0, 1, 2, 3, 4, 5, 6, 7, 8}},
		{match: []string{`(..)+`, `(...)+`}, lengths: []int{6}, simplest: "aaaaaa"},
		{match: []string{`\pL{1,3}`}, avoid: []string{`.*[a-z].*`}, lengths: []int{1, 2, 3}, simplest: "A"},
		{match: []string{`[a-z]+@[a-z]+`, `.*@corp`}, avoid: []string{`a.*`}, lengths: []int{6, 7, 8}, simplest: "b@corp"},
		{match: []string{`(?i)ok|fine`}, avoid: []string{`ok`}, lengths: []int{2, 4}, simplest: "oK"},
		{match: []string{`[0-9]+`, `.*x`}},
	} {
		a, err := pattern.Intersect(c.match, c.avoid)
		if err != nil {
			t.Fatal(err)
		}
		belongs := func(s string) bool {
			matches := func(p string) bool { return regexp.MustCompile(`^(?:` + p + `)$`).MatchString(s) }
			return !slices.ContainsFunc(c.avoid, matches) && !slices.ContainsFunc(c.match, func(p string) bool { return !matches(p) })
		}
		var lengths []int
		r := mix.Split(1)
		for n := range 9 {
			if _, ok := a.Length(n, n, n); !ok {
				continue
			}
			lengths = append(lengths, n)
			for i := range 20 {
				s := a.Sample(&r, n, i%4 == 0)
				if utf8.RuneCountInString(s) != n || !belongs(s) || !a.Contains(s) || a.Contains(s+"@") != belongs(s+"@") {
					t.Errorf("%q but not %q: the sample %q of %d runes is wrong", c.match, c.avoid, s, n)
				}
			}
		}
		if !slices.Equal(lengths, c.lengths) {
			t.Errorf("%q but not %q: the lengths are %v, want %v", c.match, c.avoid, lengths, c.lengths)
		} else if lengths != nil && a.Simplest(lengths[0]) != c.simplest {
			t.Errorf("%q but not %q: the simplest is %q, want %q", c.match, c.avoid, a.Simplest(lengths[0]), c.simplest)
		}
	}
}

func TestAutomatonFindsTheNearestLength(t *testing.T) {
	for _, c := range []struct {
		pattern           string
		want, lo, hi, got int // got is -1 for none
	}{
		{`(....)+`, 5, 0, 100, 8},
		{`(....)+`, 1_000_002, 0, 1_000_002, 1_000_000},
		{`(....)+`, 5, 5, 7, -1},
		{`.{3,9}`, 1 << 22, 0, 1 << 22, 9},
		{`.*`, 4, 5, 3, -1},
	} {
		a, _ := pattern.Intersect([]string{c.pattern}, nil)
		if got, ok := a.Length(c.want, c.lo, c.hi); ok != (c.got >= 0) || ok && got != c.got {
			t.Errorf("%+v: got %d, %t", c, got, ok)
		}
	}
}

func TestIntersectRefusesTooManyStates(t *testing.T) {
	if _, err := pattern.Intersect([]string{`.*a.{20}`}, nil); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got the error %v", err)
	}
}
