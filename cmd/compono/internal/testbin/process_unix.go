//go:build unix

package testbin

import (
	"os"
	"os/exec"
	"syscall"
)

const exeSuffix = ""

// makeGroup interrupts only the leader, which ends its own children. A fuzzer's worker
// that stops before its coordinator has noticed the signal is taken for a crash.
func makeGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGINT) }
}

func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // the group is usually gone
}
