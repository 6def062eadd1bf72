package watch

import (
	"os"
	"path/filepath"
	"syscall"

	"github.com/compono-go/compono/seed"
)

// window is a part of the board.
type window struct {
	file   *os.File
	offset int64
}

func openWindow(file *os.File, offset int64, _ int) (window, error) { return window{file, offset}, nil }

// put cannot report an error to anyone, and the space is allocated already.
func (w window) put(at int, data []byte) int {
	_, _ = w.file.WriteAt(data, w.offset+int64(at))
	return len(data)
}

func (w window) zero(from, to int) { w.put(from, make([]byte, to-from)) }

func (w window) prefix(size int) []byte {
	data := make([]byte, size)
	_, _ = w.file.ReadAt(data, w.offset)
	return data
}

// createUnnamed makes a file that goes when its last handle does, since Windows
// cannot remove an open one.
func createUnnamed() (*os.File, error) {
	const temporary, deleteOnClose = 0x100, 0x04000000
	name := filepath.Join(os.TempDir(), "compono"+seed.New().String())
	wide, err := syscall.UTF16PtrFromString(name)
	if err != nil {
		return nil, err
	}
	handle, err := syscall.CreateFile(wide, syscall.GENERIC_READ|syscall.GENERIC_WRITE, 0, nil, syscall.CREATE_NEW, temporary|deleteOnClose, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), name), nil
}
