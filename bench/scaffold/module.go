package main

import (
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const compono = "github.com/compono-go/compono"

// A bench has a scratch folder, and the command built from this checkout.
type bench struct{ work, checkout, command string }

func newBench(work string) (*bench, error) {
	checkout, err := output("", "go", "list", "-m", "-f", "{{.Dir}}", compono)
	if err != nil {
		return nil, err
	}
	b := &bench{work, strings.TrimSpace(checkout), filepath.Join(work, "compono.exe")}
	_, err = output(b.checkout, "go", "build", "-o", b.command, "./cmd/compono")
	return b, err
}

// output runs a command. The go tool may add to a scratch module's go.mod as it needs.
func output(dir, name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	if dir != "" {
		cmd.Env = append(cmd.Environ(), "GOFLAGS=-mod=mod -buildvcs=false", "GOWORK=off")
	}
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", filepath.Base(name), err, &stderr)
	}
	return string(out), err
}

// scratch makes a module that requires this checkout. It is a copy of m without its
// tests if inside is set, and otherwise an empty module that requires m.
func (b *bench) scratch(m module, inside bool) (dir string, err error) {
	dir = filepath.Join(b.work, fmt.Sprint(path.Base(m.path), "-", inside))
	listing, err := output(b.work, "go", "mod", "download", "-json", m.path+"@"+m.version)
	if err != nil {
		return "", fmt.Errorf("%w%s", err, listing)
	}
	var downloaded struct{ Dir string }
	if err := json.Unmarshal([]byte(listing), &downloaded); err != nil {
		return "", err
	}
	goMod := fmt.Sprintf("module scratch\n\ngo 1.26.0\n\nrequire %s %s\n", m.path, m.version)
	if inside {
		if goMod, err = copyModule(downloaded.Dir, dir); err != nil {
			return "", err
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	goMod += fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", compono, b.checkout)
	return dir, os.WriteFile(filepath.Join(dir, "go.mod"), []byte(goMod), 0o666)
}

// copyModule returns the go.mod of the copy, which like a dependent's has no replacements.
func copyModule(from, to string) (goMod string, err error) {
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		return "", err
	}
	err = filepath.WalkDir(to, func(file string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(file, "_test.go") {
			return os.Remove(file)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	text, err := os.ReadFile(filepath.Join(to, "go.mod"))
	lines := slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool { return strings.Contains(line, "=>") })
	return strings.Join(lines, "\n"), err
}

// A pkg is a package that other modules can import, and the names to give to compono new.
type pkg struct {
	path, dir string
	functions []string
}

func packagesOf(dir, pattern string) ([]pkg, error) {
	listing, err := output(dir, "go", "list", "-export", "-deps", "-json=ImportPath,Name,Dir,Export,DepOnly", pattern)
	if err != nil {
		return nil, err
	}
	exports := map[string]string{}
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var found []pkg
	for decoder := json.NewDecoder(strings.NewReader(listing)); decoder.More(); {
		var listed struct {
			ImportPath, Name, Dir, Export string
			DepOnly                       bool
		}
		if err := decoder.Decode(&listed); err != nil {
			return nil, err
		}
		exports[listed.ImportPath] = listed.Export
		if listed.DepOnly || listed.Export == "" || listed.Name == "main" || strings.Contains(listed.ImportPath+"/", "/internal/") {
			continue
		}
		loaded, err := loader.Import(listed.ImportPath)
		if err != nil {
			return nil, err
		}
		if functions := takingStructs(loaded); len(functions) > 0 {
			found = append(found, pkg{listed.ImportPath, listed.Dir, functions})
		}
	}
	return found, nil
}

// takingStructs names the exported functions and methods that have a parameter
// that is a struct or a pointer to one. A receiver does not count.
func takingStructs(p *types.Package) []string {
	var names []string
	consider := func(prefix string, fn *types.Func) {
		if fn.Exported() && slices.ContainsFunc(slices.Collect(fn.Signature().Params().Variables()), isStruct) {
			names = append(names, prefix+fn.Name())
		}
	}
	for _, name := range p.Scope().Names() {
		switch obj := p.Scope().Lookup(name).(type) {
		case *types.Func:
			consider("", obj)
		case *types.TypeName:
			if named, ok := obj.Type().(*types.Named); ok && obj.Exported() && !obj.IsAlias() {
				for m := range named.Methods() {
					consider(name+".", m)
				}
			}
		}
	}
	return names
}

func isStruct(param *types.Var) bool {
	t := param.Type().Underlying()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem().Underlying()
	}
	_, ok := t.(*types.Struct)
	return ok
}
