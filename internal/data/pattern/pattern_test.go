package pattern_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/data/pattern"
)

var simplest = map[string]string{
	``:                          "",
	`.*`:                        "",
	`.+`:                        "a",
	`^[A-Z]{2}-\d{3,5}$`:        "AA-000",
	`POST|PUT|GET|DELETE`:       "GET",
	`(?i)Kelvin`:                "kelvin",
	`[^a-zA-Z0-9]`:              "_",
	`\s\S`:                      " a",
	`[^\x00-\x7f]`:              "¡",
	`\p{Han}`:                   "⺀",
	`[\x00-\x08]`:               "\x00",
	`(b|[a-c]x)(y|)z`:           "bz",
	`[ab]z|[ac]y`:               "ay",
	`.\b.`:                      "a-",
	`(\b.){20}`:                 strings.Repeat("a-", 10),
	`\W\B.`:                     "--",
	`(?ms)a$.^b`:                "a\nb",
	`a^b|ccc`:                   "ccc",
	`(a|[^\x00-\x{10FFFF}])b`:   "ab",
	`[\x{D7FF}-\x{E000}]`:       "\ud7ff",
	`\Qa)|b`:                    "a)|b",
	`((a*)*b?)*c+?`:             "c",
	`[\w.]+@\w+(\.[a-z]{2,6})+`: "a@a.aa",
}

func TestSimplestIsTheShortestThenTheLeast(t *testing.T) {
	for source, want := range simplest {
		l, err := pattern.Compile(source)
		require.NoError(t, err)
		require.Equal(t, want, l.Simplest(), source)
		require.True(t, l.Contains(want), source)
	}
}

func samples(t *testing.T, source string, budget int) map[string]int {
	t.Helper()
	l, err := pattern.Compile(source)
	require.NoError(t, err)
	counts, r := map[string]int{}, mix.Split(1)
	for range 1000 {
		counts[l.Sample(&r, budget)]++
	}
	return counts
}

func TestSamplesMatchWhole(t *testing.T) {
	for source := range simplest {
		re := regexp.MustCompile(source)
		re.Longest()
		for s := range samples(t, source, 8) {
			require.True(t, utf8.ValidString(s))
			require.Equal(t, []int{0, len(s)}, re.FindStringIndex(s), "%s gave %q", source, s)
		}
	}
}

func TestSamplesVary(t *testing.T) {
	verbs := samples(t, `POST|PUT|PATCH|GET`, 8)
	require.Len(t, verbs, 4)
	for _, count := range verbs {
		require.InDelta(t, 250, count, 60)
	}
	require.Len(t, samples(t, `(?i)k`, 8), 3)
	require.Greater(t, len(samples(t, `(\b.){20}`, 8)), 900)
	require.Greater(t, len(samples(t, `[a-z]+`, 0)), 400)
	lengths := samples(t, `a{1,64}`, 8)
	require.Contains(t, lengths, "a")
	require.Contains(t, lengths, strings.Repeat("a", 64))
}

func TestDigitsReachTheLengthsWhereIntegersOverflow(t *testing.T) {
	for source, want := range map[string][]int{`\d+`: {10, 19, 20}, `[1-9][0-9]*`: {10, 19, 20}, `\d{12,19}`: {19}} {
		lengths := map[int]int{}
		for s, count := range samples(t, source, 4) {
			require.Regexp(t, "^"+source+"$", s)
			lengths[len(s)] += count
		}
		for _, n := range want {
			require.Greater(t, lengths[n], 25, "%s, %d digits", source, n)
		}
	}
}

func TestFixtureSamplesAreOrdinary(t *testing.T) {
	for source, want := range map[string]string{
		`.*`:            `^[[:alnum:]]{8}$`,
		`[^@]+@\S{2,4}`: `^[[:alnum:]]{8}@[[:alnum:]]{4}$`,
		`(/\w{10,})*`:   `^(/[[:alnum:]]{10}){3}$`,
		`\W\P{Latin}`:   `^[ -~]\d$`,
		`.\b.`:          `^[ -~\n]{2}$`,
	} {
		l, err := pattern.Compile(source)
		require.NoError(t, err)
		r := mix.Split(1)
		for range 100 {
			s := l.(interface{ SampleFixture(*mix.Split) string }).SampleFixture(&r)
			require.Regexp(t, want, s)
			require.True(t, l.Contains(s), s)
		}
	}
}

func TestTheBudgetBoundsNestedRepeats(t *testing.T) {
	const budget = 8
	for s := range samples(t, `((((a*b)*c)*d)*e)*`, budget) {
		require.LessOrEqual(t, len(s), 33*budget)
	}
}

func TestContainsWantsTheWholeString(t *testing.T) {
	l, err := pattern.Compile(`a|ab|.c`)
	require.NoError(t, err)
	require.True(t, l.Contains("ab"))
	for _, s := range []string{"", "abx", "xa", "a\n", "\xffc"} {
		require.False(t, l.Contains(s), s)
	}
}

func TestRefusals(t *testing.T) {
	for source, cause := range map[string]string{
		`a(`:                  "missing closing )",
		`(?=a)`:               "unsupported Perl syntax",
		`a^b`:                 "no string matches",
		`a\bb`:                "no string matches",
		`\b`:                  "no string matches",
		`[^\x00-\x{10FFFF}]`:  "no string matches",
		`[\x{D800}-\x{DFFF}]`: "no string matches",
		"(" + strings.Repeat("a", 200) + "){1000}": "limit",
	} {
		_, err := pattern.Compile(source)
		require.ErrorContains(t, err, cause, source)
	}
}

func FuzzCompile(f *testing.F) {
	for source := range simplest {
		f.Add(source, uint64(1))
	}
	f.Fuzz(func(t *testing.T, source string, state uint64) {
		l, err := pattern.Compile(source)
		if err != nil {
			return
		}
		r := mix.Split(state)
		s := l.Sample(&r, 8)
		require.True(t, l.Contains(s), "%q", s)
		re := regexp.MustCompile(source)
		re.Longest()
		for _, text := range []string{s, s + "a", "-" + s, l.Simplest() + s} {
			span := re.FindStringIndex(text)
			require.Equal(t, span != nil && span[1]-span[0] == len(text), l.Contains(text), "%q", text)
		}
		require.True(t, l.Contains(l.Simplest()), "%q", l.Simplest())
		require.LessOrEqual(t, utf8.RuneCountInString(l.Simplest()), utf8.RuneCountInString(s))
	})
}
