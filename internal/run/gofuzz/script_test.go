package gofuzz

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/compono-go/compono/internal/scripttest"
)

// TestScripts gives each script two commands that run the targets in testdata/engine,
// which are built only once:
//
//	exec ./fuzz Name [flags]   as go test -fuzz FuzzName would, with one worker, no burst and a minute at most
//	exec ./test Name [flags]   as go test -run FuzzName would
func TestScripts(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "shop.test")
	build := sync.OnceValue(func() error {
		out, err := exec.Command("go", "test", "-c", "-vet=off", "-fuzz=FuzzEmpty", "-o", binary, "../../../testdata/engine").CombinedOutput()
		if err != nil {
			return fmt.Errorf("%w\n%s", err, out)
		}
		return nil
	})
	commands := map[string]string{
		"fuzz": `export COMPONO_BURST=${COMPONO_BURST-0s}
			exec "$SHOP" -test.run='^$' -test.fuzz="^Fuzz$name\$" -test.fuzzcachedir=cache -test.parallel=1 -test.fuzztime=1m -test.paniconexit0 "$@"`,
		"test": `exec "$SHOP" -test.run="^Fuzz$name\$" "$@"`,
	}
	scripttest.Run(t, "testdata", func(env *testscript.Env) error {
		env.Setenv("SHOP", binary)
		for name, text := range commands {
			if err := os.WriteFile(filepath.Join(env.WorkDir, name), []byte("#!/bin/sh\nname=$1; shift\n"+text+"\n"), 0o777); err != nil {
				return err
			}
		}
		return build()
	})
}
