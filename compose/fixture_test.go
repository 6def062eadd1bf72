package compose_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
)

func TestTheNthFixtureIsItemNOfTheTestsSeed(t *testing.T) {
	t.Setenv("COMPONO_SEED", "42")
	names, lists := compose.Of[string](), compose.Of[[]int]()
	wantNames, err := names.With(compose.Filled()).CreateMany(42, 3)
	require.NoError(t, err)
	wantLists, err := lists.With(compose.Filled()).CreateMany(42, 3)
	require.NoError(t, err)
	for range 2 {
		t.Run("", func(t *testing.T) {
			assert.Equal(t, wantNames[0], names.Fixture(t))
			assert.Equal(t, wantLists[1], lists.Fixture(t))
			assert.Equal(t, wantNames[2], names.Fixture(t))
		})
	}
}

func TestFixturesDifferBetweenTests(t *testing.T) {
	t.Setenv("COMPONO_SEED", "")
	names, seen := compose.Of[string](), map[string]bool{}
	take := func(t *testing.T) { seen[names.Fixture(t)] = true }
	t.Run("own seed", take)
	t.Run("own seed", take)
	take(t)
	t.Run("forked seed", take)
	t.Run("forked seed", take)
	assert.Len(t, seen, 5)
}
