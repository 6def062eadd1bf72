package ledger_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/compono-go/compono/examples/libfuzzer/property" // so that a change to it ends a cached pass
)

// The whole way that docs/continuous-fuzzing.md describes, in a copy of this module.
func TestCrashBecomesASavedCase(t *testing.T) {
	runtime, err := exec.CommandContext(t.Context(), "clang++", "--print-runtime-dir").Output()
	if libraries, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(runtime)), "*fuzzer*")); err != nil || len(libraries) == 0 {
		t.Skip("needs clang and its libFuzzer runtime")
	}
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(".")); err != nil {
		t.Fatal(err)
	}
	run := func(command string, succeeds bool, want ...string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
		cmd.Dir = dir
		cmd.Env = append(cmd.Environ(), "ROOT="+root)
		out, err := cmd.CombinedOutput()
		if succeeds != (err == nil) {
			t.Fatalf("%s: %v\n%s", command, err, out)
		}
		for _, text := range want {
			if !strings.Contains(string(out), text) {
				t.Fatalf("%s did not print %q:\n%s", command, text, out)
			}
		}
	}
	run(`rm -rf corpus crash-* property/testdata && go mod edit "-replace=github.com/compono-go/compono=$ROOT"`, true)
	run(`go build -C "$ROOT" -o "$PWD/compono" ./cmd/compono && ./build.sh && mkdir corpus`, true)
	run("./ledger_fuzzer -fork=2 -max_total_time=480 corpus", false,
		"Its recipe:\nv1:", "overdrawn by 1 cents", "(shrunk in ", "Value: []ledger.Entry{", "Test unit written to ./crash-")
	run("./compono import FuzzLedger crash-*", true, "property/testdata/fuzz/FuzzLedger/")
	run("go test ./property", false, "overdrawn by", "Saved: testdata/fuzz/FuzzLedger/")
	run("./compono export FuzzLedger seeds && ./ledger_fuzzer seeds/*", false, "overdrawn by")
}
