package saved_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/corpus"
	"github.com/compono-go/compono/internal/host/saved"
)

// These names are where users' files are, so they can never change.
func TestFolderNames(t *testing.T) {
	for test, want := range map[string]string{
		"FuzzCheckout":         "FuzzCheckout",
		"TestGröße/a_b=1.5":    "TestGröße/a_b=1.5",
		"TestX/dup#01":         "TestX/dup#01",
		"TestX/a#2":            "TestX/a%232",
		"TestX/../../up":       "TestX/%2E%2E/%2E%2E/up",
		"TestX/a//b/":          "TestX/a/%/b/%",
		`TestX/<>:"\|?*'%`:     "TestX/%3C%3E%3A%22%5C%7C%3F%2A%27%25",
		"TestX/nul.txt/COM1/.": "TestX/%6Eul.txt/%43OM1/%2E",
		"TestX/.git/end.":      "TestX/%2Egit/end%2E",
		"TestX/\xff\x00":       "TestX/%FF%00",
	} {
		assert.Equal(t, "testdata/fuzz/"+want, filepath.ToSlash(saved.Dir(test, 1)))
	}
	assert.Equal(t, "testdata/fuzz/TestX/a#2", filepath.ToSlash(saved.Dir("TestX/a", 2)))
}

func FuzzFolderNamesAreSafeAndDistinct(f *testing.F) {
	long := strings.Repeat("é", 300)
	f.Add("a"+long+"1", "a"+long+"2")
	f.Add("a#2", "a")
	f.Add("%2E", ".")
	f.Fuzz(func(t *testing.T, a, b string) {
		dir := filepath.ToSlash(saved.Dir(a, 1))
		require.True(t, utf8.ValidString(dir) && !strings.ContainsAny(dir, "<>:\"\\|?*' \x00"), dir)
		for name := range strings.SplitSeq(dir, "/") {
			require.True(t, name != "" && len(name) < 250 && !strings.HasSuffix(name, "."), dir)
		}
		require.Equal(t, strings.Count(a, "/")+2, strings.Count(dir, "/"))
		require.Equal(t, a == b, saved.Dir(a, 1) == saved.Dir(b, 1))
		require.NotEqual(t, saved.Dir(a, 1), saved.Dir(b, 2))
	})
}

func recipes(t *testing.T, folder saved.Folder) (texts []string, err error) {
	t.Helper()
	files, err := folder.Load()
	for _, file := range files {
		texts = append(texts, file.Recipe.String())
	}
	return texts, err
}

func TestLoadNamesEachBadFileAndKeepsTheRest(t *testing.T) {
	saved.Isolate(t)
	const header = "go test fuzz v1\n"
	files := map[string][2]string{
		"crlf":    {"go test fuzz v1\r\n\r\n[]byte(\"v1:1{*,A=1}\")\r\n\r\n", ""},
		"spaced":  {header + `[]byte(" v1:2{*,\n A=2}\n")`, ""},
		"README":  {"notes\n", "move it elsewhere"},
		"bom":     {"\ufeff" + header + `[]byte("v1:1{}")`, "byte-order mark"},
		"cutline": {header + `[]byte("v1:1{*,A=`, "line 2"},
		"cuttext": {header + `[]byte("v1:1{*,A=1")`, "cut off"},
		"empty":   {header, ""},
		"later":   {header + `[]byte("v2:1{}")`, "v2"},
		"raw":     {header + `[]byte("\x1b[2J")`, `not a recipe: it holds "\x1b[2J"`},
		"string":  {header + `string("v1:1{}")`, "one []byte"},
	}
	dir := saved.Dir("TestX", 1)
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "subtest"), 0o777))
	for name, file := range files {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(file[0]), 0o666))
	}
	texts, err := recipes(t, saved.Open("TestX", 1))
	assert.Equal(t, []string{"v1:1{*,A=1}", "v1:2{*,A=2}"}, texts)
	require.Error(t, err)
	lines := strings.Split(err.Error(), "\n")
	assert.Len(t, lines, len(files)-len(texts))
	for _, line := range lines {
		_, rest, _ := strings.Cut(line, dir+string(filepath.Separator))
		name, cause, _ := strings.Cut(rest, ": ")
		require.Contains(t, files, name, line)
		assert.Contains(t, cause, files[name][1])
	}
}

