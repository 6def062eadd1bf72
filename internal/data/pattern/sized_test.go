package pattern_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/data/pattern"
)

func sized(t *testing.T, source string, lo, hi int) (choice.Language, error) {
	t.Helper()
	l, err := pattern.Compile(source)
	require.NoError(t, err)
	return pattern.Sized(l, lo, hi)
}

func TestSizedMatchesHaveTheirLength(t *testing.T) {
	for _, c := range []struct {
		source string
		lo, hi int
		least  string
	}{
		{`[a-z]+`, 64, 64, strings.Repeat("a", 64)},
		{`[a-z]*`, 0, choice.MaxLength, ""},
		{`\d{2,4}`, 3, choice.MaxLength, "000"},
		{`(abc)+`, 1000, 1002, strings.Repeat("abc", 334)},
		{`(aaaaaaa|bbbbb)*`, 23, 24, "aaaaaaaaaaaaaabbbbbbbbbb"},
		{`é+x?`, 7, 7, "éééx"},
		{`.{3}`, 12, 12, "\U00010000\U00010000\U00010000"},
		{`\p{L}+`, 5, 9, "aaaaa"},
		{`(\b.)+`, 30, 31, strings.Repeat("a-", 15)},
		{`(?m)(^a+$\n?)+`, 40, 40, strings.Repeat("a", 40)},
		{`(?i)k+`, 4, 4, "kkkk"},
		{`[a-z]+@[a-z]+\.com`, 20, 20, "aaaaaaaaaaaaaa@a.com"},
		{`[ab]*a[ab]{30}`, 100, 100, strings.Repeat("a", 100)},
		{`(a?){200}b`, 150, 150, strings.Repeat("a", 149) + "b"},
	} {
		l, err := sized(t, c.source, c.lo, c.hi)
		require.NoError(t, err, c.source)
		require.Equal(t, c.least, l.Simplest(), c.source)
		whole, _ := pattern.Compile(c.source)
		r := mix.Split(1)
		for range 100 {
			for _, s := range []string{l.Sample(&r, 8), l.(interface{ SampleFixture(*mix.Split) string }).SampleFixture(&r)} {
				require.True(t, whole.Contains(s) && l.Contains(s) && c.lo <= len(s) && len(s) <= c.hi, "%s gave %q", c.source, s)
			}
		}
	}
}

func TestSizedSamplesShareTheLengthAndReachTheBounds(t *testing.T) {
	l, err := sized(t, `[a-z]+@[a-z]+`, 60, 80)
	require.NoError(t, err)
	seen, r := map[string]int{}, mix.Split(1)
	for range 1000 {
		s := l.Sample(&r, 8)
		at := strings.Index(s, "@")
		for name, holds := range map[string]bool{"shortest": len(s) == 60, "longest": len(s) == 80, "long user": at > 40, "long host": at < 10} {
			if holds {
				seen[name]++
			}
		}
	}
	for _, name := range []string{"shortest", "longest", "long user", "long host"} {
		require.Greater(t, seen[name], 50, name)
	}
}

func TestLengthsThatNoMatchHas(t *testing.T) {
	for source, bounds := range map[string][2]int{
		`(aa)+`: {1001, 1001}, `a{1,5}`: {6, choice.MaxLength}, `\d{4}`: {0, 3}, `é+`: {3, 3}, `a+\b[a-z]*`: {0, 0},
	} {
		_, err := sized(t, source, bounds[0], bounds[1])
		require.ErrorIs(t, err, pattern.ErrNoMatch, source)
	}
}

// Any sample shows that its length is possible.
func FuzzSized(f *testing.F) {
	for source := range simplest {
		f.Add(source, uint64(1))
	}
	f.Fuzz(func(t *testing.T, source string, state uint64) {
		whole, err := pattern.Compile(source)
		if err != nil || len(source) > 40 {
			return
		}
		r := mix.Split(state)
		length := len(whole.Sample(&r, 8))
		l, err := pattern.Sized(whole, length, length)
		require.NotErrorIs(t, err, pattern.ErrNoMatch)
		if err == nil {
			for _, s := range []string{l.Simplest(), l.Sample(&r, 8), l.Sample(&r, 8)} {
				require.True(t, whole.Contains(s) && len(s) == length, "%q", s)
			}
		}
	})
}
