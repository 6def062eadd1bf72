package validatex

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/compono-go/compono/internal/data/mix"
)

// levelCount is the most patterns that a format has.
const levelCount = 3

// A format is a set of strings.
type format struct {
	// patterns[0] matches the strings that are generated, as a whole. Later ones
	// match plainer strings among those, and the last is for fixtures.
	patterns []string
	// negated turns the format into the strings that do not match.
	negated bool
	// valid, if set, is the validator's own test. Generated strings pass it as well as
	// the pattern, and a recipe may hold any that passes it.
	valid func(string) bool
	// mend gives a match of the pattern what no pattern can, such as a check digit.
	mend func(r *mix.Split, text string, fixture bool) string
	// examples are edge cases. The first is the simplest.
	examples []string

	compile sync.Once
	matcher *regexp.Regexp
}

func matching(patterns ...string) *format { return &format{patterns: patterns} }

func (f *format) such(examples ...string) *format {
	f.examples = examples
	return f
}

func (f *format) passing(valid func(string) bool) *format {
	f.valid = valid
	return f
}

func (f *format) mended(mend func(text string) string) *format {
	f.mend = func(_ *mix.Split, text string, _ bool) string { return mend(text) }
	return f
}

func (f *format) holds(text string) bool {
	if f.valid != nil {
		return f.valid(text)
	}
	f.compile.Do(func() { f.matcher = regexp.MustCompile(`^(?:` + f.patterns[0] + `)$`) })
	return f.matcher.MatchString(text) != f.negated
}

// opposites maps the terms that forbid strings to those that ask for them.
var opposites = map[string]string{
	"ne": "eq", "ne_ignore_case": "eq_ignore_case", "noneof": "oneof", "noneofci": "oneofci",
	"excludes": "contains", "excludesall": "containsany", "excludesrune": "containsrune",
	"startsnotwith": "startswith", "endsnotwith": "endswith",
}

// textSet returns the strings that a term allows. It reports false if the term is
// unknown, or is a bound on the length.
func textSet(t term) (s set, ok bool) {
	s.measures = everything
	switch {
	case t.name == "eq":
		s.listed = []string{t.param}
	case t.name == "oneof":
		s.listed = append([]string{}, t.list()...)
	case codes[t.name] != "":
		s.listed = strings.Fields(codes[t.name])
	case t.name == "datetime":
		s.formats = []*format{datetime(t.param)}
	case formats[t.name] != nil:
		if s.formats = []*format{formats[t.name]}; strings.HasPrefix(t.name, "hostname") || t.name == "fqdn" {
			s.measures = compared("lte", 253)
		}
	case opposites[t.name] != "":
		s.formats = []*format{{patterns: []string{parameterPattern(term{opposites[t.name], t.param})}, negated: true}}
	case parameterPattern(t) != "":
		s.formats = []*format{matching(parameterPattern(t))}
	default:
		return s, false
	}
	return s, true
}

const anyText = `(?s:.*)`

// parameterPattern returns the pattern of a term that looks for its parameter, or "" for another term.
func parameterPattern(t term) string {
	anyOf := func(items ...string) string {
		pattern := `[^\x00-\x{10FFFF}]` // which matches nothing
		for _, item := range items {
			pattern += "|" + regexp.QuoteMeta(strings.ToValidUTF8(item, string(unicode.ReplacementChar)))
		}
		return "(?:" + pattern + ")"
	}
	switch runes := strings.Split(t.param, ""); t.name {
	case "eq":
		return anyOf(t.param)
	case "eq_ignore_case":
		return "(?i)" + anyOf(t.param)
	case "oneof":
		return anyOf(t.list()...)
	case "oneofci":
		return "(?i)" + anyOf(t.list()...)
	case "contains":
		return anyText + anyOf(t.param) + anyText
	case "containsany":
		return anyText + anyOf(runes...) + anyText
	case "containsrune":
		return anyText + anyOf(append(runes, string(unicode.ReplacementChar))[0]) + anyText
	case "startswith":
		return anyOf(t.param) + anyText
	case "endswith":
		return anyText + anyOf(t.param)
	default:
		return ""
	}
}
