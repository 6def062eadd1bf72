package teststate

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The first two tests fail under a Go whose private fields have changed.

func TestAtEndRunsAfterEarlierCleanups(t *testing.T) {
	var order []string
	t.Run("test", func(t *testing.T) {
		t.Cleanup(func() { order = append(order, "earlier") })
		AtEnd(t, func() { order = append(order, "end") })
		t.Cleanup(func() { order = append(order, "later") })
	})
	assert.Equal(t, []string{"later", "earlier", "end"}, order)
}

func TestSubtestsShareTheirTopLevelTest(top *testing.T) {
	top.Run("a", func(t *testing.T) {
		t.Run("b", func(t *testing.T) {
			assert.Same(t, topLevel(top), topLevel(t))
			assert.Equal(t, top.Name(), topLevel(t).Name())
		})
	})
}

func TestStateLastsAsLongAsItsTest(t *testing.T) {
	type uncomparable struct {
		testing.TB
		_ []string
	}
	t.Run("test", func(t *testing.T) {
		for _, tb := range []testing.TB{t, uncomparable{TB: t}} {
			first, isNew := State[int](tb)
			assert.True(t, isNew)
			second, isNew := State[int](tb)
			assert.False(t, isNew)
			assert.Same(t, first, second)
		}
	})
	for k := range states.Range {
		t.Errorf("%v outlived its test", k)
	}
}
