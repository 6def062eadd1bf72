package fuzzinput

import (
	"errors"
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/seed"
)

// Builder builds values from choices, as a *plan.Gen does.
type Builder[T any] interface {
	Choose(s seed.Seed, c choice.Chooser) (T, error)
}

// The errors of [Encode] for a value that no input can hold.
var (
	ErrTooLarge = errors.New("the value is too large for the fuzzer to mutate")
	ErrNotUTF8  = errors.New("the value has a string that is not UTF-8, which the fuzzer never makes")
)

// Encode returns an input that decodes to the value of r, with any dictionary.
// The recipe must be pinned.
func Encode[T any](g Builder[T], r *recipe.Recipe) ([]byte, error) {
	e := encoder{Replayer: recipe.NewReplayer(r, nil)}
	if _, err := g.Choose(Root, &e); err != nil {
		return nil, err
	}
	if err := e.Finish(); err != nil {
		return nil, err
	}
	dice := mix.Split(r.Seed)
	// The head lets mutations reach the choices that the value does not have yet. It
	// is short beside a small value, so that most mutations go to the pins.
	data := append(appendHead(nil, &dice, min(minHead+len(e.pins)/8, startTags)), e.pins...)
	if e.collided || len(data) > MaxInput || e.elements > spareElements+len(data) {
		return nil, ErrTooLarge
	}
	return data, nil
}

// An encoder writes a pin for each choice of a replayer.
type encoder struct {
	*recipe.Replayer
	position position
	pins     []byte
	keys     map[uint64]bool
	collided bool
	elements int
}

func (e *encoder) Enter(step choice.Step) {
	if step.Kind == choice.Root {
		*e = encoder{Replayer: e.Replayer, keys: map[uint64]bool{}}
	}
	e.Replayer.Enter(step)
}

func (e *encoder) Choose(dom *choice.Domain, at *choice.Place) (choice.Value, error) {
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
