// Package scripttest runs testscript files against the real go tool.
//
// Each script starts in $WORK, a module named example.com/shop that requires this
// checkout and everything that the checkout requires. Beside testscript's own
// commands it has these:
//
//	[!] go args...                 run the go tool
//	[!] replay [args...]           run the first Replay: line of the last output through sh, with args appended
//	capture NAME regexp [file]     set $NAME to the regexp's first group in the last output, or in file
//	files dir N                    dir holds exactly N entries; a missing one holds none
//	[!] grepdir [-count=N] regexp dir   some file directly in dir matches, or exactly N files do
//	pick NAME dir [regexp]         set $NAME to the path of the first file in dir that matches
//
// The last output is stdout and then stderr. $CHECKOUT is the root of this module.
// The build cache is shared, but $GOCACHE/fuzz starts empty in each script.
package scripttest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

const (
	ourModule     = "github.com/compono-go/compono"
	scratchModule = "example.com/shop"
)

// Run runs each .txtar file in dir as a parallel subtest. Each setup may adjust a
// script's environment before it starts.
func Run(t *testing.T, dir string, setup ...func(*testscript.Env) error) {
	t.Helper()
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("script tests run the go tool, and need sh and symbolic links")
	}
	host, err := inspectHost()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:  dir,
		Cmds: commands,
		Setup: func(env *testscript.Env) error {
			for _, step := range append([]func(*testscript.Env) error{host.prepare}, setup...) {
				if err := step(env); err != nil {
					return err
				}
			}
			return nil
		},
	})
}

// host is what a script inherits from the machine. testscript passes on no other
// variable, so a COMPONO_ setting of the person who runs the tests has no effect.
type host struct {
	root  string
	goEnv map[string]string
}

var inspectHost = sync.OnceValues(func() (*host, error) {
	out, err := exec.Command("go", "env", "-json", "GOMOD", "GOCACHE", "GOMODCACHE", "GOPATH", "GOENV",
		"GOPROXY", "GOSUMDB", "GONOSUMDB", "GONOPROXY", "GOTOOLCHAIN", "CGO_ENABLED").Output()
	if err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	h := &host{}
	if err := json.Unmarshal(out, &h.goEnv); err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	h.root = filepath.Dir(h.goEnv["GOMOD"])
	delete(h.goEnv, "GOMOD")
	// A script may be the first to need a module, and must reach the proxy then.
	for _, name := range []string{"HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR"} {
		if value, ok := os.LookupEnv(name); ok {
			h.goEnv[name] = value
		}
	}
	return h, watchSources(h.root)
})

// watchSources makes go test's cache depend on the code that scripts compile, which the
// test binary may not import. The cache notes the files of each folder that a test opens.
func watchSources(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != root && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return filepath.SkipDir
		}
		if errors.Is(err, fs.ErrNotExist) { // another package's test has removed it
			return nil
		}
		return err
	})
}

func (h *host) prepare(env *testscript.Env) error {
	for name, value := range h.goEnv {
		env.Setenv(name, value)
	}
	// No -trimpath: it would compile the standard library a second time, only to
	// save compiling a script's own few files.
	env.Setenv("GOFLAGS", "-buildvcs=false -vet=off")
	env.Setenv("GOWORK", "off")
	env.Setenv("CHECKOUT", h.root)
	cache := filepath.Join(env.WorkDir, ".gocache")
	env.Setenv("GOCACHE", cache)
	if err := h.linkCache(cache); err != nil {
		return err
	}
	return h.writeModule(env.WorkDir)
}

// linkCache makes dir a build cache that shares the host's compiled packages but
// not its fuzz folder, where inputs would carry over from one script to the next.
func (h *host) linkCache(dir string) error {
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	names := []string{"trim.txt"} // without it each go command would sweep the cache
	for i := range 256 {
		names = append(names, fmt.Sprintf("%02x", i))
	}
	for _, name := range names {
		if err := os.Symlink(filepath.Join(h.goEnv["GOCACHE"], name), filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

// writeModule copies our requirements and checksums, so that the go tool has
// nothing to resolve.
func (h *host) writeModule(dir string) error {
	mod, err := os.ReadFile(filepath.Join(h.root, "go.mod"))
	if err != nil {
		return err
	}
	sum, err := os.ReadFile(filepath.Join(h.root, "go.sum"))
	if err != nil {
		return err
	}
	text := strings.Replace(string(mod), ourModule, scratchModule, 1) +
		fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", ourModule, h.root)
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte(text), 0o666); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "go.sum"), sum, 0o666)
}
