package keep

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/compono-go/compono/corpus"
	"github.com/compono-go/compono/internal/data/corpusfile"
)

// addFromCache plans to save the cached inputs that add coverage, and one that fails.
func (j *job) addFromCache(ctx context.Context, savedEntries, cachedEntries []corpus.Entry) error {
	seen := map[string]bool{}
	saved, err := distinct(savedEntries, seen)
	if err != nil {
		return err
	}
	cached, err := distinct(cachedEntries, seen)
	if err != nil {
		return err
	}
	all := slices.Concat(saved, cached)
	if err := j.measure(ctx, all); err != nil {
		return err
	}
	j.Skipped = len(cached)
	cached = slices.DeleteFunc(cached, (*input).skipped)
	j.Skipped -= len(cached)
	// Among equals, the smaller file is easier to review.
	slices.SortStableFunc(cached, func(a, b *input) int { return cmp.Compare(len(a.file), len(b.file)) })
	have := union(saved...)
	j.Before, j.After = j.blocks.countStatements(have), j.blocks.countStatements(union(all...))
	for _, in := range choose(cached, have) {
		j.add(in)
	}
	failing := slices.DeleteFunc(cached, func(in *input) bool { return in.failure == nil })
	if j.Failing = len(failing); j.Failing > 0 {
		// Hundreds may fail for one cause. The others stay in the cache for the next run.
		j.Failure, j.Report = j.add(failing[0]), failing[0].failure.Output
	}
	if j.After == 0 && j.Failing == 0 && slices.ContainsFunc(all, func(in *input) bool { return in.failure == nil }) {
		return fmt.Errorf("%s: its inputs cover no statement outside test files; name the code under test with -coverpkg", j.target)
	}
	return nil
}

func (j *job) add(in *input) (path string) {
	path = filepath.Join(j.target.SavedDir(), corpusfile.Name(in.file))
	j.Add = append(j.Add, File{Path: path, From: in.Path, content: in.file})
	return path
}

// distinct returns the entries that are not in seen, and adds them to it.
func distinct(entries []corpus.Entry, seen map[string]bool) ([]*input, error) {
	var inputs []*input
	for _, entry := range entries {
		file, err := corpus.Marshal(entry.Args...)
		if err != nil {
			return nil, err
		}
		if !seen[string(file)] {
			seen[string(file)] = true
			inputs = append(inputs, &input{Entry: entry, file: file})
		}
	}
	return inputs, nil
}
