package gopterx

import (
	"math/rand"
	"sync"

	"github.com/leanovate/gopter"
)

// registry finds what a generator or a property is running under. The random
// number generator is the key, as the only thing that gopter hands down uncopied.
type registry[S any] struct{ states sync.Map }

var (
	evaluations registry[evaluation]
	suites      registry[suite]
)

func (r *registry[S]) add(rng *rand.Rand, state *S) (remove func()) {
	r.states.Store(rng, state)
	return func() { r.states.Delete(rng) }
}

func (r *registry[S]) of(params *gopter.GenParameters) *S {
	stored, _ := r.states.Load(params.Rng)
	state, _ := stored.(*S)
	return state
}
