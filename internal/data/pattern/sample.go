package pattern

import (
	"regexp/syntax"
	"slices"
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
)

// A sampler makes a match by a random walk of the syntax tree. There it can give
// alternatives and repeat counts even chances. In the compiled program each is a
// chain of two-way forks, whose later branches a walk would seldom take.
type sampler struct {
	r       *mix.Split
	budget  int
	fixture bool
	spare   int // runes that optional repeats may still add
	text    []rune
	anchors []anchor
	stuck   bool // it took a branch that matches nothing
}

// An anchor is a ^, a $ or a word boundary that the walk has passed, to be checked once the text is whole.
type anchor struct {
	at   int
	want syntax.EmptyOp
}

var assertions = map[syntax.Op]syntax.EmptyOp{
	syntax.OpBeginLine: syntax.EmptyBeginLine, syntax.OpEndLine: syntax.EmptyEndLine,
	syntax.OpBeginText: syntax.EmptyBeginText, syntax.OpEndText: syntax.EmptyEndText,
	syntax.OpWordBoundary: syntax.EmptyWordBoundary, syntax.OpNoWordBoundary: syntax.EmptyNoWordBoundary,
}

// attempt makes one try at a match of the tree.
func (s *sampler) attempt(tree *syntax.Regexp) (string, bool) {
	s.spare, s.text, s.anchors, s.stuck = 32*s.budget, s.text[:0], s.anchors[:0], false
	s.walk(tree)
	for _, c := range s.anchors {
		if syntax.EmptyOpContext(s.runeAt(c.at-1), s.runeAt(c.at))&c.want == 0 {
			return "", false
		}
	}
	return string(s.text), !s.stuck
}

func (s *sampler) runeAt(i int) rune {
	if i < 0 || i == len(s.text) {
		return edge
	}
	return s.text[i]
}

func (s *sampler) walk(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			if re.Flags&syntax.FoldCase != 0 {
				r = s.pick(literalClass(r, true))
			}
			s.emit(r)
		}
	case syntax.OpCharClass:
		if len(re.Rune) == 0 {
			s.stuck = true
			return
		}
		s.emit(s.pick(re.Rune))
	case syntax.OpAnyChar:
		s.emit(s.pick(anyRune))
	case syntax.OpAnyCharNotNL:
		s.emit(s.pick(notNewline))
	case syntax.OpAlternate:
		s.walk(s.branch(re))
	case syntax.OpQuest:
		s.repeat(re.Sub[0], 0, 1)
	case syntax.OpStar:
		s.repeat(re.Sub[0], 0, -1)
	case syntax.OpPlus:
		s.repeat(re.Sub[0], 1, -1)
	case syntax.OpRepeat:
		s.repeat(re.Sub[0], re.Min, re.Max)
	case syntax.OpNoMatch:
		s.stuck = true
	default:
		if want, ok := assertions[re.Op]; ok {
			s.anchors = append(s.anchors, anchor{len(s.text), want})
		}
		for _, sub := range re.Sub {
			s.walk(sub)
		}
	}
}

func (s *sampler) pick(c class) rune {
	if s.fixture {
		return c.sampleFixture(s.r)
	}
	return c.sample(s.r)
}

func (s *sampler) emit(r rune) {
	s.stuck = s.stuck || !utf8.ValidRune(r)
	s.text = append(s.text, r)
}

// branch picks an alternative. The parser has folded "POST|PUT|PATCH|GET" into
// "P(?:OST|UT|ATCH)|GET", so each one weighs as much as the words that it stands for.
func (s *sampler) branch(re *syntax.Regexp) *syntax.Regexp {
	n := s.r.Below(weight(re))
	last := len(re.Sub) - 1
	for _, sub := range re.Sub[:last] {
		if n -= weight(sub); n < 0 {
			return sub
		}
	}
	return re.Sub[last]
}

func weight(re *syntax.Regexp) (total int) {
	switch re.Op {
	case syntax.OpConcat:
		return weight(re.Sub[len(re.Sub)-1])
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			total += weight(sub)
		}
		return total
	case syntax.OpCharClass:
		const most = 4 // a large class is rather one alternative than many
		for c := re.Rune; len(c) > 0; c = c[2:] {
			total += int(c[1] - c[0] + 1)
		}
		return min(max(total, 1), most)
	default:
		return 1
	}
}

// repeat walks re from lo to hi times. A negative hi is no bound.
func (s *sampler) repeat(re *syntax.Regexp, lo, hi int) {
	for range lo {
		s.walk(re)
	}
	extra := s.extra(hi - lo)
	if s.fixture && hi-lo != 1 {
		extra = fixtureCount(re, hi) - lo
	} else if re.Op == syntax.OpCharClass && slices.Equal(re.Rune, digits) {
		if n := choice.SampleDigits(s.r); n > lo && (hi < 0 || n <= hi) {
			extra = n - lo
		}
	}
	for ; extra > 0 && s.spare > 0; extra-- {
		before, spare := len(s.text), s.spare
		s.walk(re)
		s.spare = min(s.spare-1, spare-(len(s.text)-before))
	}
}

// fixtureCount repeats a class as a fixture's string does, and a group as its slice does.
func fixtureCount(re *syntax.Regexp, hi int) int {
	count := choice.FixtureText
	if len(re.Sub) > 0 || re.Op == syntax.OpLiteral {
		count = choice.FixtureLength
	}
	if hi >= 0 {
		return min(count, hi)
	}
	return count
}

// extra returns a number of optional repeats up to limit, or any if limit is
// negative: mostly few, and now and then all that a stated bound allows.
func (s *sampler) extra(limit int) int {
	roll := s.r.Below(16)
	reach := [4]int{1, min(s.budget, 4), min(s.budget, 8), s.budget}[roll%4]
	switch {
	case limit < 0:
		return s.r.Below(reach + 1)
	case limit <= 4:
		return s.r.Below(limit + 1)
	case roll < 2:
		return limit
	case roll < 4:
		return s.r.Below(limit + 1)
	default:
		return s.r.Below(min(limit, reach) + 1)
	}
}
