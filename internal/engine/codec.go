package engine

import (
	"fmt"
	"testing"

	"github.com/compono-go/compono/internal/choice"
	"github.com/compono-go/compono/internal/dictionary"
	"github.com/compono-go/compono/internal/plan"
	"github.com/compono-go/compono/internal/recipe"
	"github.com/compono-go/compono/internal/stream"
	"github.com/compono-go/compono/seed"
)

// Codec translates between a fuzzer's inputs and a generator's values. An input
// that is a recipe which fits the generator is that recipe, and any other input is
// a stream of choices. It is not safe for concurrent use.
type Codec[T any] struct {
	gen     *plan.Gen[T]
	decoder *stream.Decoder
}

// NewCodec returns a codec whose streams can name the given words, which may be nil.
func NewCodec[T any](g *plan.Gen[T], words *dictionary.Dictionary) *Codec[T] {
	return &Codec[T]{g, stream.NewDecoder(words)}
}

// Value builds the value of an input, and returns the seed of its case. The value
// shares no memory with the input. An error that is [plan.ErrRejected] only says
// that the input is of no use.
func (c *Codec[T]) Value(input []byte) (T, seed.Seed, error) {
	if r := asRecipe(input); r != nil {
		if elements(r.Tree) > len(input)+maxImplied {
			var none T
			return none, r.Seed, fmt.Errorf("the recipe is too large to fuzz: %w", plan.ErrRejected)
		}
		if v, _, err := c.gen.Replay(r); err == nil {
			return v, r.Seed, nil
		}
	}
	c.decoder.Reset(input)
	v, err := c.gen.Choose(stream.Root, c.decoder)
	return v, stream.Root, err
}

// Pin returns the full recipe of an input's value.
func (c *Codec[T]) Pin(input []byte) (*recipe.Recipe, error) {
	if r := asRecipe(input); r != nil {
		if _, full, err := c.gen.Replay(r); err == nil {
			return full, nil
		}
	}
	c.decoder.Reset(input)
	_, full, err := c.gen.Record(stream.Root, c.decoder)
	return full, err
}

// Check returns the reason why a recipe does not fit the generator, or nil.
func (c *Codec[T]) Check(r *recipe.Recipe) error {
	_, _, err := c.gen.Replay(r)
	return err
}

// Encode returns an input for a recipe's value that, unlike its text, survives mutation.
func (c *Codec[T]) Encode(r *recipe.Recipe) ([]byte, error) {
	_, full, err := c.gen.Replay(r)
	if err != nil {
		return nil, err
	}
	return stream.Encode(c.gen, full)
}

func asRecipe(input []byte) *recipe.Recipe {
	if len(input) == 0 || input[0] != 'v' {
		return nil
	}
	r, err := recipe.Parse(string(input))
	if err != nil {
		return nil
	}
	return r
}

// maxImplied is how many elements a recipe may ask for beyond those that it has
// room to spell. Go mutates saved files too, and a few more digits in an index
// would make a value of millions of elements.
const maxImplied = 1 << 12

// elements returns how many elements the lengths and indexes below n ask for.
func elements(n *recipe.Node) int {
	own, below := 0, 0
	for _, c := range n.Choices {
		if c.Value.Kind == choice.Length {
			own = int(c.Value.Bits)
		}
	}
	for _, kid := range n.Kids {
		own, below = max(own, kid.Step.Index), below+elements(kid)
	}
	return own + below
}

// inputs is a [Codec] and a body, without their type parameter.
type inputs interface {
	Pin(input []byte) (*recipe.Recipe, error)
	Check(r *recipe.Recipe) error
	Encode(r *recipe.Recipe) ([]byte, error)
	// prepare builds the value of an input for the next call of run.
	prepare(input []byte) (seed.Seed, error)
	run(t testing.TB)
}

type bound[T any] struct {
	*Codec[T]
	body  func(testing.TB, T)
	value T
}

func (b *bound[T]) prepare(input []byte) (s seed.Seed, err error) {
	b.value, s, err = b.Value(input)
	return s, err
}

func (b *bound[T]) run(t testing.TB) { b.body(t, b.value) }
