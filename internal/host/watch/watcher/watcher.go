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

// Number marks the next 8 bytes of a note as a number, least significant first.
// That spares a test the decimal digits. UTF-8 has no such byte.
const Number = 0xff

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
	text := spell(readAll(func(buffer []byte) (int, error) { return syscall.Read(syscall.Stdout, buffer) }))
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

// spell drops the zero bytes, which are padding, and writes numbers in decimal.
func spell(notes []byte) (text []byte) {
	for i := 0; i < len(notes); i++ {
		if notes[i] == Number && i+8 < len(notes) {
			var n uint64
			for shift := 0; shift < 64; shift += 8 {
				i++
				n |= uint64(notes[i]) << shift
			}
			text = appendDecimal(text, n)
		} else if notes[i] != 0 {
			text = append(text, notes[i])
		}
	}
	return text
}

func appendDecimal(text []byte, n uint64) []byte {
	if n >= 10 {
		text = appendDecimal(text, n/10)
	}
	return append(text, '0'+byte(n%10))
}
