// Package env reads the COMPONO_ variables.
package env

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/seed"
)

// Vars are the variables' values. One that is empty counts as unset.
type Vars struct {
	// HasSeed says that COMPONO_SEED is set. Seed is then its value, or its recipe's seed.
	HasSeed bool
	Seed    seed.Seed
	// Recipe is COMPONO_SEED if that is a recipe.
	Recipe *recipe.Recipe
	// Cases is COMPONO_CASES, or 0.
	Cases int
	// NoSave says that COMPONO_SAVE forbids saving.
	NoSave bool
}

// Read returns the variables. Call it inside each test, because Go's test cache
// sees only the variables that are read there.
func Read() (Vars, error) {
	var vars Vars
	err := errors.Join(
		read("COMPONO_SEED", vars.setSeed),
		read("COMPONO_CASES", vars.setCases),
		read("COMPONO_SAVE", vars.setSave),
	)
	return vars, err
}

func read(name string, set func(string) error) error {
	if text := strings.TrimSpace(os.Getenv(name)); text != "" {
		if err := set(text); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (v *Vars) setSeed(text string) (err error) {
	v.HasSeed = true
	switch {
	case text[0] == '\'' || text[0] == '"':
		return fmt.Errorf("%.40q starts with a quote: the quotes of a Replay line are for a POSIX shell, so leave them out here", text)
	case !recipe.Is(text) && !strings.ContainsAny(text, "{}"):
		if v.Seed, err = seed.Parse(text); err != nil {
			return fmt.Errorf("%w, or a recipe such as v1:8492173{}", err)
		}
		return nil
	}
	if v.Recipe, err = recipe.Parse(text); err == nil {
		v.Seed = v.Recipe.Seed
	}
	return err
}

func (v *Vars) setCases(text string) (err error) {
	if v.Cases, err = strconv.Atoi(text); err != nil || v.Cases < 1 {
		return fmt.Errorf("%.40q is not a number of cases: want a whole number of at least 1", text)
	}
	return nil
}

func (v *Vars) setSave(text string) error {
	save, err := strconv.ParseBool(text)
	if err != nil {
		return fmt.Errorf("%.40q is not a switch: want 0 to save no failing case, or 1", text)
	}
	v.NoSave = !save
	return nil
}