func TestAKeeperReplacesOnlyItsOwnFile(t *testing.T) {
	saved.Isolate(t)
	folder := saved.Open("TestX", 1)
	t.Chdir(t.TempDir())
	_, err := folder.Keeper()("v1:1{*,A=1}")
	require.NoError(t, err)
	keep := folder.Keeper()
	for _, text := range []string{"v1:1{*,A=1}", "v1:1{*,A=3}", "v1:1{*,A=2}", "v1:1{*,A=2}"} {
		path, err := keep(text)
		require.NoError(t, err)
		assert.FileExists(t, path)
	}
	texts, err := recipes(t, folder)
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{"v1:1{*,A=1}", "v1:1{*,A=2}"}, texts)
	assert.NoDirExists(t, "testdata")
}

func TestAReaderNeverMeetsHalfAFile(t *testing.T) {
	saved.Isolate(t)
	folder := saved.Open("TestX", 1)
	var wg sync.WaitGroup
	for _, letter := range "abcd" {
		wg.Go(func() {
			for n := range 10 {
				_, err := folder.Keeper()("v1:1{*,A=" + strings.Repeat(string(letter), 1000+n) + "}")
				assert.NoError(t, err)
				_, err = folder.Load()
				assert.NoError(t, err)
			}
		})
	}
	wg.Wait()
	texts, _ := recipes(t, folder)
	assert.Len(t, texts, 40)
}

func TestCasesAreSavedInThePackageAfterChdir(t *testing.T) {
	home, err := os.Getwd()
	require.NoError(t, err)
	t.Cleanup(func() {
		assert.NoError(t, os.RemoveAll(filepath.Join(home, saved.Dir("TestX", 1))))
		// These go only if they are empty.
		_, _ = os.Remove(filepath.Join(home, "testdata", "fuzz")), os.Remove(filepath.Join(home, "testdata"))
	})
	t.Chdir(t.TempDir())
	_, err = corpus.Write(saved.Dir("TestX", 1), []byte("v1:1{*,A=1}")) // where the first release saved
	require.NoError(t, err)

	folder := saved.Open("TestX", 1)
	path, err := folder.Keeper()("v1:1{*,A=2}")
	require.NoError(t, err)
	assert.Equal(t, saved.Dir("TestX", 1), filepath.Dir(path))
	assert.FileExists(t, filepath.Join(home, path))
	texts, err := recipes(t, folder)
	require.NoError(t, err)
	assert.Equal(t, []string{"v1:1{*,A=2}", "v1:1{*,A=1}"}, texts)
}

func TestNoTwoFoldersDifferOnlyInCase(t *testing.T) {
	saved.Isolate(t)
	tests := []string{"TestX/GET", "TestX/get", "TestX/Get/a", "TestX/get/A", "TestX/get/a", "Testx/GET", "TestX/K", "TestX/\u212a"}
	recipeOf := func(i int) string { return fmt.Sprintf("v1:%d{}", i) }
	var wg sync.WaitGroup
	for i, test := range tests {
		wg.Go(func() {
			_, err := saved.Open(test, 1).Keeper()(recipeOf(i))
			assert.NoError(t, err)
		})
	}
	wg.Wait()
	var paths []string
	require.NoError(t, filepath.WalkDir(".", func(path string, _ os.DirEntry, err error) error {
		assert.False(t, slices.ContainsFunc(paths, func(other string) bool { return strings.EqualFold(other, path) }), path)
		paths = append(paths, path)
		return err
	}))
	for i, test := range tests {
		texts, err := recipes(t, saved.Open(test, 1))
		require.NoError(t, err)
		assert.Contains(t, texts, recipeOf(i), test)
	}
}

func TestTwinFoldersOfTheFirstReleaseAreRead(t *testing.T) {
	saved.Isolate(t)
	for _, name := range []string{"GET", "get"} {
		_, err := corpus.Write(saved.Dir("TestX/"+name, 1), []byte("v1:1{*,A="+name+"}"))
		require.NoError(t, err)
	}
	for _, name := range []string{"GET", "get"} {
		texts, err := recipes(t, saved.Open("TestX/"+name, 1))
		require.NoError(t, err)
		assert.Contains(t, texts, "v1:1{*,A="+name+"}")
	}
}
