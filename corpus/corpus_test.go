package corpus_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/corpus"
)

// values has the awkward ones of each type that Go's fuzzer takes.
var values = []any{
	[]byte{}, []byte("\x00\xff\"\r\n"), "", "é\ufeff\u2028`\\\xc3", true, false,
	float32(0.1), float32(math.NaN()), math.Float32frombits(0x7fc00001), float32(math.Inf(-1)), float32(math.MaxFloat32),
	math.Copysign(0, -1), math.NaN(), math.Float64frombits(0xfff8000000000002), math.Inf(1), math.SmallestNonzeroFloat64,
	math.MinInt, int8(math.MinInt8), int16(math.MinInt16), int64(math.MinInt64),
	'\'', '\ufffd', '😀', rune(-1), rune(0xd800), rune(math.MaxInt32),
	uint(math.MaxUint), byte(0), byte('\''), byte(0x80), byte(0xff),
	uint16(math.MaxUint16), uint32(math.MaxUint32), uint64(math.MaxUint64),
}

func requireSameArgs(t *testing.T, want, got []any) {
	t.Helper()
	require.Len(t, got, len(want))
	for i := range want {
		require.Equal(t, describe(want[i]), describe(got[i]))
	}
}

func FuzzUnmarshal(f *testing.F) {
	all, err := corpus.Marshal(values...)
	require.NoError(f, err)
	f.Add(all)
	for _, line := range spellings {
		f.Add([]byte("go test fuzz v1\n" + line))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		args, err := corpus.Unmarshal(data)
		if err != nil {
			require.Less(t, len(err.Error()), 400)
			require.NotContains(t, err.Error(), "\x1b")
			return
		}
		clean, err := corpus.Marshal(args...)
		require.NoError(t, err)
		again, err := corpus.Unmarshal(clean)
		require.NoError(t, err)
		requireSameArgs(t, args, again)
	})
}

func TestUnmarshalNamesTheCause(t *testing.T) {
	for file, cause := range map[string]string{
		"":                                   "it is empty",
		"# Notes\n":                          "not a corpus file: line 1 is `# Notes`",
		"go test fu":                         "cut off",
		"go test fuzz v1\n":                  "cut off",
		"go test fuzz v1\n\nstring(\"ab":     "line 3: `string(\"ab`: no closing \"; the file may be cut off",
		"go test fuzz v1\nint(1":             "cut off",
		"go test fuzz v2\nint(1)\n":          "unknown version `v2`",
		"\ufeffgo test fuzz v1\nint(1)\n":    "byte-order mark",
		"\xff\xfeg\x00o\x00":                 "UTF-16",
		"go test fuzz v1\rint(1)\r":          "bare CR",
		"\ngo test fuzz v1\nint(1)\n":        "no white space before",
		"go test fuzz v1\n// note\nint(1)\n": "only a comment",
		"go test fuzz v1\n/* note */\n":      "only a comment",
		"go test fuzz v1\nint(1) /* open\n":  "does not end",
		"go test fuzz v1\nstring(`ab":        "no closing `",
		"go test fuzz v1\nrune('a":           "no closing '",
		"go test fuzz v1\nrune('ab')":        "one character",
		"go test fuzz v1\nstring(\"\\q\")":   "valid escapes",
		"go test fuzz v1\nstring(\"\xff\")":  "invalid UTF-8",
		"go test fuzz v1\nint(1) int(2)":     "one plain value",
		"go test fuzz v1\nint(1+2)":          "one literal",
		"go test fuzz v1\nint8(300)\n":       "does not fit",
		"go test fuzz v1\n[]uint8(\"a\")\n":  "knows only []byte",
	} {
		_, err := corpus.Unmarshal([]byte(file))
		assert.ErrorContains(t, err, cause, "%q", file)
	}
}

func TestWriteRefusesWhatGoCannotLoad(t *testing.T) {
	type id int
	dir := filepath.Join(t.TempDir(), "FuzzX")
	for cause, args := range map[string][]any{
		"at least one argument":              nil,
		"argument 2 has type corpus_test.id": {1, id(2)},
		"argument 1 has type <nil>":          {nil},
		"argument 1 has type []string":       {[]string{"a"}},
	} {
		_, err := corpus.Write(dir, args...)
		assert.ErrorContains(t, err, cause)
	}
	assert.NoDirExists(t, dir)
}

func TestReadDir(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "FuzzX")
	entries, err := corpus.ReadDir(dir)
	require.NoError(t, err)
	require.Empty(t, entries)

	path, err := corpus.Write(dir, values...)
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(filepath.Join(dir, "folder"), 0o777))
	require.NoError(t, os.WriteFile(filepath.Join(dir, ".gitkeep"), nil, 0o666))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "cut"), []byte("go test fuzz v1\nint("), 0o666))
	entries, err = corpus.ReadDir(dir)
	require.ErrorContains(t, err, filepath.Join(dir, ".gitkeep")+": not a corpus file")
	require.ErrorContains(t, err, filepath.Join(dir, "cut")+": line 2")
	require.Len(t, entries, 1)
	require.Equal(t, path, entries[0].Path)
	requireSameArgs(t, values, entries[0].Args)
}

// What a reader can see at any moment is what a kill at that moment would leave.
func TestWriteIsAtomic(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "FuzzX")
	const files = 10
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			for i := range files {
				_, err := corpus.Write(dir, i, strings.Repeat("x", 1<<16))
				assert.NoError(t, err)
			}
		})
	}
	for seen := 0; seen < files && !t.Failed(); {
		entries, err := corpus.ReadDir(dir)
		assert.NoError(t, err)
		seen = len(entries)
	}
	writers.Wait()
	left, err := filepath.Glob(filepath.Join(root, "*"))
	require.NoError(t, err)
	require.Equal(t, []string{dir}, left)
}
