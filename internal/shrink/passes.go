package shrink

import (
	"strconv"
	"strings"

	"github.com/compono-go/compono/internal/choice"
	"github.com/compono-go/compono/internal/recipe"
)

func (s *Shrinker) applyPasses() {
	for i := 1; i < len(s.best.sites); i++ {
		s.try(s.best.edit().clear(i))
	}
}

// Explain varies the best case to learn which choices its failure depends on, and
// returns a copy of its tree in which those have Matters set. If the budget runs
// out it reports false, and the unmarked choices may matter too.
func (s *Shrinker) Explain(b Budget) (marked *recipe.Recipe, complete bool) { return s.Best(), false }

func magnitude(v choice.Value) uint64 {
	if v.Kind.Signed() && v.Int() < 0 {
		return -v.Bits
	}
	return v.Bits
}

func decimals(f float64, width int) int {
	_, fraction, _ := strings.Cut(strconv.FormatFloat(f, 'f', -1, width), ".")
	return len(fraction)
}
