package subprocess

import (
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// spawn starts this binary. It does without os/exec because the fuzzer scans the
// coverage counters of each linked package after every input.
func spawn(args, env []string, files []*os.File) (*os.Process, error) {
	binary, err := os.Executable()
	if err != nil {
		return nil, err
	}
	inherited := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.ContainsFunc(env, func(set string) bool { return strings.HasPrefix(set, name+"=") })
	})
	return os.StartProcess(binary, append([]string{binary}, args...), &os.ProcAttr{Env: append(inherited, env...), Files: files})
}

// Lines runs this binary to its end, and calls each with every line that it prints.
func Lines(args, env []string, each func(line string)) error {
	ours, theirs, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = ours.Close() }()
	process, err := spawn(args, env, []*os.File{nil, theirs, theirs})
	_ = theirs.Close()
	if err != nil {
		return err
	}
	output, readErr := io.ReadAll(ours)
	if _, err := process.Wait(); err != nil {
		return err
	}
	for line := range strings.Lines(string(output)) {
		each(line)
	}
	return readErr
}

// tail keeps the end of a child's output.
type tail struct {
	mu    sync.Mutex
	text  []byte
	ended chan struct{}
}

// tailSize holds the stacks that the runtime prints for a few hundred goroutines.
const tailSize = 1 << 18

func follow(r io.ReadCloser) *tail {
	t := &tail{ended: make(chan struct{})}
	go func() {
		defer close(t.ended)
		defer func() { _ = r.Close() }()
		for buf := make([]byte, 1<<14); ; {
			n, err := r.Read(buf)
			t.add(buf[:n])
			if err != nil {
				return
			}
		}
	}()
	return t
}

func (t *tail) add(text []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.text = append(t.text, text...); len(t.text) > 2*tailSize {
		t.text = slices.Delete(t.text, 0, len(t.text)-tailSize)
	}
}

func (t *tail) reset() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = t.text[:0]
}

// wait returns the output of a child that has ended. A process that the child
// started may keep the pipe open, so it does not wait long.
func (t *tail) wait() string {
	select {
	case <-t.ended:
	case <-time.After(time.Second):
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.text)
}
