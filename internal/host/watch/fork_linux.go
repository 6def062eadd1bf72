package watch

import (
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"unsafe"
)

// On Linux the watcher is a copy of this process, made by clone and never followed by
// exec. No other kind of process meets both of these needs:
//
//   - A test that calls wait until it has no child left must not see it. wait overlooks
//     a child that was made with no exit signal, but exec gives it that signal back.
//   - It must stay a child, so that this process can reap it. An orphan stays a
//     zombie where the first process of a container reaps none.
//
// The copy has one thread and no working Go runtime, like the child inside
// syscall.ForkExec, and it is sound for the same reasons. It runs only [cloneAndWatch],
// with every signal blocked, which cannot allocate, grow its stack or be preempted.
// Each address that it passes to the kernel is that of a global or of its own stack.

const (
	sysCloseRange = 436 // from Linux 5.9
	sigSetMask    = 2
	// maxResident is the most memory that a process may have to be copied. The copy
	// keeps the old content of each page that this process goes on to change.
	maxResident = 256 << 20
)

// startWatcher falls back on a shell in a large process, under an older kernel, and
// in an emulator that refuses this kind of clone.
func startWatcher(notes *os.File) (*watcher, error) {
	if w, err := startCopy(notes); err == nil {
		return w, nil
	}
	return startShell(notes)
}

// A call is a system call with its arguments.
type call struct{ number, a, b uintptr }

// job is all that the copy needs, worked out beforehand.
type job struct {
	// setup lets go of everything that the copy shares with the tests.
	setup                   []call
	lifeline, notes, stderr uintptr
}

var (
	rootDir = [...]byte{'/', 0}
	// chunk is used only by the copy.
	chunk [4096]byte
)

func startCopy(notes *os.File) (*watcher, error) {
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	lifeline := os.NewFile(uintptr(ends[0]), "lifeline")
	pid, err := clone(job{lifeline: uintptr(ends[1]), notes: notes.Fd(), stderr: stderr.Fd()})
	_ = syscall.Close(ends[1])
	if err != nil {
		return nil, errors.Join(err, lifeline.Close())
	}
	// The copy sends no signal and is not reaped by others, so its number stays its own.
	stop := func() {
		_ = syscall.Kill(pid, syscall.SIGKILL)
		for err := error(syscall.EINTR); errors.Is(err, syscall.EINTR); {
			_, err = syscall.Wait4(pid, nil, syscall.WALL, nil)
		}
		_ = lifeline.Close()
	}
	// The copy sends a byte once it holds nothing of the tests'. If it cannot get there it exits.
	_ = syscall.SetsockoptTimeval(ends[0], syscall.SOL_SOCKET, syscall.SO_RCVTIMEO, &syscall.Timeval{Sec: 10})
	if _, err := lifeline.Read(make([]byte, 1)); err != nil {
		stop()
		return nil, err
	}
	return &watcher{lifeline, stop}, nil
}

func clone(j job) (pid int, err error) {
	var size, resident int
	statm, _ := os.ReadFile("/proc/self/statm") // without it the scan fails
	if _, err := fmt.Sscan(string(statm), &size, &resident); err != nil || resident > maxResident/os.Getpagesize() {
		return 0, errors.ErrUnsupported
	}
	j.setup = slices.Concat(closeAllBut(j.lifeline, j.notes, j.stderr), unmapShared(), []call{
		{syscall.SYS_CHDIR, uintptr(unsafe.Pointer(&rootDir)), 0},
		// Ctrl-C is how most hangs end, and a canceled CI job kills a whole process group.
		{syscall.SYS_SETPGID, 0, 0},
	})
	// The low byte of the flags, 0, is the exit signal. A debugger would take the copy for a thread.
	first, second := uintptr(syscall.CLONE_UNTRACED), uintptr(0)
	if runtime.GOARCH == "s390x" {
		first, second = second, first
	}
	child, errno := cloneAndWatch(&j, first, second)
	if errno != 0 {
		return 0, errno
	}
	return int(child), nil
}

func closeAllBut(kept ...uintptr) (calls []call) {
	slices.Sort(kept)
	var from uintptr
	for _, fd := range kept {
		if from < fd {
			calls = append(calls, call{sysCloseRange, from, fd - 1})
		}
		from = fd + 1
	}
	return append(calls, call{sysCloseRange, from, math.MaxUint32})
}

// unmapShared drops the shared mappings, each of which keeps its file open and locked.
func unmapShared() (calls []call) {
	maps, _ := os.ReadFile("/proc/self/maps") // it is there if statm is
	for line := range strings.Lines(string(maps)) {
		var start, end uintptr
		var mode string
		if _, err := fmt.Sscanf(line, "%x-%x %s", &start, &end, &mode); err == nil && strings.HasSuffix(mode, "s") {
			calls = append(calls, call{syscall.SYS_MUNMAP, start, end - start})
		}
	}
	return calls
}

// cloneAndWatch returns only in this process. In the copy it is the whole watcher.
//
//go:nosplit
//go:norace
//go:nocheckptr
func cloneAndWatch(j *job, first, second uintptr) (pid uintptr, errno syscall.Errno) {
	all, before := ^uint64(0), uint64(0)
	if _, _, errno = syscall.RawSyscall6(syscall.SYS_RT_SIGPROCMASK, sigSetMask, uintptr(unsafe.Pointer(&all)), uintptr(unsafe.Pointer(&before)), 8, 0, 0); errno != 0 {
		return 0, errno
	}
	if pid, _, errno = syscall.RawSyscall6(syscall.SYS_CLONE, first, second, 0, 0, 0, 0); pid != 0 || errno != 0 {
		_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGPROCMASK, sigSetMask, uintptr(unsafe.Pointer(&before)), 0, 8, 0, 0)
		return pid, errno
	}
	for i := range j.setup {
		must(j.setup[i].number, j.setup[i].a, j.setup[i].b, 0)
	}
	buffer := uintptr(unsafe.Pointer(&chunk))
	must(syscall.SYS_WRITE, j.lifeline, buffer, 1)
	// Nothing is ever sent, so this returns when the other end closes.
	_, _, _ = syscall.RawSyscall6(syscall.SYS_READ, j.lifeline, buffer, 1, 0, 0, 0)
	for {
		size := must(syscall.SYS_READ, j.notes, buffer, uintptr(len(chunk)))
		if size == 0 {
			must(syscall.SYS_EXIT_GROUP, 0, 0, 0)
		}
		var kept uintptr
		for i := range size {
			if chunk[i] != 0 {
				chunk[kept] = chunk[i]
				kept++
			}
		}
		for done := uintptr(0); done < kept; {
			done += must(syscall.SYS_WRITE, j.stderr, buffer+done, kept-done)
		}
	}
}

// must makes a system call in the copy, and ends the copy if it fails.
//
//go:nosplit
//go:norace
func must(number, a, b, c uintptr) uintptr {
	result, _, errno := syscall.RawSyscall6(number, a, b, c, 0, 0, 0)
	if errno != 0 {
		_, _, _ = syscall.RawSyscall6(syscall.SYS_EXIT_GROUP, 1, 0, 0, 0, 0, 0)
	}
	return result
}
