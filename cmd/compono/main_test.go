package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/internal/scripttest"
)

// Each script starts with the two packages of testdata/shop and the installed command.
func TestScripts(t *testing.T) {
	bin := t.TempDir()
	install := exec.CommandContext(t.Context(), "go", "install", ".")
	install.Env = append(install.Environ(), "GOBIN="+bin)
	out, err := install.CombinedOutput()
	require.NoError(t, err, "%s", out)

	scripttest.Run(t, filepath.Join("testdata", "script"), func(env *testscript.Env) error {
		env.Setenv("PATH", bin+string(filepath.ListSeparator)+env.Getenv("PATH"))
		return os.CopyFS(env.WorkDir, os.DirFS(filepath.Join("testdata", "shop")))
	})
}
