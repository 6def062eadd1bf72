//go:build unix

package watch

import (
	"os"
	"syscall"
)

// window is a part of the board, mapped into memory.
type window struct{ memory []byte }

func openWindow(file *os.File, offset int64, size int) (window, error) {
	memory, err := syscall.Mmap(int(file.Fd()), offset, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
	return window{memory}, err
}

func (w window) put(at int, data []byte) int { return copy(w.memory[at:], data) }

func (w window) zero(from, to int) { clear(w.memory[from:to]) }

func (w window) prefix(size int) []byte { return w.memory[:size] }

func createUnnamed() (*os.File, error) {
	file, err := os.CreateTemp("", "compono")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}
