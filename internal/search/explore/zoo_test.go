package explore_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"net/netip"
	"net/url"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/compose/fake"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/seed"
)

// zoo has a part of each kind of generator.
type zoo struct {
	When, Until time.Time
	Link        *url.URL
	Amount      *big.Int
	Addr        netip.Addr
	Any         any
	Raw         json.RawMessage
	Hash        [4]byte
	Grid        [2][2]float32
	Index       map[int8][]byte
	Deep        **string
	Order       []int
	Steps       []uint8
	Code        string
	Email       string
	Next        *zoo
}

// The edits know nothing of generators, so they must cope with the trees of all.
func TestEveryKindOfTreeCanBeEdited(t *testing.T) {
	steps := compose.Func(func(s *compose.Source) (steps []uint8) {
		for step := range s.Repeat("step", 1, 9) {
			steps = append(steps, compose.Range(0, uint8(len(steps))).Draw(step, "back"))
		}
		return steps
	})
	g := compose.Of[zoo](compose.CollectionSize(0, 4), fake.ByName(),
		compose.At[zoo]("Order", compose.Permutation([]int{1, 2, 3})),
		compose.At[zoo]("Steps", steps),
		compose.At[zoo]("Code", compose.Matching(`[a-f]{3}`).Shared("code")))
	feedback := []func(*trial, zoo){
		func(*trial, zoo) {},
		func(t *trial, z zoo) { t.Skipped = z.Until.Before(z.When) || z.Hash[0]%2 == 0 },
		func(t *trial, z zoo) { t.target(float64(len(z.Raw) + len(z.Steps) + int(z.Hash[1]))) },
		func(t *trial, z zoo) { t.Labels = []string{fmt.Sprint(z.Hash[2])} },
	}
	for i, give := range feedback {
		search(newRun(seed.Seed(i)), g, 400, func(trial *trial, z zoo) {
			require.Equal(t, []int{1, 2, 3}, slices.Sorted(slices.Values(z.Order)))
			require.Regexp(t, `^[a-f]{3}$`, z.Code)
			require.Regexp(t, `^[^@ ]+@[^@ ]+$`, z.Email)
			require.True(t, z.Raw == nil || json.Valid(z.Raw), "%q", z.Raw)
			for at, back := range z.Steps {
				require.LessOrEqual(t, int(back), at)
			}
			if give(trial, z); trial.Tree != nil {
				_, _, err := (*plan.Gen[zoo])(g).Replay(trial.Tree)
				require.NoError(t, err)
			}
		})
	}
}
