package main

import (
	"go/parser"
	"go/token"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheTableCanBeEdited(t *testing.T) {
	source, err := os.ReadFile(tableFile)
	require.NoError(t, err)
	edited, names := editTable(string(source))
	require.Subset(t, names, []string{"longCase", "nilRates"})
	require.Greater(t, strings.Count(edited, `override("nilRates", `), 1)
	_, err = parser.ParseFile(token.NewFileSet(), "", edited, 0)
	require.NoError(t, err)
}

func TestOnlyAClearLossCounts(t *testing.T) {
	with := []row{{"steady", 100, 100}, {"noisy", 55, 100}, {"lost", 90, 100}}
	require.Equal(t, 2, worst(with, []row{with[0], {"noisy", 45, 100}, {"lost", 60, 100}}))
	require.Equal(t, -1, worst(with, []row{with[0], {"noisy", 45, 100}, with[2]}))
}
