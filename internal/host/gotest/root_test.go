package gotest_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/internal/host/gotest"
)

func TestRunOfFindsOneRootForRealTestsOnly(t *testing.T) {
	root, isRunning := gotest.RunOf(t)
	require.True(t, isRunning)
	require.Empty(t, root.Name())
	t.Run("wrapped", func(t *testing.T) {
		same, _ := gotest.RunOf(struct{ testing.TB }{t})
		require.Same(t, root, same)
	})
	for _, fake := range []testing.TB{&testing.T{}, struct{ testing.TB }{}} {
		_, isRunning := gotest.RunOf(fake)
		require.False(t, isRunning)
	}
}
