package gofuzz

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/compono-go/compono/corpus"
	"github.com/compono-go/compono/internal/data/corpusfile"
)

// folder is a target's corpus as it was before fuzzing. Go does not tell a target
// which file it wrote, so that is found by comparing.
type folder struct {
	dir     string
	entries []corpus.Entry
}

func readFolder(target string) folder {
	dir := filepath.Join("testdata", "fuzz", target)
	entries, _ := corpus.ReadDir(dir) // a bad file has failed the test already, or is not Go's
	return folder{dir, entries}
}

// crasher is the file in which Go has saved a failing input.
type crasher struct {
	path  string
	input []byte
	// replaced is the saved case that had the same name, if any. Go names a file by
	// its bytes, so an input that fails twice overwrites what it was pinned as before.
	replaced []any
}

// crasher returns the file that is new or changed, or nil.
func (before folder) crasher() *crasher {
	now, _ := corpus.ReadDir(before.dir)
	for _, entry := range now {
		c := &crasher{path: entry.Path, input: inputOf(entry)}
		i := slices.IndexFunc(before.entries, func(old corpus.Entry) bool { return old.Path == entry.Path })
		if i < 0 {
			return c
		}
		if old := before.entries[i]; !bytes.Equal(inputOf(old), c.input) {
			c.replaced = old.Args
			return c
		}
	}
	return nil
}

func inputOf(entry corpus.Entry) []byte {
	input, _ := entry.Args[0].([]byte)
	return input
}

// keep makes the file hold a recipe. Its name stays, since Go has printed it.
func (c *crasher) keep(recipe string) (path string, err error) {
	return c.path, c.write([]byte(recipe))
}

func (c *crasher) write(args ...any) error {
	content, err := corpus.Marshal(args...)
	if err != nil {
		return err
	}
	return corpusfile.Write(c.path, content)
}

// undo leaves the folder as it was before Go wrote the file.
func (c *crasher) undo() error {
	if c.replaced != nil {
		return c.write(c.replaced...)
	}
	err := os.Remove(c.path)
	for dir := filepath.Dir(c.path); dir != "." && os.Remove(dir) == nil; {
		dir = filepath.Dir(dir) // only an empty folder can be removed
	}
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}
