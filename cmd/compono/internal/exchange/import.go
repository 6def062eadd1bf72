// Package exchange converts between Go's corpus files and the raw files of libFuzzer
// and OSS-Fuzz, each of which holds the bytes of one input and nothing else.
package exchange

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/compono-go/compono/cmd/compono/internal/target"
	"github.com/compono-go/compono/cmd/compono/internal/testbin"
	"github.com/compono-go/compono/corpus"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/host/convert"
)

// Import saves the inputs in sources for t, in testdata or else in the cache, and
// returns the files that it wrote. A source is a raw file, a folder or a zip archive
// of them, or a recipe. An input that cannot be used does not stop the others.
func Import(ctx context.Context, builder *testbin.Builder, t target.Target, sources []string, toCache bool) ([]string, error) {
	inputs, err := readSources(sources)
	if err := errors.Join(err, t.CheckEditable()); err != nil {
		return nil, err
	}
	binary, err := builder.Build(ctx, t.Package)
	if err != nil {
		return nil, err
	}
	asString, err := adapt(ctx, binary, t, inputs, toCache)
	if err != nil {
		return nil, err
	}
	dir := t.SavedDir()
	if toCache {
		dir = t.CacheDir()
	}
	var written []string
	var errs []error
	for _, in := range inputs {
		if in.Err != nil {
			errs = append(errs, in.Err)
			continue
		}
		var arg any = in.Data
		if asString {
			arg = string(in.Data)
		}
		path, err := corpus.Write(dir, arg)
		if err != nil {
			return written, err
		}
		written = append(written, path)
	}
	return written, errors.Join(errs...)
}

// adapt changes the inputs to what the target reads, and reports whether it wants
// them as strings.
func adapt(ctx context.Context, binary *testbin.Binary, t target.Target, inputs []testbin.Input, toCache bool) (asString bool, err error) {
	converter, err := binary.Converter(ctx, t)
	if err != nil {
		return false, err
	}
	if converter != nil {
		if err := converter.CheckRecipes(ctx, inputs); err != nil {
			return false, err
		}
		if err := converter.Convert(ctx, convert.PinPlain, inputs); err != nil || !toCache {
			return false, err
		}
		// The text of a recipe would not survive mutation.
		return false, converter.Convert(ctx, convert.Encode, inputs)
	}
	if slices.ContainsFunc(inputs, func(in testbin.Input) bool { return in.Source == givenRecipe }) {
		return false, fmt.Errorf("%s does not call fuzz.Run, so it would take a recipe for plain text; name the target that printed it", t)
	}
	sandbox, err := binary.NewSandbox(ctx, t)
	if err != nil {
		return false, err
	}
	if ok, err := sandbox.Accepts(ctx, []byte{}); ok || err != nil {
		return false, err
	}
	if ok, err := sandbox.Accepts(ctx, ""); ok || err != nil {
		return true, err
	}
	return false, fmt.Errorf("%s: %w", t, errNotRaw)
}

var errNotRaw = errors.New("a raw file can stand only for one []byte or one string, and this target takes other arguments")

// givenRecipe is the Source of a recipe on the command line.
const givenRecipe = "the recipe"

func readSources(sources []string) ([]testbin.Input, error) {
	var inputs []testbin.Input
	for _, source := range sources {
		found, err := readSource(source)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%s holds no files", source)
		}
		inputs = append(inputs, found...)
	}
	// ClusterFuzzLite writes its log of each crash beside the input, as crash-1234.summary.
	inputs = slices.DeleteFunc(inputs, func(in testbin.Input) bool { return filepath.Ext(in.Source) == ".summary" })
	if len(inputs) == 0 {
		return nil, errors.New("a .summary file is the log of a crash; import the file that has its name without .summary")
	}
	return inputs, nil
}

func readSource(source string) ([]testbin.Input, error) {
	if recipe.Is(source) {
		return []testbin.Input{{Source: givenRecipe, Data: []byte(source)}}, nil
	}
	info, err := os.Stat(source)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return readTree(source, os.DirFS(source))
	case isZip(source):
		archive, err := zip.OpenReader(source)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
		inputs, err := readTree(source, archive)
		return inputs, errors.Join(err, archive.Close())
	}
	data, err := os.ReadFile(source)
	return []testbin.Input{rawInput(source, data)}, err
}

func isZip(path string) bool { return strings.EqualFold(filepath.Ext(path), ".zip") }

func readTree(name string, tree fs.FS) ([]testbin.Input, error) {
	var inputs []testbin.Input
	err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(tree, path)
		inputs = append(inputs, rawInput(filepath.Join(name, path), data))
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return inputs, nil
}

// rawInput refuses a file in Go's format, which would become an input that spells
// "go test fuzz v1" and tests nothing.
func rawInput(source string, data []byte) testbin.Input {
	in := testbin.Input{Source: source, Data: data}
	if strings.HasPrefix(string(data), "go test fuzz v") {
		in.Err = fmt.Errorf("%s is a Go corpus file already; copy it into the target's folder as it is", source)
	}
	return in
}
