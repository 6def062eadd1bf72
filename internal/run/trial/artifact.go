package trial

import (
	"os"

	"github.com/compono-go/compono/internal/host/gotest"
)

// ArtifactDir returns this run's folder for output files. Under go test -artifacts
// it lies in the real test's folder, and is kept if the run fails.
func (t *T) ArtifactDir() string {
	rec := t.lock()
	dir := rec.artifactDir
	t.mu.Unlock()
	if dir != "" {
		return dir
	}
	dir = t.newArtifactDir()
	t.lock()
	defer t.mu.Unlock()
	if rec.artifactDir == "" {
		rec.artifactDir = dir
	}
	return rec.artifactDir
}

func (t *T) newArtifactDir() string {
	// Go 1.25 has neither the method nor the flag.
	outer, ok := t.TB.(interface{ ArtifactDir() string })
	if !ok || gotest.Flag("artifacts") != "true" {
		return t.TempDir()
	}
	dir, err := os.MkdirTemp(outer.ArtifactDir(), "run")
	if err != nil {
		t.Fatalf("ArtifactDir: %v", err)
	}
	t.undo(func() {
		if t.Failed() {
			t.add(entry{text: "Artifacts: " + dir + "\n"})
		} else if err := os.RemoveAll(dir); err != nil {
			t.Errorf("ArtifactDir: %v", err)
		}
	})
	return dir
}
