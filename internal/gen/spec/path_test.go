package spec

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

type pathTarget struct {
	*pathBase
	Items []struct{ Qty *int }
	Tags  map[string][2]bool
	Next  *pathTarget
}

type pathBase struct{ ID int }

// Whatever parses, its steps spell a path that parses to the same steps.
func FuzzParsePath(f *testing.F) {
	for _, path := range []string{"", ".", "ID", "Next.Items[*].Qty", "Tags.Key", "Tags[*][1]", "Tags.Value[3]", "Next(a).B[0].Key[*]", "Items[", "..", "()"} {
		f.Add(path)
	}
	owner := reflect.TypeFor[pathTarget]()
	f.Fuzz(func(t *testing.T, path string) {
		steps, mistake := parsePath(owner, path)
		if mistake != "" {
			return
		}
		var spelled strings.Builder
		for _, step := range steps {
			spelled.WriteString(SpellStep(step))
		}
		again, mistake := parsePath(owner, spelled.String())
		require.Empty(t, mistake)
		require.Equal(t, steps, again)
	})
}
