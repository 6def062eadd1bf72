package scripttest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

var commands = map[string]func(ts *testscript.TestScript, neg bool, args []string){
	"go":      goTool,
	"replay":  replay,
	"capture": capture,
	"files":   files,
	"grepdir": grepDir,
	"pick":    pick,
}

func goTool(ts *testscript.TestScript, neg bool, args []string) {
	execute(ts, neg, "go", args...)
}

func replay(ts *testscript.TestScript, neg bool, args []string) {
	line := firstGroup(ts, `Replay: (.+)$`, lastOutput(ts))
	execute(ts, neg, "sh", append([]string{"-c", line + ` "$@"`, "sh"}, args...)...)
}

func capture(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 || len(args) > 3 {
		ts.Fatalf("usage: capture NAME regexp [file]")
	}
	text := lastOutput(ts)
	if len(args) == 3 {
		text = ts.ReadFile(args[2])
	}
	ts.Setenv(args[0], firstGroup(ts, args[1], text))
}

func files(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: files dir N")
	}
	if entries := list(ts, args[0]); strconv.Itoa(len(entries)) != args[1] {
		ts.Fatalf("%s has %d entries, want %s: %v", args[0], len(entries), args[1], entries)
	}
}

func grepDir(ts *testscript.TestScript, neg bool, args []string) {
	count, counted := "", false
	if len(args) == 3 {
		count, counted = strings.CutPrefix(args[0], "-count=")
	}
	if counted {
		args = args[1:]
	}
	if len(args) != 2 || neg && counted {
		ts.Fatalf("usage: [!] grepdir [-count=N] regexp dir")
	}
	found := matchingFiles(ts, args[1], args[0])
	if counted && strconv.Itoa(len(found)) != count || !counted && neg != (len(found) == 0) {
		ts.Fatalf("%d files in %s match %#q: %v", len(found), args[1], args[0], found)
	}
}

func pick(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 || len(args) > 3 {
		ts.Fatalf("usage: pick NAME dir [regexp]")
	}
	found := matchingFiles(ts, args[1], strings.Join(args[2:], ""))
	if len(found) == 0 {
		ts.Fatalf("no such file in %s", args[1])
	}
	ts.Setenv(args[0], found[0])
}

func execute(ts *testscript.TestScript, neg bool, name string, args ...string) {
	switch err := ts.Exec(name, args...); {
	case err != nil && !neg:
		ts.Fatalf("unexpected failure: %v", err)
	case err == nil && neg:
		ts.Fatalf("unexpected success")
	}
}

func lastOutput(ts *testscript.TestScript) string {
	return ts.ReadFile("stdout") + ts.ReadFile("stderr")
}

func compile(ts *testscript.TestScript, pattern string) *regexp.Regexp {
	re, err := regexp.Compile("(?m)" + pattern)
	ts.Check(err)
	return re
}

func firstGroup(ts *testscript.TestScript, pattern, text string) string {
	match := compile(ts, pattern).FindStringSubmatch(text)
	if len(match) < 2 {
		ts.Fatalf("no match for a group of %#q", pattern)
	}
	return match[1]
}

func list(ts *testscript.TestScript, dir string) []fs.DirEntry {
	entries, err := os.ReadDir(ts.MkAbs(dir))
	if !errors.Is(err, fs.ErrNotExist) {
		ts.Check(err)
	}
	return entries
}

func matchingFiles(ts *testscript.TestScript, dir, pattern string) []string {
	re := compile(ts, pattern)
	var found []string
	for _, entry := range list(ts, dir) {
		path := filepath.Join(dir, entry.Name())
		if !entry.IsDir() && re.MatchString(ts.ReadFile(path)) {
			found = append(found, path)
		}
	}
	return found
}
