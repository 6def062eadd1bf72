package dictionary

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/compono-go/compono/internal/data/choice"
)

// A crasher must decode in the coordinator as it did in the worker, even if the
// user edits the source meanwhile. So the coordinator alone reads the source.
const (
	fileVariable = "COMPONO_DICTIONARY"
	lineFormat   = "%q %d %d %d %q\n"
)

// Share reads the dictionary of the package under test, and leaves it for the
// workers that this process starts before t ends.
func Share(t testing.TB) (*Dictionary, error) {
	d, file := Read("."), filepath.Join(t.TempDir(), "dictionary")
	if err := os.WriteFile(file, d.marshal(), 0o600); err != nil {
		return nil, fmt.Errorf("passing the dictionary to the fuzzer's workers: %w", err)
	}
	t.Setenv(fileVariable, file)
	return d, nil
}

// Shared returns, in a worker, the dictionary that its coordinator shared.
func Shared() (*Dictionary, error) {
	text, err := os.ReadFile(os.Getenv(fileVariable))
	if err != nil {
		return nil, fmt.Errorf("reading the dictionary of the fuzzer's coordinator: %w", err)
	}
	d := newDictionary()
	for line := range strings.Lines(string(text)) {
		var (
			key  string
			role Role
			word choice.Value
		)
		if _, err := fmt.Sscanf(line, lineFormat, &key, &role, &word.Kind, &word.Bits, &word.Text); err != nil || role >= roles {
			return nil, fmt.Errorf("the dictionary in $%s has the damaged line %.80q", fileVariable, line)
		}
		d.add(key, role, word)
	}
	return d, nil
}

func (d *Dictionary) marshal() (text []byte) {
	for key, words := range d.words {
		for role, list := range words {
			for _, word := range list {
				text = fmt.Appendf(text, lineFormat, key, role, word.Kind, word.Bits, word.Text)
			}
		}
	}
	return text
}
