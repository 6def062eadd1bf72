// Package pattern turns a regular expression into the set of strings that it
// matches whole, to sample from and to shrink within.
//
// sample.go makes a match of any length, shortest.go the simplest one, and sized.go
// one of a given number of bytes. automaton.go combines several patterns.
//
// Unicode classes and case folding follow the tables of the Go release, as they must
// for a sample to match under that release's package regexp.
package pattern

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
)

// maxProgram bounds a pattern with its counted repeats written out, and so the
// part of a sample that the budget cannot bound.
const maxProgram = 100_000

// maxTries is how many samples may break an anchor or a word boundary before a
// search of the automaton takes over.
const maxTries = 16

type language struct {
	source   string
	tree     *syntax.Regexp
	program  *syntax.Prog
	matcher  *regexp.Regexp
	simplest string
}

// Compile returns the valid UTF-8 strings that the whole of a pattern matches. The
// syntax is that of package regexp. A pattern that matches nothing is an error.
func Compile(pattern string) (choice.Language, error) {
	l, err := compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("bad pattern %.200q: %w", pattern, err)
	}
	if len(l.program.Inst) > maxProgram {
		return nil, fmt.Errorf("the pattern %.200q expands to more than the limit of %d parts: lower its repeat counts", pattern, maxProgram)
	}
	var ok bool
	if l.simplest, ok = shortest(l.program, class.simplest); !ok {
		return nil, fmt.Errorf("no string matches the whole of the pattern %.200q: check its anchors, word boundaries and classes", pattern)
	}
	return l, nil
}

func compile(pattern string) (l *language, err error) {
	l = &language{source: pattern}
	if l.tree, err = syntax.Parse(pattern, syntax.Perl); err != nil {
		return nil, err
	}
	if l.matcher, err = regexp.Compile(pattern); err != nil {
		return nil, err
	}
	l.matcher.Longest()
	l.program, err = syntax.Compile(l.tree.Simplify())
	return l, err
}

func (l *language) Sample(r *mix.Split, budget int) string {
	return l.sample(sampler{r: r, budget: max(budget, 2)})
}

// SampleFixture returns a match for a fixture: readable, and of an ordinary length.
func (l *language) SampleFixture(r *mix.Split) string {
	return l.sample(sampler{r: r, budget: choice.FixtureText, fixture: true})
}

func (l *language) sample(s sampler) string {
	for range maxTries {
		if text, ok := s.attempt(l.tree); ok {
			return text
		}
	}
	text, _ := shortest(l.program, s.pick)
	return text
}

// Contains relies on the leftmost longest match being all of s, if any match is. Anchors
// cannot be put around the pattern instead, since it may end inside a \Q.
func (l *language) Contains(s string) bool {
	at := l.matcher.FindStringIndex(s)
	return at != nil && at[1]-at[0] == len(s) && utf8.ValidString(s)
}

func (l *language) Simplest() string { return l.simplest }

func (l *language) String() string { return fmt.Sprintf("a match of %#.200q", l.source) }
