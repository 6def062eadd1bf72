package validatex

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestTheManualListsEachTag(t *testing.T) {
	page, err := os.ReadFile("../../docs/built-ins.md")
	if err != nil {
		t.Fatal(err)
	}
	names := slices.Collect(maps.Keys(formats))
	for _, table := range []map[string]string{aliases, bounds, codes, numericCodes, opposites} {
		names = slices.AppendSeq(names, maps.Keys(table))
	}
	for _, name := range slices.AppendSeq(names, maps.Values(opposites)) {
		if !strings.Contains(string(page), "`"+name+"`") {
			t.Errorf("docs/built-ins.md does not list %s", name)
		}
	}
}
