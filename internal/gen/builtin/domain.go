package builtin

import (
	"math"
	"reflect"
	"sync"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/data/pattern"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/seed"
)

// The domains here hold the valid values, for seeds, the fuzzer and shrinking.
// Their Wider lets a recipe pin whatever else Capture finds in a real value.

var (
	boolType   = reflect.TypeFor[bool]()
	int64Type  = reflect.TypeFor[int64]()
	floatType  = reflect.TypeFor[float64]()
	stringType = reflect.TypeFor[string]()
	bytesType  = reflect.TypeFor[[]byte]()
)

// between returns the domain from lo to hi of a signed integer type. A nil
// sample keeps the default distribution.
func between(t reflect.Type, lo, hi int64, sample func(*mix.Split, *choice.Place) int64) *choice.Domain {
	d := plan.DomainOf(t)
	d.Min, d.Max, d.Wider = uint64(lo), uint64(hi), plan.DomainOf(t)
	if sample != nil {
		d.Sampler = func(r *mix.Split, at *choice.Place) choice.Value {
			return choice.Value{Kind: d.Kind, Bits: uint64(sample(r, at))}
		}
	}
	return d
}

// floats returns the domain of a float64, which for a fixture is positive and small.
func floats(tame bool) *choice.Domain {
	d := plan.DomainOf(floatType)
	if d.Wider = plan.DomainOf(floatType); tame {
		d.Min, d.Max, d.NonFinite = math.Float64bits(1), math.Float64bits(choice.FixtureMax), false
	}
	return d
}

// among returns a choice of strings. The first is the simplest, and is sampled
// usual times in 16; at 16 it is the only one.
func among(usual int, options ...string) plan.Spec {
	if usual == 16 {
		options = options[:1]
	}
	d := plan.DomainOf(stringType)
	d.Wider = plan.DomainOf(stringType)
	for _, option := range options {
		d.Options = append(d.Options, choice.TextValue(option))
	}
	d.Sampler = func(r *mix.Split, _ *choice.Place) choice.Value {
		return choice.TextValue(sampleAmong(r, usual, options))
	}
	return plan.Scalar(stringType, d)
}

func sampleAmong(r *mix.Split, usual int, options []string) string {
	if r.Below(16) < usual {
		return options[0]
	}
	return pick(r, options[1:]...)
}

// unless returns usual, or 16 for a fixture, which takes no unusual option.
func unless(tame bool, usual int) int {
	if tame {
		return 16
	}
	return usual
}

// flag returns a bool that is true so many times in 16, and for 0 or 16 always the same.
func flag(times int) plan.Spec {
	d := plan.DomainOf(boolType)
	d.Sampler = func(r *mix.Split, _ *choice.Place) choice.Value {
		if r.Below(16) < times {
			return choice.Value{Kind: choice.Bool, Bits: 1}
		}
		return choice.Value{Kind: choice.Bool}
	}
	if times%16 == 0 {
		d.Options, d.Wider = []choice.Value{{Kind: choice.Bool, Bits: uint64(times / 16)}}, plan.DomainOf(boolType)
	}
	return plan.Scalar(boolType, d)
}

// language is a [choice.Language] made of functions.
type language struct {
	name     string
	simplest string
	contains func(string) bool
	sample   func(r *mix.Split, room int) string
}

func (l *language) Sample(r *mix.Split, room int) string { return l.sample(r, room) }
func (l *language) Contains(s string) bool               { return l.contains(s) }
func (l *language) Simplest() string                     { return l.simplest }
func (l *language) String() string                       { return l.name }

// matches compiles its pattern at first use, which most test binaries never reach.
func matches(expr string) func(string) bool {
	compiled := sync.OnceValue(func() choice.Language {
		l, err := pattern.Compile(expr)
		if err != nil {
			panic(err) // a pattern of this package is wrong
		}
		return l
	})
	return func(s string) bool { return compiled().Contains(s) }
}

// within returns one choice from a language, for a t of a string kind.
func within(t reflect.Type, l *language) plan.Spec {
	d := plan.DomainOf(t)
	d.Language, d.Wider = l, plan.DomainOf(t)
	return plan.Scalar(t, d)
}

// foresee returns what the sampler of a form's ith part will be given, for the
// sampler of the unnamed part at. Edge cases that need two parts to agree, such
// as a zone and the instant when its clocks change, would otherwise be rare.
// No combination of parts is invalid, so nothing else depends on it.
func foresee(at *choice.Place, i int) *mix.Split {
	r := mix.Split(at.Seed.Fork(seed.Param(i, "")))
	return &r
}

func pick[T any](r *mix.Split, options ...T) T { return options[r.Below(len(options))] }

const (
	letters = "abcdefghijklmnopqrstuvwxyz"
	digits  = "0123456789"
)

// spell returns n bytes of an alphabet.
func spell(r *mix.Split, alphabet string, n int) string {
	word := make([]byte, n)
	for i := range word {
		word[i] = alphabet[r.Below(len(alphabet))]
	}
	return string(word)
}

// sampleText returns a string of the default distribution.
func sampleText(r *mix.Split, room int) string {
	d := choice.Domain{Kind: choice.Text, Max: 64}
	return string(d.AppendText(nil, &choice.Place{Seed: seed.Seed(r.Next()), Budget: room}))
}

// values returns the parts that a form splits into.
func values(parts ...any) []reflect.Value {
	out := make([]reflect.Value, len(parts))
	for i, part := range parts {
		out[i] = reflect.ValueOf(part)
	}
	return out
}

// pointerTo returns a pointer to a shallow copy of v, for the methods that need one.
func pointerTo(v reflect.Value) any {
	p := reflect.New(v.Type())
	p.Elem().Set(v)
	return p.Interface()
}

// boxed returns v as a value of the interface type I.
func boxed[I any](v I) reflect.Value { return reflect.ValueOf(&v).Elem() }
