package saved

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/compono-go/compono/corpus"
	"github.com/compono-go/compono/internal/data/recipe"
)

// InPackage resolves a path against the folder in which go test started this process.
func InPackage(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(packageDir, path)
}

// ReadFile returns the case in one file, which is a saved case or holds only a recipe.
func ReadFile(path string) (*recipe.Recipe, error) {
	data, err := os.ReadFile(InPackage(path))
	if err != nil {
		return nil, fmt.Errorf("%w; if the file is on another machine, copy the report's Recipe line into it", err)
	}
	if recipe.Is(string(data)) {
		return recipe.Parse(string(data))
	}
	args, err := corpus.Unmarshal(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return parse(args)
}
