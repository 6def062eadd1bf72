// Package watch prints a test's last words if its process dies.
//
// After os.Exit, a stack overflow or a panic on another goroutine no Go code runs,
// and what the test has logged is lost. So a test keeps a [Note] up to date in the
// board, a file that has no name, and erases it when it is done. A second process,
// the watcher, sleeps on a pipe or socket whose other end only this process holds.
// That lifeline closes when this process is gone. The watcher then prints the board,
// without the zero bytes that pad it.
//
// The tests around a note must not notice the watcher. It holds none of their
// descriptors, is no child that they can wait for, and runs none of their code. Each
// system has its own way to that:
//
//	fork_linux.go       a copy of this process that makes only system calls
//	shell_unix.go       /bin/sh; also on Linux, where that copy cannot be made
//	watcher_windows.go  this binary again, which stops in an early init function
package watch
