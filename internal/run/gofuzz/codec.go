package gofuzz

import (
	"testing"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/search/fuzzinput"
	"github.com/compono-go/compono/seed"
)

// Codec translates between a fuzzer's inputs and a generator's values. An input
// that is the recipe of a value which the generator could have made is that recipe,
// and any other input is a stream of choices. It is not safe for concurrent use.
type Codec[T any] struct {
	gen     *plan.Gen[T]
	decoder *fuzzinput.Decoder
}

// NewCodec returns a codec that reads inputs with the given decoder.
func NewCodec[T any](g *plan.Gen[T], decoder *fuzzinput.Decoder) *Codec[T] {
	return &Codec[T]{g, decoder}
}

// Value builds the value of an input, and returns the seed of its case. The value
// shares no memory with the input. An error that is [plan.ErrRejected] only says
// that the input is of no use.
func (c *Codec[T]) Value(input []byte) (T, seed.Seed, error) {
	if v, full := c.asRecipe(input); full != nil {
		return v, full.Seed, nil
	}
	c.decoder.Reset(input)
	v, err := c.gen.Choose(fuzzinput.Root, c.decoder)
	return v, fuzzinput.Root, err
}

// Pin returns the full recipe of an input's value.
func (c *Codec[T]) Pin(input []byte) (*recipe.Recipe, error) {
	if _, full := c.asRecipe(input); full != nil {
		return full, nil
	}
	c.decoder.Reset(input)
	_, full, err := c.gen.Record(fuzzinput.Root, c.decoder)
	return full, err
}

// Replay returns the full tree of a recipe, or the reason why it does not fit the generator.
func (c *Codec[T]) Replay(r *recipe.Recipe) (*recipe.Recipe, error) {
	_, full, err := c.gen.Replay(r)
	return full, err
}

// Encode returns an input for a recipe's value that, unlike its text, survives mutation.
func (c *Codec[T]) Encode(r *recipe.Recipe) ([]byte, error) {
	full, err := c.Replay(r)
	if err != nil {
		return nil, err
	}
	return fuzzinput.Encode(c.gen, full)
}

// maxImplied is how many elements a recipe may ask for beyond those that it has
// room to spell.
const maxImplied = 1 << 12

// asRecipe returns the value and the full tree of an input that is a recipe, or a
// nil tree. Go mutates saved files too, and a mutant may still parse. It must not
// get millions of elements by a few more digits, nor a value that a person may pin
// but that the rules would never choose.
func (c *Codec[T]) asRecipe(input []byte) (v T, full *recipe.Recipe) {
	if len(input) == 0 || input[0] != 'v' {
		return v, nil
	}
	r, err := recipe.Parse(string(input))
	if err != nil || elements(r.Tree) > len(input)+maxImplied {
		return v, nil
	}
	if v, full, err = c.gen.Replay(r); err != nil || !keepsToRules(full.Tree) {
		return v, nil
	}
	return v, full
}

func keepsToRules(n *recipe.Node) bool {
	for _, c := range n.Choices {
		if !c.Domain.Allows(c.Value) {
			return false
		}
	}
	for _, kid := range n.Kids {
		if !keepsToRules(kid) {
			return false
		}
	}
	return true
}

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
	Replay(r *recipe.Recipe) (*recipe.Recipe, error)
	Encode(r *recipe.Recipe) ([]byte, error)
	// prepare builds the value of an input for the next call of run.
	prepare(input []byte) (seed.Seed, error)
	run(t testing.TB)
}

// ownInput returns the pinned case of an input that came from a person. What looks
// like a recipe must be one, or a stale one would quietly become another case.
func ownInput(in inputs, input []byte) (*recipe.Recipe, error) {
	if !recipe.Is(string(input)) {
		return in.Pin(input)
	}
	r, err := recipe.Parse(string(input))
	if err != nil {
		return nil, err
	}
	full, err := in.Replay(r)
	if err == nil && r.Pinned {
		return r, nil // the full tree would not spell the zeros that matter
	}
	return full, err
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
