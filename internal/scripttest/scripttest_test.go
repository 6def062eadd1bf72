package scripttest_test

import (
	"testing"

	"github.com/compono-go/compono/internal/scripttest"
)

func TestScripts(t *testing.T) {
	t.Setenv("COMPONO_SEED", "must not reach a script")
	scripttest.Run(t, "testdata")
}
