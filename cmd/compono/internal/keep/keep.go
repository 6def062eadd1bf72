// Package keep moves what the fuzzer has learned from the build cache into testdata.
//
// It runs every input alone to see which statements it covers, and saves a small set
// of cached inputs that covers all that the saved ones lack. It deletes nothing.
package keep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/compono-go/compono/cmd/compono/internal/target"
	"github.com/compono-go/compono/cmd/compono/internal/testbin"
	"github.com/compono-go/compono/corpus"
	"github.com/compono-go/compono/internal/data/corpusfile"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/host/convert"
)

// Plan is what keep does for one target.
type Plan struct {
	Package, Target string
	// Cached counts the files in the cache. Unusable counts those that are damaged or
	// no longer fit the target, which Go's fuzzer passes over too.
	Cached, Unusable int
	// Skipped counts the cached inputs that the body of a fuzz.Run target skips.
	Skipped int `json:",omitempty"`
	// Before and After count the statements that passing saved inputs cover.
	Before, After int
	// Pin has the saved files that change from raw bytes to a recipe, and Add the new ones.
	Pin, Add []File
	// Failing counts the cached inputs that fail and are not saved yet. The smallest
	// is added as Failure, and Report is its output.
	Failing int
	Failure string `json:",omitempty"`
	Report  string `json:",omitempty"`
}

// File is a file to write.
type File struct {
	Path string
	// From is the cached input that it comes from.
	From    string `json:",omitempty"`
	content []byte
}

// Apply writes the plan's files.
func (p *Plan) Apply() error {
	for _, file := range slices.Concat(p.Pin, p.Add) {
		if err := corpusfile.Write(file.Path, file.content); err != nil {
			return err
		}
	}
	return nil
}

type job struct {
	Plan
	target    target.Target
	sandbox   *testbin.Sandbox
	converter *testbin.Converter // nil for an ordinary target
	blocks    blocks
}

// Make plans the work for t, and writes nothing. The packages that coverPkg matches
// are those whose coverage counts. If it is empty, they are the target's module.
func Make(ctx context.Context, builder *testbin.Builder, t target.Target, coverPkg string) (*Plan, error) {
	j := &job{target: t, blocks: blocks{ids: map[string]block{}}}
	j.Plan = Plan{Package: t.Package.ImportPath, Target: t.Name, Pin: []File{}, Add: []File{}}
	saved, savedErr := t.Saved()
	var err error
	j.Cached, err = t.CountCached()
	if err := errors.Join(t.CheckEditable(), savedErr, err); err != nil {
		return nil, err
	}
	binary, err := builder.Build(ctx, t.Package, "-covermode=atomic", "-coverpkg="+cmp.Or(coverPkg, t.Package.Module+"/..."))
	if err != nil {
		return nil, err
	}
	if j.converter, err = binary.Converter(ctx, t); err != nil {
		return nil, err
	}
	if err := j.pinSaved(ctx, saved); err != nil {
		return nil, err
	}
	if j.Cached == 0 {
		return &j.Plan, nil
	}
	if j.sandbox, err = binary.NewSandbox(ctx, t); err != nil {
		return nil, err
	}
	cached, err := j.usableCache(ctx)
	if err != nil {
		return nil, err
	}
	j.Unusable = j.Cached - len(cached)
	if len(cached) > 0 {
		err = j.addFromCache(ctx, saved, cached)
	}
	return &j.Plan, err
}

// pinSaved plans to replace the raw inputs among saved with recipes. They keep their names,
// which a bug report may quote.
func (j *job) pinSaved(ctx context.Context, saved []corpus.Entry) error {
	if j.converter == nil {
		return nil
	}
	inputs := make([]testbin.Input, len(saved))
	for i, entry := range saved {
		data, ok := onlyBytes(entry.Args)
		if !ok {
			return fmt.Errorf("%s: a saved case of fuzz.Run holds one []byte; move this file elsewhere", entry.Path)
		}
		inputs[i] = testbin.Input{Source: entry.Path, Data: data}
	}
	if err := j.converter.CheckRecipes(ctx, inputs); err != nil {
		return err
	}
	if err := j.converter.Convert(ctx, convert.Pin, inputs); err != nil {
		return err
	}
	var errs []error
	for i, in := range inputs {
		errs = append(errs, in.Err)
		if data, _ := onlyBytes(saved[i].Args); !recipe.Is(string(data)) {
			saved[i].Args = []any{in.Data}
			content, err := corpus.Marshal(in.Data)
			j.Pin, errs = append(j.Pin, File{Path: in.Source, content: content}), append(errs, err)
		}
	}
	return errors.Join(errs...)
}

func onlyBytes(args []any) ([]byte, bool) {
	data, ok := args[0].([]byte)
	return data, ok && len(args) == 1
}

// usableCache returns the cached inputs that the target can run, as they would be saved.
func (j *job) usableCache(ctx context.Context) ([]corpus.Entry, error) {
	cached, _ := j.target.Cached() // the damaged ones are counted as unusable
	if j.converter != nil {
		return j.pinCached(ctx, cached)
	}
	var err error
	var usable []corpus.Entry
	fits := map[string]bool{}
	for _, entry := range cached {
		signature := ""
		for _, arg := range entry.Args {
			signature += fmt.Sprintf("%T,", arg)
		}
		if _, known := fits[signature]; !known {
			if fits[signature], err = j.sandbox.Accepts(ctx, entry.Args...); err != nil {
				return nil, err
			}
		}
		if fits[signature] {
			usable = append(usable, entry)
		}
	}
	return usable, nil
}

func (j *job) pinCached(ctx context.Context, cached []corpus.Entry) ([]corpus.Entry, error) {
	var inputs []testbin.Input
	for _, entry := range cached {
		if data, ok := onlyBytes(entry.Args); ok {
			inputs = append(inputs, testbin.Input{Source: entry.Path, Data: data})
		}
	}
	if err := j.converter.Convert(ctx, convert.Pin, inputs); err != nil {
		return nil, err
	}
	var pinned []corpus.Entry
	for _, in := range inputs {
		if in.Err == nil {
			pinned = append(pinned, corpus.Entry{Path: in.Source, Args: []any{in.Data}})
		}
	}
	return pinned, nil
}
