// Package watch prints a test's last words if its process dies.
//
// After os.Exit, a stack overflow or a panic on another goroutine no Go code runs,
// and what the test has logged is lost. So a test keeps a [Note] up to date in a
// file that has no name, and erases it when it is done. A second process, the
// watcher, sleeps until this one is gone and then prints what is left in the file.
// Where the file can be mapped into memory, an update costs no system call.
package watch

import (
	"bytes"
	"flag"
	"strconv"
	"strings"
	"testing"

	"github.com/compono-go/compono/internal/host/watch/watcher"
)

// Blanks are numbers that stand, in the text of a note, for those that change with
// every case. Their digits make room for what [Note.Fill] puts there.
const (
	SeedBlank  = 18446744073709551557
	CountBlank = 2147483629
)

// Note is what one test prints if the process dies. It is not safe for concurrent
// use. A nil Note does nothing.
type Note struct {
	board  *board
	header string
	space  space
	// written is how many bytes of the space the last Write filled, and length how
	// many are in use, with what was appended since.
	written, length int
	// seeds and counts are the offsets of the blanks.
	seeds, counts []int
}

// New returns an empty note for the named test, or nil if no watcher can be started.
func New(test string) *Note {
	if !testing.Testing() {
		return nil
	}
	b, err := sharedBoard()
	if err != nil {
		return nil
	}
	header := "--- FAIL: " + test
	if verbose := flag.Lookup("test.v"); verbose != nil && verbose.Value.String() == "test2json" {
		// This is how the testing package tells go test -json whose output follows.
		header = "\x16=== NAME  " + test
	}
	return &Note{board: b, header: "\n" + header}
}

// Write replaces the note's text.
func (n *Note) Write(text string) {
	if n == nil {
		return
	}
	n.write(n.layOut(text))
	n.seeds, n.counts = nil, nil
}

// WriteForm is Write for a text with blanks.
func (n *Note) WriteForm(text string) {
	if n == nil {
		return
	}
	text = n.layOut(text)
	if n.write(text) {
		n.seeds, n.counts = offsets(text, SeedBlank), offsets(text, CountBlank)
	}
}

// Append continues the note's text, on the same line unless text starts with a
// newline. It allocates and calls the system only when the note outgrows its space.
// It does nothing to a note that has not been written.
func (n *Note) Append(text []byte) {
	if n == nil || n.length == 0 {
		return
	}
	if !n.grow(n.length + len(text) + bytes.Count(text, newline)*len(indent)) {
		return
	}
	at := n.length - len(newline)
	for line := range bytes.Lines(text) {
		at += n.space.put(at, line)
		if bytes.HasSuffix(line, newline) {
			at += n.space.put(at, indent)
		}
	}
	n.length = at + n.space.put(at, newline)
}

// Truncate drops what was appended since the last Write or WriteForm.
func (n *Note) Truncate() {
	if n == nil || n.length == n.written {
		return
	}
	n.space.zero(n.written, n.length)
	n.space.put(n.written-len(newline), newline)
	n.length = n.written
}

// Fill puts numbers in the blanks.
func (n *Note) Fill(seed uint64, count int) {
	if n == nil {
		return
	}
	seedBytes, countBytes := number(seed), number(uint64(count))
	for _, at := range n.seeds {
		n.space.put(at, seedBytes[:])
	}
	for _, at := range n.counts {
		n.space.put(at, countBytes[:10])
	}
}

// number returns n as the watcher reads it, padded to the widest blank.
func number(n uint64) [20]byte {
	return [20]byte{watcher.Number, byte(n), byte(n >> 8), byte(n >> 16), byte(n >> 24), byte(n >> 32), byte(n >> 40), byte(n >> 48), byte(n >> 56)}
}

// Erase withdraws the note. It can be written again.
func (n *Note) Erase() {
	if n == nil || n.space.size == 0 {
		return
	}
	n.space.zero(0, n.length)
	n.board.release(n.space)
	*n = Note{board: n.board, header: n.header}
}

var newline, indent = []byte("\n"), []byte("    ")

func (n *Note) layOut(text string) string {
	return n.header + strings.ReplaceAll("\n"+text, "\n", "\n"+string(indent)) + "\n"
}

func (n *Note) write(text string) bool {
	if !n.grow(len(text)) {
		return false
	}
	n.written = n.space.put(0, []byte(text))
	n.space.zero(n.written, max(n.written, n.length))
	n.length = n.written
	return true
}

// grow moves the note to a space of at least the given size, if it needs one. It
// reports false on a full disk, where the older text stays.
func (n *Note) grow(size int) bool {
	if size <= n.space.size {
		return true
	}
	larger, err := n.board.reserve(size)
	if err != nil {
		return false
	}
	if n.space.size > 0 {
		larger.put(0, n.space.prefix(n.length))
		n.space.zero(0, n.length)
		n.board.release(n.space)
	}
	n.space = larger
	return true
}

func offsets(text string, blank uint64) []int {
	digits := strconv.FormatUint(blank, 10)
	var found []int
	for at := strings.LastIndex(text, digits); at >= 0; at = strings.LastIndex(text[:at], digits) {
		found = append(found, at)
	}
	return found
}
