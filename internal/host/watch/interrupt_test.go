//go:build unix

package watch_test

import (
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/internal/host/watch"
)

// A terminal sends Ctrl-C to a whole process group, and so does a CI job that is canceled.
func TestANoteOutlivesASignalToTheGroup(t *testing.T) {
	if os.Getenv("WATCH_VICTIM") != "" {
		watch.New("Hung").Write("last words")
		require.NoError(t, syscall.Kill(-os.Getpid(), syscall.SIGKILL))
		select {}
	}
	victim := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	victim.Env = append(os.Environ(), "WATCH_VICTIM=1", "COMPONO_WATCH=1")
	victim.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	output, err := victim.CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(output), "last words")
}
