package etna

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
)

// A mutant names a bug to switch on. The empty one is the correct code.
type mutant string

type workload struct {
	name       string
	properties []property
}

// A property is stated on some type, which these functions hide.
type property struct {
	name string
	// mutants are those that it can expose.
	mutants []mutant
	// compono runs body with fuzz.Check, or with fuzz.Run if t is a *testing.F.
	compono func(t testing.TB, body func(testing.TB, input), opts ...fuzz.Option)
	rapid   func(body func(*rapid.T, input)) func(*rapid.T)
}

// An input is one generated value of a property.
type input struct {
	valid bool
	holds func(mutant) bool
}

// state makes a property of the valid values of A. A panic refutes it.
func state[A interface{ valid() bool }](name string, holds func(mutant, A) bool, variants ...compose.Rule) property {
	inputOf := func(a A) input {
		return input{a.valid(), func(m mutant) (ok bool) {
			defer func() { ok = recover() == nil && ok }()
			return holds(m, a)
		}}
	}
	return property{
		name: name,
		compono: func(t testing.TB, body func(testing.TB, input), opts ...fuzz.Option) {
			g, typed := compose.Of[A](variants...), func(t testing.TB, a A) { body(t, inputOf(a)) }
			if f, ok := t.(*testing.F); ok {
				fuzz.Run(f, g, typed, opts...)
			} else {
				fuzz.Check(t, g, typed, opts...)
			}
		},
		rapid: func(body func(*rapid.T, input)) func(*rapid.T) {
			g := rapid.MakeCustom[A](rapidTypes)
			return func(t *rapid.T) { body(t, inputOf(g.Draw(t, "a"))) }
		},
	}
}

// rapid.Make does not bound a recursive type, and runs out of memory on these. They
// get its own coin for a pointer, down to a depth that no valid random tree reaches.
var rapidTypes = rapid.MakeConfig{Types: map[reflect.Type]*rapid.Generator[any]{
	reflect.TypeFor[*bst](): bounded[bst](8),
	reflect.TypeFor[*rbt](): bounded[rbt](8),
	reflect.TypeFor[term](): rapidTerms(8).AsAny(),
}}

func bounded[T any](depth int) *rapid.Generator[any] {
	if depth == 0 {
		return rapid.Just[*T](nil).AsAny()
	}
	below := rapid.MakeConfig{Types: map[reflect.Type]*rapid.Generator[any]{reflect.TypeFor[*T](): bounded[T](depth - 1)}}
	return rapid.Ptr(rapid.MakeCustom[T](below), true).AsAny()
}

// newWorkload gives each property the mutants that list it.
func newWorkload(name string, properties []property, tasks ...map[mutant]string) workload {
	for i := range properties {
		p := &properties[i]
		for _, table := range tasks {
			for m, names := range table {
				if slices.Contains(strings.Fields(names), p.name) {
					p.mutants = append(p.mutants, m)
				}
			}
		}
		slices.Sort(p.mutants)
	}
	return workload{name, properties}
}

func (w workload) task(p property, m mutant) string { return w.name + "/" + string(m) + "/" + p.name }

func (w workload) tasks() (names []string) {
	for _, p := range w.properties {
		for _, m := range p.mutants {
			names = append(names, w.task(p, m))
		}
	}
	slices.Sort(names)
	return names
}
