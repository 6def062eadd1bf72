package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"unicode/utf8"

	_ "github.com/compono-go/compono/fuzz" // so that a change to it ends a cached pass
)

var stringLiteral = regexp.MustCompile(`"(?:[^"\\]|\\.)*"` + "|`[^`]*`")

// The default distribution knows nothing of YAML, and must find the bug all the same.
func TestMostSeedsFindTheBugAndShrinkToOneShortString(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "yaml.test.exe")
	build := exec.CommandContext(t.Context(), "go", "test", "-tags=findbug", "-c", "-o", binary)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	found := 0
	minima := map[string]int{}
	for seed := 1; seed <= 100; seed++ {
		cmd := exec.CommandContext(t.Context(), binary, "-test.run=^TestRoundTrip$")
		cmd.Env = append(cmd.Environ(), fmt.Sprint("COMPONO_SEED=", seed), "COMPONO_CASES=100", "COMPONO_SAVE=0")
		out, err := cmd.CombinedOutput()
		if err == nil {
			continue
		}
		found++
		value := field(string(out), "Value")
		minima[value]++
		if texts := nonEmptyStrings(value); len(texts) != 1 || utf8.RuneCountInString(texts[0]) > 3 {
			t.Errorf("seed %d did not shrink to one short string:\n%s", seed, out)
		}
	}
	t.Logf("found on %d of 100 seeds: %v", found, minima)
	if found < 95 {
		t.Error("want at least 95")
	}
}

func nonEmptyStrings(source string) []string {
	var texts []string
	for _, literal := range stringLiteral.FindAllString(source, -1) {
		if text, _ := strconv.Unquote(literal); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}
