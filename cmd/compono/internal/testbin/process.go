package testbin

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// running holds each *os.Process that run is waiting for.
var running sync.Map

// KillAll ends all children at once, for a user who will not wait for them to stop.
func KillAll() {
	running.Range(func(p, _ any) bool {
		killGroup(p.(*os.Process))
		return true
	})
}

// run runs cmd with its own children as one group. The end of cmd's context
// interrupts it, and its exit or the end of the grace period kills the group.
func run(cmd *exec.Cmd, out io.Writer, grace time.Duration) error {
	// With a pipe of its own making, Wait would wait for every orphan that holds it.
	r, w, err := os.Pipe()
	if err != nil {
		return err
	}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = w, w, grace
	makeGroup(cmd)
	if err := errors.Join(cmd.Start(), w.Close()); err != nil {
		return errors.Join(err, r.Close())
	}
	running.Store(cmd.Process, nil)
	defer running.Delete(cmd.Process)

	copied := make(chan struct{})
	go func() {
		defer close(copied)
		_, _ = io.Copy(out, r) // fails only at the deadline below
	}()
	err = cmd.Wait()
	killGroup(cmd.Process)
	_ = r.SetReadDeadline(time.Now().Add(5 * time.Second)) // for a daemon that left the group
	<-copied
	_ = r.Close()
	return err
}
