package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/cmd/compono/internal/cli"
	"github.com/compono-go/compono/cmd/compono/internal/target"
	"github.com/compono-go/compono/corpus"
)

const parserTarget = `package real

import (
	"go/parser"
	"go/token"
	"testing"
)

func FuzzParser(f *testing.F) {
	f.Add("package p; func f() {}")
	f.Fuzz(func(t *testing.T, source string) { parser.ParseFile(token.NewFileSet(), "", source, 0) })
}
`

// enterParserModule moves into a new module that fuzzes go/parser, with an empty cache.
func enterParserModule(b *testing.B) target.Target {
	b.Chdir(b.TempDir())
	require.NoError(b, os.WriteFile("go.mod", []byte("module example.com/compono-benchmark\n\ngo 1.25\n"), 0o666))
	require.NoError(b, os.WriteFile("real_test.go", []byte(parserTarget), 0o666))
	targets, err := target.Find(b.Context(), nil, nil)
	require.NoError(b, err)
	b.Cleanup(func() { os.RemoveAll(targets[0].Package.CacheDir) })
	return targets[0]
}

func compono(b *testing.B, args ...string) string {
	var out strings.Builder
	status := cli.Main(args, &out, &out)
	require.Zero(b, status, out.String())
	return out.String()
}

// Saved files cost more than cached ones, since list also checks them.
func BenchmarkList10000(b *testing.B) {
	t := enterParserModule(b)
	for i := range 10_000 {
		_, err := corpus.Write(t.SavedDir(), fmt.Sprint(i, strings.Repeat("x", 200)))
		require.NoError(b, err)
	}
	for b.Loop() {
		require.Contains(b, compono(b, "list"), " 10000 ")
	}
}

// BenchmarkKeep has go test, not keep, judge the coverage.
func BenchmarkKeep(b *testing.B) {
	const packages = "-coverpkg=go/parser,go/scanner"
	t := enterParserModule(b)
	covered := func() int {
		profile := filepath.Join(b.TempDir(), "profile")
		out, err := exec.CommandContext(b.Context(), "go", "test", packages, "-coverprofile="+profile).CombinedOutput()
		require.NoError(b, err, "%s", out)
		data, err := os.ReadFile(profile)
		require.NoError(b, err)
		return len(regexp.MustCompile(`(?m) 1$`).FindAll(data, -1))
	}
	compono(b, "fuzz", "-time=500000x")
	for b.Loop() {
		require.NoError(b, os.RemoveAll(t.SavedDir()))
		compono(b, "keep", packages)
	}
	kept, err := t.Saved()
	require.NoError(b, err)
	keptBlocks := covered()

	require.NoError(b, os.RemoveAll(t.SavedDir()))
	require.NoError(b, os.CopyFS(t.SavedDir(), os.DirFS(t.CacheDir())))
	cached, err := t.CountCached()
	require.NoError(b, err)
	b.ReportMetric(float64(cached), "cached-files")
	b.ReportMetric(float64(len(kept)), "kept-files")
	b.ReportMetric(float64(covered()), "cached-blocks")
	b.ReportMetric(float64(keptBlocks), "kept-blocks")
}
