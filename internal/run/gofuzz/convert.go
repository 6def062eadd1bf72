package gofuzz

import (
	"bytes"
	"errors"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/host/convert"
	"github.com/compono-go/compono/internal/search/dictionary"
)

// convert answers the compono command, whose files for this target are in dir.
func (t target) convert(dir string) {
	t.f.Helper()
	plain := t.inputs(nil)
	err := errors.Join(
		convert.Answer(dir, convert.Pin, t.pinAsWorker()),
		convert.Answer(dir, convert.PinPlain, func(input []byte) ([]byte, error) { return text(ownInput(plain, input)) }),
		convert.Answer(dir, convert.Check, parsing(func(r *recipe.Recipe) ([]byte, error) {
			_, err := plain.Replay(r)
			return nil, err
		})),
		convert.Answer(dir, convert.Encode, parsing(plain.Encode)),
	)
	if check(t.f, err) {
		t.f.SkipNow()
	}
}

// pinAsWorker returns a function that reads an input as a worker does, unless it
// is a saved case. Only its source tells such a case from the fuzzer's mutant of one.
func (t target) pinAsWorker() func([]byte) ([]byte, error) {
	var in inputs
	isSaved := map[string]bool{}
	return func(input []byte) ([]byte, error) {
		if in == nil { // most requests only ask whose target this is, so read the source late
			in = t.inputs(dictionary.Read("."))
			for _, entry := range readFolder(t.f.Name()).entries {
				isSaved[string(bytes.TrimSpace(inputOf(entry)))] = true
			}
		}
		if isSaved[string(bytes.TrimSpace(input))] {
			return text(ownInput(in, input))
		}
		return text(in.Pin(input))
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

func text(r *recipe.Recipe, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return []byte(r.String()), nil
}
