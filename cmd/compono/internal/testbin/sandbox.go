package testbin

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/compono-go/compono/cmd/compono/internal/target"
	"github.com/compono-go/compono/corpus"
)

// inputTimeout is long beside the 10 s that Go's fuzzer allows an input.
const inputTimeout = "-test.timeout=30s"

// A Sandbox runs a target on inputs of our choosing, one at a time.
//
// A test binary reads inputs only from testdata/fuzz below its working directory,
// and the user's files must not be disturbed. So a Sandbox is a mirror of the module
// made of symbolic links, in which only the target's own folder is new. Tests find
// their other files by the usual relative paths.
type Sandbox struct {
	binary *Binary
	name   string
	dir    string // the mirror of the package
	corpus string // the target's folder below it
}

// NewSandbox returns a Sandbox for t. It lasts as long as the binary.
func (b *Binary) NewSandbox(t target.Target) (*Sandbox, error) {
	root, err := os.MkdirTemp(b.scratch, "")
	if err != nil {
		return nil, err
	}
	pkg, err := filepath.Rel(t.Package.ModuleDir, t.Package.Dir)
	if err != nil {
		return nil, err
	}
	own := filepath.Join(pkg, "testdata", "fuzz", t.Name)
	if err := mirror(t.Package.ModuleDir, root, strings.Split(own, string(filepath.Separator))); err != nil {
		return nil, fmt.Errorf("cannot mirror the module with symbolic links: %w", err)
	}
	return &Sandbox{binary: b, name: t.Name, dir: filepath.Join(root, pkg), corpus: filepath.Join(root, own)}, nil
}

// mirror links everything in from, except that the folders along path are new.
func mirror(from, to string, path []string) error {
	if err := os.MkdirAll(to, 0o777); err != nil || len(path) == 0 {
		return err
	}
	entries, err := os.ReadDir(from)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		if name := entry.Name(); name != path[0] {
			if err := os.Symlink(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
				return err
			}
		}
	}
	return mirror(filepath.Join(from, path[0]), filepath.Join(to, path[0]), path[1:])
}

// Accepts reports whether args have the types of the target's parameters. It does
// not run them. The target must be known to start, as [Binary.Converter] shows.
func (s *Sandbox) Accepts(ctx context.Context, args ...any) (bool, error) {
	err := s.test(ctx, args, "-test.run=^"+s.name+"$/^$")
	if failure := (*Failure)(nil); errors.As(err, &failure) {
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
	if err := s.test(ctx, args, "-test.coverprofile="+profile, "-test.gocoverdir="+out); err != nil {
		return nil, err
	}
	return os.ReadFile(profile)
}

// test runs the target on args alone, unless flags hold another -test.run.
func (s *Sandbox) test(ctx context.Context, args []any, flags ...string) error {
	path, err := corpus.Write(s.corpus, args...)
	if err != nil {
		return err
	}
	defer os.RemoveAll(path)
	only := "-test.run=^" + s.name + "$/^" + filepath.Base(path) + "$"
	return s.binary.test(ctx, s.dir, nil, append([]string{only, inputTimeout}, flags...)...)
}
