// Package corpus reads and writes the "go test fuzz v1" files that Go's fuzzer
// keeps in testdata/fuzz and in the build cache. It works for any fuzz target.
//
// A file holds the arguments of one call. As for [testing.F.Add], each has exactly
// one of these types: []byte, string, bool, float32, float64, int, int8, int16,
// int32 (rune), int64, uint, uint8 (byte), uint16, uint32 or uint64.
//
// A file does not say which target it is for, so nothing here checks that its
// arguments fit one.
package corpus

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/compono-go/compono/internal/data/corpusfile"
)

// Entry is one corpus file.
type Entry struct {
	// Path is the folder that was read, joined with the file's name.
	Path string
	// Args are the arguments for the fuzz target, after its *testing.T.
	Args []any
}

// Write saves args as a corpus file in dir, which it creates if needed, and returns
// the file's path. It names the file as Go does, by a hash of its content, so
// writing the same arguments twice leaves one file.
//
// The write is atomic: go test never meets a partial or temporary file in dir, even
// if the process is killed or others write at the same time.
func Write(dir string, args ...any) (path string, err error) {
	data, err := Marshal(args...)
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, corpusfile.Name(data))
	if err := corpusfile.Write(path, data); err != nil {
		return "", err
	}
	return path, nil
}

// ReadDir reads the corpus files in dir, sorted by name. Like go test, it skips
// subfolders and takes a missing dir for an empty corpus.
//
// If some files cannot be read, ReadDir returns the others, and an error with a
// line for each bad file that gives its path and the cause.
func ReadDir(dir string) ([]Entry, error) {
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var entries []Entry
	var errs []error
	for _, file := range files {
		if file.IsDir() {
			continue
		}
		entry, err := readFile(filepath.Join(dir, file.Name()))
		if err != nil {
			errs = append(errs, err)
			continue
		}
		entries = append(entries, entry)
	}
	return entries, errors.Join(errs...)
}

func readFile(path string) (Entry, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Entry{}, err
	}
	args, err := Unmarshal(data)
	if errors.Is(err, errNotCorpus) {
		return Entry{}, fmt.Errorf("%s: %w; go test reads every file in this folder, so move it elsewhere", path, err)
	}
	if err != nil {
		return Entry{}, fmt.Errorf("%s: %w", path, err)
	}
	return Entry{Path: path, Args: args}, nil
}
