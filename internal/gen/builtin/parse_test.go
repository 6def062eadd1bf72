package builtin

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlyStableJSONIsGenerated(t *testing.T) {
	for _, text := range []string{`{"a":[1,-0.5e+3,"\u00e9\n"],"":{}}`, `[]`, `null`} {
		require.True(t, documents(false).Contains(text), text)
	}
	for _, text := range []string{``, `[1,]`, `{"a"}`, `{"a":1,}`, `01`, `1e999`, `"\x"`, `"<"`, `[ 1]`, `"\u12`, `0x1`, `[[1]`, "\"\xff\""} {
		require.False(t, documents(false).Contains(text), text)
	}
}

// FuzzFixedZone checks that a zone's name and offset come back from its spelling.
func FuzzFixedZone(f *testing.F) {
	f.Add("", int32(0))
	f.Add("A-1+", int32(-3601))
	f.Add("tzdb:x", int32(1<<30))
	f.Fuzz(func(t *testing.T, name string, offset int32) {
		parseFixed(name)
		gotName, gotOffset, ok := parseFixed(formatFixed(name, int(offset)))
		require.True(t, ok && gotName == name && gotOffset == int(offset))
	})
}
