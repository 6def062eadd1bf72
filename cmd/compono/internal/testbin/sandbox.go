package testbin

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/compono-go/compono/cmd/compono/internal/target"
	"github.com/compono-go/compono/corpus"
)

// inputTimeout is above the limit of Go's fuzzer for one input, which is 60 s from Go 1.27.
const inputTimeout = "-test.timeout=90s"

// A Sandbox runs a target on inputs of our choosing. It is safe for concurrent use.
//
// A test binary reads inputs only from testdata/fuzz below its working directory, and
// the user's files must not be disturbed. So the target runs in a mirror of the module,
// in which only its own folder of inputs is new. A mirror of symbolic links is cheap, but
// some code refuses links, as os.Root does. So a failure counts only once it has happened
// in a mirror of copies too.
type Sandbox struct {
	binary *Binary
	target target.Target

	// test is inLinks if the target starts there, and otherwise inCopy.
	test func(ctx context.Context, args []any, flags ...string) error

	// linked holds a mirror of links for each run that may be under way. One that is not made yet is "".
	linked chan mirror
	// copied is made at the first failure. The lock keeps it to one input at a time.
	copied     func() (mirror, error)
	copiedLock sync.Mutex
}

// A mirror is the folder that stands for the target's package.
type mirror string

// NewSandbox returns a Sandbox in which t is known to start. It lasts as long as the binary.
func (b *Binary) NewSandbox(ctx context.Context, t target.Target) (*Sandbox, error) {
	s := &Sandbox{binary: b, target: t, linked: make(chan mirror, runtime.GOMAXPROCS(0))}
	for range cap(s.linked) {
		s.linked <- ""
	}
	s.copied = sync.OnceValues(func() (mirror, error) { return s.newMirror(copyTree) })
	if s.test = s.inLinks; s.test(ctx, nil) == nil { // on Windows, links need Developer Mode
		return s, nil
	}
	s.test = s.inCopy
	err := s.test(ctx, nil)
	if failure := (*Failure)(nil); errors.As(err, &failure) {
		return nil, fmt.Errorf("%s does not start in a copy of its module; let it find its files within the module:\n%s", t, failure.Output)
	}
	return s, err
}

// newMirror makes new folders down to the target's inputs, and puts everything beside them in place with put.
func (s *Sandbox) newMirror(put func(from, to string) error) (mirror, error) {
	root, err := os.MkdirTemp(s.binary.scratch, "")
	if err != nil {
		return "", err
	}
	from, to := s.target.Package.ModuleDir, root
	pkg, err := filepath.Rel(from, s.target.Package.Dir)
	if err != nil {
		return "", err
	}
	for next := range strings.SplitSeq(filepath.Join(pkg, "testdata", "fuzz", s.target.Name), string(filepath.Separator)) {
		entries, err := os.ReadDir(from)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
		for _, entry := range entries {
			if name := entry.Name(); name != next {
				if err := put(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
					return "", fmt.Errorf("cannot mirror the module of %s: %w", s.target, err)
				}
			}
		}
		from, to = filepath.Join(from, next), filepath.Join(to, next)
		if err := os.Mkdir(to, 0o777); err != nil {
			return "", err
		}
	}
	return mirror(filepath.Join(root, pkg)), nil
}

// copyTree copies a file or a folder. It leaves out Git's history, sockets and the like,
// and the temporary folder if that lies in the module.
func copyTree(from, to string) error {
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		dest := to + strings.TrimPrefix(path, from)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || strings.HasPrefix(to, path+string(filepath.Separator))):
			return fs.SkipDir
		case entry.IsDir():
			return os.Mkdir(dest, 0o777)
		case entry.Type() == fs.ModeSymlink:
			return os.Symlink(path, dest)
		case !entry.Type().IsRegular():
			return nil
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(dest, data, info.Mode().Perm())
	})
}

// Accepts reports whether args have the types of the target's parameters. It does not run them.
func (s *Sandbox) Accepts(ctx context.Context, args ...any) (bool, error) {
	err := s.test(ctx, args, "-test.run=^"+s.target.Name+"$/^$")
	if errors.As(err, new(*Failure)) {
		return false, nil
	}
	return err == nil, err
}

// Cover runs one input in a binary that was built with -cover, and returns the
// coverage profile. If the input fails, the error is a [*Failure].
func (s *Sandbox) Cover(ctx context.Context, args []any) ([]byte, error) {
	out, err := os.MkdirTemp(s.binary.scratch, "")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(out)
	profile := filepath.Join(out, "profile")
	flags := []string{"-test.coverprofile=" + profile, "-test.gocoverdir=" + out}
	if err = s.test(ctx, args, flags...); errors.As(err, new(*Failure)) {
		err = s.inCopy(ctx, args, flags...)
	}
	if err != nil {
		return nil, err
	}
	return os.ReadFile(profile)
}

// inLinks runs the target on args alone, or on nothing if they are nil. A -test.run among the flags wins.
func (s *Sandbox) inLinks(ctx context.Context, args []any, flags ...string) (err error) {
	m := <-s.linked
	defer func() { s.linked <- m }()
	if m == "" {
		if m, err = s.newMirror(os.Symlink); err != nil {
			return err
		}
	}
	return s.testIn(ctx, m, args, flags)
}

// inCopy is inLinks for the mirror of copies.
func (s *Sandbox) inCopy(ctx context.Context, args []any, flags ...string) error {
	s.copiedLock.Lock()
	defer s.copiedLock.Unlock()
	m, err := s.copied()
	if err != nil {
		return err
	}
	return s.testIn(ctx, m, args, flags)
}

func (s *Sandbox) testIn(ctx context.Context, m mirror, args []any, flags []string) error {
	var name string
	if args != nil {
		path, err := corpus.Write(filepath.Join(string(m), "testdata", "fuzz", s.target.Name), args...)
		if err != nil {
			return err
		}
		defer os.RemoveAll(path)
		name = filepath.Base(path)
	}
	only := "-test.run=^" + s.target.Name + "$/^" + name + "$"
	return s.binary.test(ctx, string(m), nil, append([]string{only, inputTimeout}, flags...)...)
}
