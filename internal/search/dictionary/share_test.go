package dictionary

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestWorkersGetTheWordsOfTheCoordinator(t *testing.T) {
	t.Chdir(writeModule(t))
	shared, err := Share(t)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile("app.go", []byte("package app"), 0o666))
	got, err := Shared()
	require.NoError(t, err)
	require.Equal(t, "1 2", spell(got, "f", Number))
	require.Equal(t, shared, got)
}
