// Package watcher is the process that outlives a test binary to print its notes.
// It is the same binary, started again by package witness.
//
// This package must import nothing but syscall. Go then initializes it before
// package os, so the watcher is over before any init function of the user's that
// could open a file, listen on a port or print.
package watcher

import "syscall"

// Variable is set in a watcher's environment, and nowhere else.
const Variable = "COMPONO_INTERNAL_WATCHER"

// init waits for the end of standard input, which comes when the test process is
// gone. Then it copies the notes, which it is given as standard output, to
// standard error. A zero byte is a blank.
func init() {
	if _, isWatcher := syscall.Getenv(Variable); !isWatcher {
		return
	}
	buffer := make([]byte, 1<<16)
	for {
		if _, err := syscall.Read(syscall.Stdin, buffer); err != syscall.EINTR {
			break
		}
	}
	// On Windows a write at an offset moves the position, which both processes share.
	_, _ = syscall.Seek(syscall.Stdout, 0, 0)
	for {
		n, _ := syscall.Read(syscall.Stdout, buffer)
		if n <= 0 {
			syscall.Exit(0)
		}
		text := buffer[:0]
		for _, b := range buffer[:n] {
			if b != 0 {
				text = append(text, b)
			}
		}
		for len(text) > 0 {
			written, err := syscall.Write(syscall.Stderr, text)
			if err != nil && err != syscall.EINTR {
				syscall.Exit(1)
			}
			text = text[max(written, 0):]
		}
	}
}
