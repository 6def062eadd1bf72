// Yaml finds a real bug in gopkg.in/yaml.v3 v3.0.1: some strings do not survive
// Marshal and Unmarshal. From the root of the repository:
//
//	go run -C examples/yaml .
//
// It runs the property in roundtrip_test.go, and then the Replay line of its report.
// It exits with status 0 only if both fail on the same value.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
)

// search has ten times the usual cases, so that an unlucky seed finds the bug too.
const search = "COMPONO_CASES=1000 go test -tags findbug -count=1 -run TestRoundTrip"

func main() {
	if err := findAndReplay(); err != nil {
		fmt.Fprintln(os.Stderr, "yaml example:", err)
		os.Exit(1)
	}
	fmt.Println("Found a bug in yaml.v3, and the Replay line reproduced it.")
}

func findAndReplay() error {
	found, err := runFailing(search)
	if err != nil {
		return err
	}
	replayed, err := runFailing(field(found, "Replay"))
	if err != nil {
		return err
	}
	if want, got := field(found, "Value"), field(replayed, "Value"); got != want {
		return fmt.Errorf("the search failed on %s, but the replay on %s", want, got)
	}
	return nil
}

// runFailing shows and runs a shell command that must report the bug, and returns
// its output.
func runFailing(command string) (string, error) {
	fmt.Println("$", command)
	var out strings.Builder
	cmd := exec.Command("sh", "-c", command)
	cmd.Env = append(cmd.Environ(), "COMPONO_SAVE=0") // leaves no file in the checkout
	cmd.Stdout = io.MultiWriter(os.Stdout, &out)
	cmd.Stderr = cmd.Stdout
	err := cmd.Run()
	fmt.Println()
	switch {
	case err == nil:
		return "", errors.New("the test passed")
	case !strings.Contains(out.String(), "did not read back") || field(out.String(), "Value") == "":
		return "", fmt.Errorf("the command failed, but not on the bug: %w", err)
	}
	return out.String(), nil
}

// field returns the rest of the line of a report that starts with label.
func field(report, label string) string {
	for line := range strings.Lines(report) {
		if text, ok := strings.CutPrefix(strings.TrimSpace(line), label+": "); ok {
			return text
		}
	}
	return ""
}
