package recipe

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
)

// The limits of a recipe. A string or a collection is also bound by [choice.MaxLength].
const (
	// MaxSize is the most bytes of text.
	MaxSize = 64 << 20
	// MaxDepth is the most steps in one path.
	MaxDepth = 10_000
	// MaxNodes is the most fields and elements that the text can name or imply.
	MaxNodes = 1 << 23
	// MaxRuns is the most that [Recipe.Runs] can be.
	MaxRuns = 100_000
)

var (
	errSize   = fmt.Errorf("the recipe is larger than the limit of %d MiB", MaxSize>>20)
	errDepth  = fmt.Errorf("the path is deeper than the limit of %d steps", MaxDepth)
	errLength = fmt.Errorf("it asks for a length over the limit of %d", choice.MaxLength)
	errNodes  = fmt.Errorf("the recipe asks for more than the limit of %d fields and elements", MaxNodes)
)

// parseCount reads a length or an index.
func parseCount(text string) (int, error) {
	if text == "" || strings.Trim(text, "0123456789") != "" {
		return 0, fmt.Errorf("%q is not a whole number from 0 up", clip(text))
	}
	n, err := strconv.Atoi(text)
	if err != nil || n > choice.MaxLength {
		return 0, errLength
	}
	return n, nil
}
