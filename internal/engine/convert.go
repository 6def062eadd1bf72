package engine

import (
	"errors"

	"github.com/compono-go/compono/internal/convert"
	"github.com/compono-go/compono/internal/dictionary"
	"github.com/compono-go/compono/internal/recipe"
)

// convert answers the compono command, whose files for this target are in dir.
func (t target) convert(dir string) {
	t.f.Helper()
	plain := t.inputs(nil)
	var worded inputs // most requests only ask whose target this is, so read the source late
	err := errors.Join(
		convert.Answer(dir, convert.PinPlain, func(input []byte) ([]byte, error) { return pinText(plain, input) }),
		convert.Answer(dir, convert.Pin, func(input []byte) ([]byte, error) {
			if worded == nil {
				worded = t.inputs(dictionary.Read("."))
			}
			return pinText(worded, input)
		}),
		convert.Answer(dir, convert.Check, parsing(func(r *recipe.Recipe) ([]byte, error) { return nil, plain.Check(r) })),
		convert.Answer(dir, convert.Encode, parsing(plain.Encode)),
	)
	if check(t.f, err) {
		t.f.SkipNow()
	}
}

func parsing(translate func(*recipe.Recipe) ([]byte, error)) func([]byte) ([]byte, error) {
	return func(text []byte) ([]byte, error) {
		r, err := recipe.Parse(string(text))
		if err != nil {
			return nil, err
		}
		return translate(r)
	}
}

func pinText(in inputs, input []byte) ([]byte, error) {
	r, err := in.Pin(input)
	if err != nil {
		return nil, err
	}
	return []byte(r.String()), nil
}
