package shrink_test

import (
	"database/sql"
	"fmt"
	"math/big"
	"net/netip"
	"net/url"
	"testing"
	"time"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/search/shrink"
	"github.com/compono-go/compono/seed"
)

// survives shrinks under a property that fails at random, which takes the passes to
// places that no sensible one does. Each candidate has to be simpler than the
// best so far, and has to replay strictly, which it would not if it broke a rule.
func survives[T any](t *testing.T, name string, g *compose.Gen[T]) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		for root := range *seeds {
			best := firstFailure(t, g, root, func(T) bool { return true })
			coin, odds, explaining := seed.Seed(root).Rand(), uint64(4<<(root%5)), false
			// Were it free to become tiny, the later passes would have nothing to work on.
			least := min(len(best.String())/(1+root%3), 300)
			s := shrink.New(best, (*plan.Gen[T])(g).Fit, func(_ T, full *recipe.Recipe) shrink.Verdict {
				text := full.String()
				if _, err := g.Replay(text); err != nil {
					t.Fatalf("%s: %v", text, err)
				}
				if !explaining && shrink.Compare(full, best) >= 0 {
					t.Fatalf("%s is no simpler than %s", text, best)
				}
				if coin.Uint64()%odds != 0 || len(text) < least {
					return shrink.Passed
				}
				best = full
				return shrink.Failed
			})
			s.Minimize(shrink.Budget{Runs: 400})
			explaining = true
			s.Explain(shrink.Budget{Runs: 50})

			// As for a body that draws, where a case runs before it can be compared.
			start := firstFailure(t, g, root, func(T) bool { return true })
			s = shrink.NewDrawing(start, func(edited *recipe.Recipe) (*recipe.Recipe, shrink.Verdict) {
				_, full, err := (*plan.Gen[T])(g).Fit(edited)
				if err != nil {
					return nil, shrink.Other
				}
				return full, verdictOf(coin.Uint64()%odds == 0 && len(full.String()) >= least)
			})
			s.Minimize(shrink.Budget{Runs: 200})
			s.Explain(shrink.Budget{Runs: 50})
			if _, err := g.Replay(s.Best().String()); err != nil || shrink.Compare(s.Best(), start) > 0 {
				t.Fatalf("%s is less simple than %s, or does not replay: %v", s.Best(), start, err)
			}
		}
	})
}

func TestAnyProperty(t *testing.T) {
	short := compose.CollectionSize(0, 3)
	survives(t, "rules", compose.Of[order](
		compose.At[order]("Items[*].Qty", compose.Range(3, 900).Filter(func(n int) bool { return n%3 == 0 })),
		compose.At[order]("Note", compose.Matching(`x[0-9]{2,5}`)),
		compose.At[order]("Weight", compose.Range(0.25, 7.5)),
		compose.Len[order]("Items", 2, 5), compose.Len[order]("Tags", 2, 3), compose.NotNil[order]("Coupon")))
	survives(t, "fixture", compose.Of[order](compose.Filled()))
	survives(t, "scalars", compose.Of[struct {
		A, B int8
		C    uint64
		D    float32
		E    float64
		F    complex128
		G    [3]byte
		H, I []byte
		J, K *string
	}]())
	survives(t, "collections", compose.Of[two[map[int8][]map[bool]**int8]](short))
	survives(t, "trees", compose.Of[two[rose]](short, within(0, 3)))
	survives(t, "variants", compose.Of[[]term](short, compose.Implement[term](num{}, neg{}, plus{})))
	survives(t, "built-ins", compose.Of[struct {
		Times  []time.Time
		Prefix netip.Prefix
		Big    *big.Int
		URL    url.URL
		Null   sql.NullString
		Any    any
	}](short))
	shared := compose.SliceOf(compose.Range(0, 4), 0, 3).Shared("list")
	survives(t, "draws", compose.Recursive(func(self *compose.Gen[string]) *compose.Gen[string] {
		return compose.Func(func(s *compose.Source) (text string) {
			n := compose.Range(0, 3).Draw(s, "n")
			for step := range s.Repeat("step", 0, n) {
				// One name, with a type that depends on an earlier draw.
				switch compose.Range(0, 4).Draw(step, "kind") {
				case 0:
					text += compose.Of[string]().Draw(step, "x")
				case 1:
					text += fmt.Sprint(compose.SliceOf(compose.Range(0, n), n, n).Draw(step, "x"))
				case 2:
					text += fmt.Sprint(compose.Of[map[uint8]float64](short).Draw(step, "x"))
				case 3:
					text += fmt.Sprint(shared.Draw(step, "x"))
				default:
					text += self.Draw(step, "x")
				}
			}
			for range n {
				text += fmt.Sprint(compose.Range(-n, n).Draw(s, "tail"))
			}
			return text
		})
	}))
}
