package compose

import (
	"iter"

	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/plan"
)

// Source is what a [Func] draws from. It is valid only during that call, and on
// that goroutine.
type Source build.Source

// Func gives fn's results, for values that depend on each other. fn must take all
// of its randomness from draws, which replay and shrink like any other part.
func Func[T any](fn func(*Source) T) *Gen[T] {
	if fn == nil {
		return (*Gen[T])(plan.Func[T](nil))
	}
	return (*Gen[T])(plan.Func(func(s *build.Source) T { return fn((*Source)(s)) }))
}

// Draw returns a value of g as a part of the [Func] that s was given to. Its path
// is (name), and (name#2) for the second draw of that name. A draw inherits no rules.
func (g *Gen[T]) Draw(s *Source, name string) T { return g.inner().Draw((*build.Source)(s), name) }

// Repeat yields a Source for each of minLen to maxLen steps. Shrinking can delete
// any step, so each should depend only on its own draws and on the state that
// earlier steps left.
func (s *Source) Repeat(name string, minLen, maxLen int) iter.Seq[*Source] {
	return func(yield func(*Source) bool) {
		for step := range (*build.Source)(s).Repeat(name, minLen, maxLen) {
			if !yield((*Source)(step)) {
				return
			}
		}
	}
}
