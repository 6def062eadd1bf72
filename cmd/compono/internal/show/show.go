// Package show explains corpus files and recipes. It runs no test binary, so it
// works on a file from anywhere.
package show

import (
	"encoding/hex"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/compono-go/compono/cmd/compono/internal/target"
	"github.com/compono-go/compono/corpus"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/output/report"
)

// Input is one input, explained. It has either a Recipe or Args.
type Input struct {
	// File is empty for a recipe that was given as text.
	File   string  `json:",omitempty"`
	Recipe *Recipe `json:",omitempty"`
	Args   []Arg   `json:",omitempty"`
}

// Arg is one argument of a fuzz target.
type Arg struct {
	// Type and Value are spelled as in Go.
	Type, Value string
	// binary is the content of a long string or []byte that is not text.
	binary []byte
}

// Read explains source: a corpus file, a file that holds a recipe, or a recipe.
func Read(source string) (*Input, error) {
	if recipe.Is(source) {
		r, err := explainRecipe(source)
		return &Input{Recipe: r}, err
	}
	data, err := os.ReadFile(source)
	if err != nil {
		return nil, err
	}
	in := &Input{File: source}
	if err := in.fill(data); err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return in, nil
}

// recipeStart tells a recipe, even a damaged one, from an ordinary target's input
// such as "v1:pods".
var recipeStart = regexp.MustCompile(`^[\s\x{feff}]*v\d+:[\s\d-]+\{`)

func (in *Input) fill(data []byte) (err error) {
	if recipe.Is(string(data)) {
		in.Recipe, err = explainRecipe(string(data))
		return err
	}
	args, err := corpus.Unmarshal(data)
	if err != nil {
		return err
	}
	if data, ok := args[0].([]byte); ok && len(args) == 1 && recipeStart.Match(data) {
		in.Recipe, err = explainRecipe(string(data))
		return err
	}
	for _, arg := range args {
		in.Args = append(in.Args, explainArg(arg))
	}
	return nil
}

func explainArg(arg any) Arg {
	a := Arg{Type: reflect.TypeOf(arg).String(), Value: fmt.Sprint(arg)}
	if data, ok := target.Payload([]any{arg}); ok {
		a.Type, a.Value = strings.Replace(a.Type, "uint8", "byte", 1), strconv.Quote(string(data))
		if len(data) > 16 && isBinary(data) {
			a.binary = data
		}
	}
	return a
}

// isBinary reports whether so many bytes need escapes that a dump is easier to read.
func isBinary(data []byte) bool {
	odd := 0
	for _, r := range string(data) {
		if r == utf8.RuneError || r < ' ' && !strings.ContainsRune("\t\r\n", r) {
			odd++
		}
	}
	return odd > len(data)/4
}

// String lays the input out for a terminal, with a final newline.
func (in *Input) String() string {
	var lines []string
	if in.Recipe != nil {
		lines = in.Recipe.lines()
	}
	for _, arg := range in.Args {
		if arg.binary == nil {
			lines = append(lines, arg.Type+" "+arg.Value)
			continue
		}
		lines = append(lines, arg.Type+" of "+report.Count(len(arg.binary), "byte"))
		for row := range strings.Lines(hex.Dump(arg.binary)) {
			lines = append(lines, "    "+strings.TrimSuffix(row, "\n"))
		}
	}
	if in.File == "" {
		return report.Escape(strings.Join(lines, "\n")) + "\n"
	}
	return report.Escape(in.File+":\n    "+strings.Join(lines, "\n    ")) + "\n"
}
