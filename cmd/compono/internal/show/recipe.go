package show

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// Recipe is a recipe, taken apart.
type Recipe struct {
	// Text is the recipe on one line, for COMPONO_SEED.
	Text string
	// Seed is text, because JSON readers round a number of 64 bits.
	Seed string
	// Pinned says that what Pins leave out is zero, and not the seed's.
	Pinned bool
	Pins   []Pin
}

// Pin is the value that a recipe sets at one path. The path of the whole value is ".".
type Pin struct{ Path, Value string }

func explainRecipe(text string) (*Recipe, error) {
	parsed, err := recipe.Parse(text)
	if err != nil {
		return nil, err
	}
	r := &Recipe{Text: parsed.String(), Seed: parsed.Seed.String(), Pinned: parsed.Pinned, Pins: []Pin{}}
	for _, top := range parsed.Tree.Kids {
		r.addPins(top, nil)
	}
	return r, nil
}

func (r *Recipe) addPins(n *recipe.Node, parent []choice.Step) {
	path := append(slices.Clip(parent), n.Step)
	if len(n.Choices) > 0 {
		words := make([]string, len(n.Choices))
		for i, c := range n.Choices {
			words[i] = spell(c.Value)
		}
		r.Pins = append(r.Pins, Pin{Path: cmp.Or(recipe.PathString(path), "."), Value: strings.Join(words, " ")})
	}
	for _, kid := range n.Kids {
		r.addPins(kid, path)
	}
}

// spell undoes the encodings that keep a recipe safe in a shell.
func spell(v choice.Value) string {
	switch v.Kind {
	case choice.Text:
		return strconv.Quote(v.Text)
	case choice.Bytes:
		return fmt.Sprintf("[]byte(%q)", v.Text)
	case choice.Pointer:
		return "(not nil)"
	case choice.Length:
		return fmt.Sprintf("(length %d)", v.Bits)
	case choice.Variant:
		return "(variant " + v.Text + ")"
	}
	// The rest read well as a recipe spells them.
	alone := recipe.FromSeed(0)
	alone.Root().Choices = []recipe.Choice{{Value: v}}
	_, literal, _ := strings.Cut(alone.String(), "=")
	return strings.TrimSuffix(literal, "}")
}

func (r *Recipe) lines() []string {
	lines := []string{"Seed: " + r.Seed}
	for _, pin := range r.Pins {
		lines = append(lines, pin.Path+" = "+pin.Value)
	}
	rest := "Everything else comes from the seed."
	if r.Pinned {
		rest = "Everything else is zero, or the simplest value that its rule allows."
	}
	return append(lines, rest, "Recipe: "+r.Text)
}
