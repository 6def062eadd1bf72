// Package convert is the private protocol by which the compono command has a test
// binary translate the inputs of its fuzz.Run targets. Only the binary knows a
// target's generator.
//
// The command sets [Variable] to a folder and runs the targets. Each fuzz.Run
// target then runs no body. In the subfolder that has its name it creates [Out],
// which tells it from an ordinary target, and translates the files of [Pin],
// [PinPlain], [Check] and [Encode] into it. Files hold raw bytes, and keep their names.
package convert

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Variable is the environment variable that names the folder.
const Variable = "COMPONO_CONVERT"

// The folders of one target.
const (
	Pin      = "pin"       // inputs of go test -fuzz, to become pinned recipes
	PinPlain = "pin-plain" // the same, from an engine that had no dictionary
	Check    = "check"     // recipes, to become empty files if they fit the generator
	Encode   = "encode"    // recipes, to become inputs that can be mutated
	Out      = "out"       // the results
)

// ErrorSuffix ends the name of a result that holds the reason why there is none.
const ErrorSuffix = ".err"

// Answer translates each file in the folder kind of a target's folder dir.
func Answer(dir, kind string, translate func([]byte) ([]byte, error)) error {
	if err := os.MkdirAll(filepath.Join(dir, Out), 0o777); err != nil {
		return err
	}
	files, err := os.ReadDir(filepath.Join(dir, kind))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, file := range files {
		input, err := os.ReadFile(filepath.Join(dir, kind, file.Name()))
		if err != nil {
			return err
		}
		path := filepath.Join(dir, Out, file.Name())
		result, err := translate(input)
		if err != nil {
			path, result = path+ErrorSuffix, []byte(err.Error())
		}
		if err := os.WriteFile(path, result, 0o666); err != nil {
			return err
		}
	}
	return nil
}
