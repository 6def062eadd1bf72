package fuzzinput

import (
	"errors"
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/seed"
)

// The errors of an [Encoder] for a case that no input can hold.
var (
	ErrTooLarge = errors.New("the value is too large for the fuzzer to mutate")
	ErrNotUTF8  = errors.New("the value has a string that is not UTF-8, which the fuzzer never makes")
)

// Encoder is a [choice.Chooser] that replays a recipe, and writes a pin for each
// choice that it gives. It serves one case, which must be built with the seed [Root].
type Encoder struct {
	*recipe.Replayer
	seed     seed.Seed
	position position
	pins     []byte
	keys     map[uint64]bool
	collided bool // two choices have one key, so the input cannot tell them apart
	elements int
}

// NewEncoder returns the encoder of a pinned recipe.
func NewEncoder(r *recipe.Recipe) *Encoder {
	return &Encoder{Replayer: recipe.NewReplayer(r, nil), seed: r.Seed, keys: map[uint64]bool{}}
}

// Enter implements [choice.Chooser].
func (e *Encoder) Enter(step choice.Step) {
	if step.Kind == choice.Root {
		*e = Encoder{Replayer: e.Replayer, seed: e.seed, keys: map[uint64]bool{}}
	}
	e.Replayer.Enter(step)
}

// Choose implements [choice.Chooser].
func (e *Encoder) Choose(dom *choice.Domain, at *choice.Place) (choice.Value, error) {
	v, err := e.Replayer.Choose(dom, at)
	if err != nil {
		return v, err
	}
	if v.Kind == choice.Text && !dom.Allows(v) && !utf8.ValidString(v.Text) {
		return v, ErrNotUTF8
	}
	key := e.position.key(at)
	allowed := dom
	if !dom.Allows(v) {
		key, allowed = wideKey(key), dom.Widest()
	}
	key &= keyMask
	e.collided = e.collided || e.keys[key]
	e.keys[key] = true
	e.pins = appendPin(e.pins, key, v, allowed)
	if v.Kind == choice.Length {
		e.elements += int(v.Bits)
	} else if dom.Cyclic {
		e.elements++
	}
	return v, nil
}

// Bytes returns an input that decodes, with any dictionary, to the choices given so
// far. It does not check that the whole recipe was used: Finish does.
func (e *Encoder) Bytes() ([]byte, error) {
	// The header lets mutations reach the choices that the case does not have yet. It
	// is short beside a small case, so that most mutations go to the pins.
	rng := mix.Split(e.seed)
	data := append(appendHeader(nil, &rng, min(minHeader+len(e.pins)/8, startTags)), e.pins...)
	if e.collided || len(data) > MaxInput || e.elements > spareElements+len(data) {
		return nil, ErrTooLarge
	}
	return data, nil
}
