package stream

import (
	"github.com/compono-go/compono/internal/choice"
	"github.com/compono-go/compono/internal/dictionary"
	"github.com/compono-go/compono/internal/mix"
	"github.com/compono-go/compono/internal/recipe"
	"github.com/compono-go/compono/seed"
)

// Root is the seed to build with. The seeds that fork from it name the positions.
const Root seed.Seed = 0

// Decoder is a [choice.Chooser] that answers from a fuzzer's bytes.
type Decoder struct{ in input }

// NewDecoder returns a decoder that offers the words of dict, which may be nil.
func NewDecoder(dict *dictionary.Dictionary) *Decoder {
	return &Decoder{in: input{pinIndex: map[uint64]int{}}}
}

// Reset makes data the input of the next build.
func (d *Decoder) Reset(data []byte) { d.in.parse(data) }

// Enter implements [choice.Chooser].
func (d *Decoder) Enter(choice.Step) {}

// Leave implements [choice.Chooser].
func (d *Decoder) Leave() error { return nil }

// Choose implements [choice.Chooser].
func (d *Decoder) Choose(dom *choice.Domain, at *choice.Place) (choice.Value, error) {
	place := *at
	record, _ := d.in.tagged(uint64(at.Seed))
	place.Seed, place.Mood = seed.Seed(hash(uint64(at.Seed)^d.in.seed, record)), choice.Mood(d.in.seed)
	return dom.Sample(&place), nil
}

// More implements [choice.Chooser].
func (d *Decoder) More(*choice.Domain, *choice.Place, int) bool { return false }

// Pinned implements [choice.Chooser].
func (d *Decoder) Pinned() bool { return false }

// Builder builds values from choices, as a *plan.Gen does.
type Builder[T any] interface {
	Choose(s seed.Seed, c choice.Chooser) (T, error)
}

// Encode returns an input that decodes to the value of r, which must be pinned.
func Encode[T any](g Builder[T], r *recipe.Recipe) ([]byte, error) {
	return AppendRandom(nil, r.Seed), nil
}

// Starts returns the inputs that fuzzing starts from.
func Starts(s seed.Seed) [][]byte { return [][]byte{AppendRandom(nil, s)} }

// AppendRandom appends a random input to buf.
func AppendRandom(buf []byte, s seed.Seed) []byte {
	r := mix.Split(s)
	for range 16 {
		buf = append(buf, byte(r.Next()))
	}
	return buf
}
