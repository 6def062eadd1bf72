// Package gotool runs the go command for its output.
package gotool

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
)

// Output returns what the go command prints. The user's GOFLAGS apply, and may hold
// -json, so a caller that reads the output must ask for its format.
func Output(ctx context.Context, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}

// Settings are some of the variables of go env.
type Settings struct{ GOCACHE, GOFLAGS, GOROOT string }

// Env returns the go command's settings.
func Env(ctx context.Context) (Settings, error) {
	var s Settings
	out, err := Output(ctx, "env", "-json", "GOCACHE", "GOFLAGS", "GOROOT")
	if err != nil {
		return s, err
	}
	return s, json.Unmarshal(out, &s)
}
