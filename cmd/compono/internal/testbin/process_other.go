//go:build !unix

package testbin

import (
	"os"
	"os/exec"
)

const exeSuffix = ".exe"

// makeGroup sends no signal: on Windows, Ctrl-C reaches every process of the console.
func makeGroup(cmd *exec.Cmd) {
	cmd.Cancel = func() error { return nil }
}

func killGroup(leader *os.Process) {
	_ = leader.Kill() // it is usually gone
}
