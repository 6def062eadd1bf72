package stream

import (
	"errors"

	"github.com/compono-go/compono/internal/choice"
	"github.com/compono-go/compono/internal/mix"
	"github.com/compono-go/compono/internal/recipe"
	"github.com/compono-go/compono/seed"
)

// Builder builds values from choices, as a *plan.Gen does.
type Builder[T any] interface {
	Choose(s seed.Seed, c choice.Chooser) (T, error)
}

// ErrTooLarge is the error of [Encode] for a value that no input can hold.
var ErrTooLarge = errors.New("the value is too large for the fuzzer to mutate")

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
	// The head lets mutations reach the choices that the value does not have yet.
	data := append(appendHead(nil, &dice, startTags), e.pins...)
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
	key := e.position.key(at) & keyMask
	e.collided = e.collided || e.keys[key]
	e.keys[key] = true
	e.pins = appendPin(e.pins, key, v)
	if v.Kind == choice.Length {
		e.elements += int(v.Bits)
	} else if dom.Cyclic {
		e.elements++
	}
	return v, err
}
