// Package saved keeps failing cases in testdata/fuzz, as Go corpus files that each
// hold one recipe.
package saved

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/compono-go/compono/corpus"
	"github.com/compono-go/compono/internal/data/recipe"
)

// packageDir is where go test started this process.
var packageDir, _ = os.Getwd()

// Folder holds the saved cases of one property. The zero Folder holds none.
type Folder struct {
	// dir is below the working directory, and home is the same below the package.
	dir, home string
}

// Open returns the folder of a test's nth property, from 1, below the working
// directory. It stays there if a body changes that directory. If the test has
// changed it already, the package's own cases still load.
func Open(test string, nth int) Folder {
	dir := Dir(test, nth)
	home := filepath.Join(packageDir, dir)
	if abs, err := filepath.Abs(dir); err == nil {
		dir = abs
	}
	return Folder{dir, home}
}

// File is one saved case.
type File struct {
	// Path is relative to the package, if the file lies in it.
	Path   string
	Recipe *recipe.Recipe
}

// Load returns the cases in the folder, sorted by name, and an error with a line
// for each file that does not hold one.
func (f Folder) Load() ([]File, error) {
	if f.dir == "" {
		return nil, nil
	}
	entries, err := corpus.ReadDir(f.dir)
	if !sameFolder(f.dir, f.home) {
		more, moreErr := corpus.ReadDir(f.home)
		entries, err = append(more, entries...), errors.Join(moreErr, err)
	}
	var errs []error
	if err != nil {
		errs = append(errs, errors.New(shown(err.Error())))
	}
	var files []File
	for _, entry := range entries {
		if r, err := parse(entry.Args); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", shown(entry.Path), err))
		} else {
			files = append(files, File{shown(entry.Path), r})
		}
	}
	return files, errors.Join(errs...)
}

func sameFolder(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return a == b || errX == nil && errY == nil && os.SameFile(x, y)
}

func parse(args []any) (*recipe.Recipe, error) {
	data, ok := args[0].([]byte)
	if !ok || len(args) != 1 {
		return nil, errors.New(`not a recipe: a saved case holds one []byte("v1:..."); move this file elsewhere or delete it`)
	}
	if !recipe.Is(strings.TrimSpace(string(data))) {
		return nil, fmt.Errorf("not a recipe: it holds %.40q, and a saved case starts with v1:; move this file elsewhere or delete it", data)
	}
	return recipe.Parse(string(data))
}

// Keeper returns a function that saves the successive forms of one case, and
// returns the file's path. Each form replaces the one before it, which is removed
// only afterwards, so a kill at any moment leaves the case on disk.
func (f Folder) Keeper() func(recipe string) (path string, err error) {
	older := map[string]bool{}
	entries, _ := os.ReadDir(f.dir) // a folder that cannot be read has nothing to protect
	for _, entry := range entries {
		older[entry.Name()] = true
	}
	previous := ""
	return func(recipe string) (string, error) {
		path, err := corpus.Write(f.dir, []byte(recipe))
		if err != nil {
			return "", errors.New(shown(err.Error()))
		}
		if previous != "" && previous != path && !older[filepath.Base(previous)] {
			_ = os.Remove(previous) // if it stays, it is still a case that fails
		}
		previous = path
		return shown(path), nil
	}
}

// shown makes the paths in text relative to the package.
func shown(text string) string {
	return strings.ReplaceAll(text, filepath.Join(packageDir, "testdata"), "testdata")
}
