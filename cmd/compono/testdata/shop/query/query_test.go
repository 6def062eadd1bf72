package query

import (
	"os"
	"testing"
)

func FuzzCount(f *testing.F) {
	// Targets read files of their package and of the module, wherever they are run.
	for _, path := range []string{"query.go", "../go.mod"} {
		if _, err := os.Stat(path); err != nil {
			f.Fatal(err)
		}
	}
	f.Add("a")
	f.Fuzz(func(t *testing.T, text string) {
		if terms, operators := Count(text); terms+operators > len(text) || text == "a planted failure" {
			t.Fatalf("miscounted %q", text)
		}
	})
}
