package teststate

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/compono-go/compono/internal/host/gotest"
	"github.com/compono-go/compono/internal/output/report"
)

// offers is what became of the recipe in COMPONO_SEED in one top-level test.
type offers struct {
	mu       sync.Mutex
	taken    bool
	refusals []string
}

// TakeRecipe records that a property of t has run the recipe in COMPONO_SEED.
func TakeRecipe(t testing.TB) {
	o := Of[offers](gotest.TopLevel(t))
	o.mu.Lock()
	defer o.mu.Unlock()
	o.taken = true
}

// RefuseRecipe records why a property of t could not run the recipe in COMPONO_SEED.
// The recipe may be meant for another property, of a parent or a subtest too, so
// the top-level test fails only if none has taken it by its end.
func RefuseRecipe(t testing.TB, reason string) {
	t.Helper()
	top := gotest.TopLevel(t)
	o := Of[offers](top)
	o.mu.Lock()
	defer o.mu.Unlock()
	if slices.Contains(o.refusals, reason) {
		return
	}
	if o.refusals = append(o.refusals, reason); len(o.refusals) > 1 {
		return
	}
	top.Cleanup(func() {
		top.Helper()
		o.mu.Lock()
		defer o.mu.Unlock()
		if !o.taken {
			top.Errorf("COMPONO_SEED: the recipe fits no property of this test; select its own test with -run, or correct it\n%s",
				report.Escape(strings.Join(o.refusals, "\n")))
		}
	})
}
