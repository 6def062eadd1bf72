package main

import (
	"go/format"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEachMechanismIsInTheSource(t *testing.T) {
	for _, m := range mechanisms {
		source, err := m.removeFrom(filepath.Join("..", searchDir, m.file))
		require.NoError(t, err)
		_, err = format.Source(source)
		require.NoError(t, err, m.name)
	}
}

func TestLosses(t *testing.T) {
	whole := figures("| Tasks | few | many |\n|---|---|---|\n| a | 50.5 | 100 |\n| b | 10 |  |\n| c | 9 |  |\nPASS\n")
	without := figures("| Tasks | few | many |\n|---|---|---|\n| a | 50 | 95 |\n| b | 4 |  |\n| c | 10 |  |\nPASS\n")
	require.Equal(t, "b: 10 to 4; a at many: 100 to 95", losses(whole, without))
	require.Equal(t, "nothing", losses(whole, whole))
}
