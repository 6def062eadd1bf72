// Package early is the watcher on Windows: the test binary, started again by package
// watch, which does its whole job in this package's init function.
//
// This package must import nothing but syscall. Go then initializes it before package
// os, and so before every package of the user's that imports os, directly or not.
package early

import "syscall"

// Variable is set in a watcher's environment, and nowhere else.
const Variable = "COMPONO_INTERNAL_WATCHER"

// init waits for the end of standard input, which comes when the test process is
// gone. Then it copies the notes, which it is given as standard output, to
// standard error.
func init() {
	if _, isWatcher := syscall.Getenv(Variable); !isWatcher {
		return
	}
	readAll(func(buffer []byte) (int, error) { return syscall.Read(syscall.Stdin, buffer) })
	// On Windows a write at an offset moves the position, which both processes share.
	_, _ = syscall.Seek(syscall.Stdout, 0, 0)
	text := withoutPadding(readAll(func(buffer []byte) (int, error) { return syscall.Read(syscall.Stdout, buffer) }))
	for len(text) > 0 {
		written, err := syscall.Write(syscall.Stderr, text)
		if err != nil && err != syscall.EINTR {
			syscall.Exit(1)
		}
		text = text[max(written, 0):]
	}
	syscall.Exit(0)
}

func readAll(read func([]byte) (int, error)) (all []byte) {
	buffer := make([]byte, 1<<16)
	for {
		if n, err := read(buffer); n > 0 {
			all = append(all, buffer[:n]...)
		} else if err != syscall.EINTR { //nolint:errorlint // package errors cannot be imported
			return all
		}
	}
}

func withoutPadding(notes []byte) (text []byte) {
	for _, b := range notes {
		if b != 0 {
			text = append(text, b)
		}
	}
	return text
}
