package watch_test

import (
	"testing"

	"github.com/compono-go/compono/internal/scripttest"
)

func TestScripts(t *testing.T) { scripttest.Run(t, "testdata/script") }
