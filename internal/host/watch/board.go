package watch

import (
	"os"
	"sync"

	"github.com/compono-go/compono/internal/host/watch/watcher"
)

// stderr is taken early, since a test may point os.Stderr at a pipe of its own.
var stderr = os.Stderr

// board is the file that holds all the notes of this process.
type board struct {
	file *os.File
	// lifeline is the watcher's standard input. Only the end of the process closes it.
	lifeline *os.File

	mu   sync.Mutex
	size int64
	free map[int][]space // by size
}

// space is the part of the board that holds one note.
type space struct {
	size int
	window
}

var sharedBoard = sync.OnceValues(func() (*board, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	file, err := createUnnamed()
	if err != nil {
		return nil, err
	}
	input, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = input.Close() }()
	process, err := os.StartProcess(self, []string{self}, &os.ProcAttr{
		// Windows cannot remove a folder that a process is in, and a test may be in its TempDir.
		Dir:   string(os.PathSeparator),
		Env:   append(os.Environ(), watcher.Variable+"=1"),
		Files: []*os.File{input, file, stderr},
		// Ctrl-C is how most hangs end, and it must not end the watcher too.
		Sys: ownProcessGroup(),
	})
	if err != nil {
		return nil, err
	}
	return &board{file: file, lifeline: lifeline, free: map[int][]space{}}, process.Release()
})

// reserve returns a blank space of at least the given size.
func (b *board) reserve(atLeast int) (space, error) {
	size := os.Getpagesize()
	for size < atLeast {
		size *= 2
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if free := b.free[size]; len(free) > 0 {
		b.free[size] = free[:len(free)-1]
		return free[len(free)-1], nil
	}
	// Writing the zeros makes a full disk an error now, and not a fault at a later store.
	if _, err := b.file.WriteAt(make([]byte, size), b.size); err != nil {
		return space{}, err
	}
	w, err := openWindow(b.file, b.size, size)
	if err != nil {
		return space{}, err
	}
	b.size += int64(size)
	return space{size, w}, nil
}

func (b *board) release(s space) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.free[s.size] = append(b.free[s.size], s)
}
