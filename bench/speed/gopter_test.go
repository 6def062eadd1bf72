package speed

import (
	"reflect"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/arbitrary"
	"github.com/leanovate/gopter/gen"
)

// arbitraries makes strings directly, which is faster than gopter's own generators of runes.
func arbitraries() *arbitrary.Arbitraries {
	a := arbitrary.DefaultArbitraries()
	a.RegisterGen(func(p *gopter.GenParameters) *gopter.GenResult {
		return gopter.NewGenResult(letters(p.Rng.Intn), gen.StringShrinker)
	})
	a.RegisterGen(gen.SliceOfN(batchSize, a.GenForType(reflect.TypeFor[Order]())))
	return a
}

func withGopter() entrant {
	return entrant{"gopter arbitrary", [...]job{retrieving[Flat](), retrieving[Order](), retrieving[Batch]()}}
}

func retrieving[T any]() job {
	g, parameters := arbitraries().GenForType(reflect.TypeFor[T]()), gopter.DefaultGenParameters()
	parameters.MinSize, parameters.MaxSize = itemCount, itemCount
	return repeat(func() T {
		v, _ := g(parameters).Retrieve() // a discarded value fails the assertion
		return v.(T)
	})
}

// gopterLoop runs a property under gopter's own loop.
func gopterLoop(forAll func(condition func(Order) bool) gopter.Prop) job {
	last := new(Order)
	property := forAll(func(o Order) bool {
		*last = o
		return true
	})
	return func(t testing.TB, n int) any {
		parameters := gopter.DefaultTestParameters()
		parameters.MinSuccessfulTests, parameters.MinSize, parameters.MaxSize = n, itemCount, itemCount
		if result := property.Check(parameters); !result.Passed() || result.Succeeded != n {
			t.Fatalf("gopter ran %d of %d cases: %v", result.Succeeded, n, result.Error)
		}
		return last
	}
}
