package testbin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/compono-go/compono/cmd/compono/internal/target"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/host/convert"
)

// A Converter turns the raw inputs of a fuzz.Run target into recipes, and back. Only
// the test binary has the generator that is needed, so it does the work.
type Converter struct {
	binary *Binary
	target target.Target
}

// Input is the bytes of one input, or the reason why there are none.
type Input struct {
	// Source says where the input came from, for messages.
	Source string
	Data   []byte
	Err    error
}

// Converter starts t without running any input. It returns nil if t is an ordinary
// target, and an error if t fails that early.
func (b *Binary) Converter(ctx context.Context, t target.Target) (*Converter, error) {
	c := &Converter{binary: b, target: t}
	job, err := c.request(ctx, convert.Pin, nil)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(job, convert.Out)); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return c, nil
}

// Convert applies one of the conversions of package convert to the inputs that have
// no error yet, in place.
func (c *Converter) Convert(ctx context.Context, conversion string, inputs []Input) error {
	if len(inputs) == 0 {
		return nil
	}
	job, err := c.request(ctx, conversion, inputs)
	if err != nil {
		return err
	}
	for i := range inputs {
		in, result := &inputs[i], filepath.Join(job, convert.Out, strconv.Itoa(i))
		if in.Err != nil {
			continue
		}
		if cause, err := os.ReadFile(result + convert.ErrorSuffix); err == nil {
			in.Err = fmt.Errorf("%s: %s", in.Source, strings.TrimSpace(string(cause)))
		} else if in.Data, err = os.ReadFile(result); err != nil {
			return fmt.Errorf("%s did not convert %s; use the version of compono that its module requires: %w", c.target, in.Source, err)
		}
	}
	return nil
}

// CheckRecipes sets the error of each input that looks like a recipe and is damaged or
// stale. Pinning would take such an input for raw bytes, and so for another case.
func (c *Converter) CheckRecipes(ctx context.Context, inputs []Input) error {
	var recipes []Input
	var origins []*Input
	for i, in := range inputs {
		if recipe.Is(string(in.Data)) {
			recipes, origins = append(recipes, in), append(origins, &inputs[i])
		}
	}
	err := c.Convert(ctx, convert.Check, recipes)
	for i, origin := range origins {
		origin.Data, origin.Err = bytes.TrimSpace(origin.Data), recipes[i].Err
	}
	return err
}

// request runs the target once, and returns the folder in which it answered.
func (c *Converter) request(ctx context.Context, conversion string, inputs []Input) (string, error) {
	root, err := os.MkdirTemp(c.binary.scratch, "")
	if err != nil {
		return "", err
	}
	job := filepath.Join(root, c.target.Name)
	if err := os.MkdirAll(filepath.Join(job, conversion), 0o777); err != nil {
		return "", err
	}
	for i, in := range inputs {
		if in.Err != nil {
			continue
		}
		if err := os.WriteFile(filepath.Join(job, conversion, strconv.Itoa(i)), in.Data, 0o666); err != nil {
			return "", err
		}
	}
	env := []string{convert.Variable + "=" + root}
	err = c.binary.test(ctx, c.target.Package.Dir, env, "-test.run=^"+c.target.Name+"$/^$", "-test.timeout=10m")
	if failure := (*Failure)(nil); errors.As(err, &failure) {
		return "", fmt.Errorf("%s fails before it runs any input:\n%s", c.target, failure.Output)
	}
	return job, err
}
