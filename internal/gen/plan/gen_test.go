package plan_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/seed"
)

type cart struct {
	Owner string
	Items []struct{ Qty *int }
	Tags  map[uint8]bool
}

var carts = (*plan.Gen[cart])(compose.Of[cart](compose.Type(compose.Matching("[a-z]+").Shared("owner"))))

// A builder records into nodes that it reuses, so later builds must not reach a tree that it gave out.
func TestATreeOutlivesLaterBuilds(t *testing.T) {
	texts := map[*recipe.Recipe]string{}
	for s := range seed.Seed(100) {
		_, tree, err := carts.Record(s, nil)
		require.NoError(t, err)
		texts[tree] = tree.String()
		_, err = carts.Inspect(tree)
		require.NoError(t, err)
	}
	for tree, text := range texts {
		require.Equal(t, text, tree.String())
	}
}

func TestATreeTooLargeToCopyOutlivesLaterBuilds(t *testing.T) {
	g := (*plan.Gen[[]int])(compose.SliceOf(compose.Range(0, 999), 20_000, 20_000))
	want, tree, err := g.Record(1, nil)
	require.NoError(t, err)
	_, _, err = g.Record(2, nil)
	require.NoError(t, err)
	got, _, err := g.Replay(tree)
	require.NoError(t, err)
	require.Equal(t, want, got)
}

func TestAnEditGivesTheSameValueWithoutItsTree(t *testing.T) {
	for s := range seed.Seed(100) {
		_, tree, err := carts.Record(s, nil)
		require.NoError(t, err)
		items := tree.Root().Kids[1]
		items.Kids, items.Reseed = nil, s+1

		want, _, err := carts.Fit(tree)
		require.NoError(t, err)
		got, _, err := build.Value[cart](carts.Plan(), &build.Request{Seed: s, Edited: tree})
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
}

// A report builds a fixture again, after later fixtures have taken their values.
func TestASnapshotBuildsAUniqueValueAgain(t *testing.T) {
	g, taken := (*plan.Gen[int])(compose.Range(1, 9).With(compose.Unique[int]())), &build.Taken{}
	var values []int
	var snapshots []func() *build.Taken
	for s := range seed.Seed(9) {
		snapshots = append(snapshots, taken.Snapshot())
		v, err := g.CreateAmong(s, taken)
		require.NoError(t, err)
		values = append(values, v)
	}
	for s, want := range values {
		got, err := g.CreateAmong(seed.Seed(s), snapshots[s]())
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
}
