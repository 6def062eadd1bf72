// Package docs has no code. Its tests keep the manual true to the repository.
package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var repository = os.DirFS("..")

// read returns the text of each file that has one of the extensions.
func read(t *testing.T, extensions ...string) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !slices.Contains(extensions, path.Ext(name)) {
			return err
		}
		text, err := fs.ReadFile(repository, name)
		files[name] = strings.ReplaceAll(string(text), "\r\n", "\n")
		return err
	}))
	require.NotEmpty(t, files)
	return files
}

// Indentation and the alignment that gofmt adds depend on the surrounding code.
var spacing = regexp.MustCompile(`[ \t]+`)

func flatten(code string) string { return spacing.ReplaceAllString(code, "") }

// Each Go block is an excerpt of code that the tests compile, so none can rot.
func TestGoBlocksAreCompiled(t *testing.T) {
	var compiled strings.Builder
	for _, code := range read(t, ".go", ".txtar") {
		compiled.WriteString(flatten(code))
	}
	blocks, count := regexp.MustCompile("(?s)```go\n(.*?)```"), 0
	for page, text := range read(t, ".md") {
		for _, block := range blocks.FindAllStringSubmatch(text, -1) {
			if count++; !strings.Contains(compiled.String(), flatten(block[1])) {
				t.Errorf("%s: no .go or .txtar file holds this block:\n%s", page, block[1])
			}
		}
	}
	require.Greater(t, count, 5)
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := read(t, ".md")
	links, code := regexp.MustCompile(`\]\(([^):]*?)(?:#([^)]*))?\)`), regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	for page, text := range pages {
		for _, link := range links.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target := page
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			_, err := fs.Stat(repository, target)
			if assert.NoError(t, err, "%s links to %s", page, link[0]) && link[2] != "" {
				assert.Contains(t, anchors(pages[target]), link[2], "%s links to %s", page, link[0])
			}
		}
	}
}

func anchors(text string) (found []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(text, -1) {
		found = append(found, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return found
}
