package shrink

import (
	"runtime"
	"sync"

	"github.com/compono-go/compono/internal/data/recipe"
)

// Stepper shrinks for a caller that owns the loop, as gopter does. It may be
// dropped at any point: its goroutine ends when it is collected, provided that
// the fit function does not refer to the Stepper.
type Stepper[T any] struct {
	verdicts   chan<- Verdict
	candidates <-chan candidate[T]
	stop       func()
	last, best *recipe.Recipe
	verdict    Verdict // on last
	ended      bool
}

type candidate[T any] struct {
	value T
	full  *recipe.Recipe
}

// NewStepper returns a stepper for the failing case whose full tree is start.
func NewStepper[T any](start *recipe.Recipe, fit Fit[T]) *Stepper[T] {
	// Not iter.Pull, which is fatal if a property locks its thread between two calls.
	verdicts, candidates := make(chan Verdict), make(chan candidate[T])
	go func() {
		defer close(candidates)
		if _, wanted := <-verdicts; !wanted {
			return
		}
		New(start, fit, func(value T, full *recipe.Recipe) Verdict {
			candidates <- candidate[T]{value, full}
			if v, wanted := <-verdicts; wanted {
				return v
			}
			return Halt
		}).Minimize(Budget{})
	}()
	s := &Stepper[T]{verdicts: verdicts, candidates: candidates, best: start}
	s.stop = sync.OnceFunc(func() { close(verdicts) })
	runtime.AddCleanup(s, func(stop func()) { stop() }, s.stop)
	return s
}

// Next returns a freshly built candidate and its full tree, or false if there are
// no more. The candidate before it has passed, unless Accept was called.
func (s *Stepper[T]) Next() (value T, full *recipe.Recipe, ok bool) {
	if s.ended {
		return value, nil, false
	}
	s.verdicts <- s.verdict
	next, ok := <-s.candidates
	s.last, s.verdict, s.ended = next.full, Passed, !ok
	return next.value, next.full, ok
}

// Accept records that the candidate which Next returned last has failed.
func (s *Stepper[T]) Accept() {
	if s.last != nil {
		s.best, s.verdict = s.last, Failed
	}
}

// Best returns the full tree of the candidate that was accepted last, or of the start.
func (s *Stepper[T]) Best() *recipe.Recipe { return s.best }

// Stop ends the shrinking, without waiting for the collector.
func (s *Stepper[T]) Stop() {
	s.ended = true
	s.stop()
}
