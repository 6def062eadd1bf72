// Package corpusfile names and writes the files of a corpus folder, where go test
// fails on any file that is half written or is not a corpus file.
package corpusfile

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
)

// Name returns the name that Go's fuzzer gives a corpus file with this content.
func Name(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%x", sum[:8])
}

// Write creates or replaces the file at path, and the folders above it. A reader
// sees the old content or the new, and never another file in the same folder,
// even if the process is killed.
func Write(path string, data []byte) error {
	dir := filepath.Dir(path)
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		// The parent is out of a reader's sight, but may be read-only or on another disk.
		if err = writeVia(filepath.Join(dir, ".."), path, data); err != nil {
			err = writeVia(dir, path, data)
		}
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// writeVia stages the file in a new folder below parent. A folder is harmless if
// it is left behind, because go test skips those.
func writeVia(parent, path string, data []byte) error {
	stage, err := os.MkdirTemp(parent, ".compono-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	staged := filepath.Join(stage, "new")
	if err := os.WriteFile(staged, data, 0o666); err != nil {
		return err
	}
	return os.Rename(staged, path)
}
