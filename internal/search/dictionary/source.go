package dictionary

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// maxSource bounds the bytes that are read, nearest packages first.
	maxSource = 4 << 20
	// passes is how often the source is evaluated. Each pass carries constants and
	// helpers one step further against the order in which they are written.
	passes = 4
)

// A file is the tokens of one source file.
type file struct {
	pkg    string // the import path
	tokens []token
	// imports gives the import path for each name of a package.
	imports map[string]string
}

// Read returns the dictionary of the package in dir, with the test files that use
// Compono and the packages of its module that it imports. Source that is missing,
// unreadable or malformed adds no words, as fuzzing must go on without them.
func Read(dir string) *Dictionary {
	l := loader{budget: maxSource, names: map[string]string{}}
	return evaluate(l.load(dir))
}

func evaluate(files []*file) *Dictionary {
	known := newFacts()
	for known.pass = 1; known.pass <= passes; known.pass++ {
		for _, f := range files {
			(&reader{file: f, facts: known}).declarations()
		}
	}
	return known.dictionary()
}

type loader struct {
	root, module string
	budget       int
	// names has an entry for each package that is queued: its name, once it is read.
	names map[string]string
}

func (l *loader) load(dir string) (files []*file) {
	start := l.findModule(dir)
	l.names[start] = ""
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		for _, f := range l.readPackage(queue[0], queue[0] == start) {
			files = append(files, f)
			for _, imported := range importPaths(f.tokens) {
				_, seen := l.names[imported.path]
				if !seen && strings.HasPrefix(imported.path+"/", l.module+"/") && !isOurs(imported) {
					l.names[imported.path] = ""
					queue = append(queue, imported.path)
				}
			}
		}
	}
	for _, f := range files {
		f.nameImports(l.names)
	}
	return files
}

// findModule returns the import path of dir. With no go.mod, dir is a module of its own.
func (l *loader) findModule(dir string) string {
	l.root, l.module = dir, "."
	root, err := filepath.Abs(dir)
	for below := ""; err == nil && root != filepath.Dir(root); root = filepath.Dir(root) {
		text, _ := os.ReadFile(filepath.Join(root, "go.mod"))
		for line := range strings.Lines(string(text)) {
			if words := strings.Fields(line); len(words) > 1 && words[0] == "module" {
				l.root, l.module = root, strings.Trim(words[1], `"`)
				return path.Join(l.module, below)
			}
		}
		below = path.Join(filepath.Base(root), below)
	}
	return l.module
}

func (l *loader) readPackage(pkg string, withTests bool) (files []*file) {
	dir := filepath.Join(l.root, strings.TrimPrefix(pkg, l.module))
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		isTest := strings.HasSuffix(name, "_test.go")
		if !strings.HasSuffix(name, ".go") || name[0] == '.' || name[0] == '_' || isTest && !withTests {
			continue
		}
		info, err := os.Stat(filepath.Join(dir, name))
		if err != nil || !info.Mode().IsRegular() || info.Size() > int64(l.budget) {
			continue
		}
		text, _ := os.ReadFile(filepath.Join(dir, name))
		l.budget -= len(text)
		f := &file{pkg: pkg, tokens: tokenize(string(text))}
		if len(f.tokens) > 1 && !isTest && (l.names[pkg] == "" || l.names[pkg] == "main") {
			l.names[pkg] = f.tokens[1].text
		}
		// The tables of ordinary tests would drown the other words.
		if !isTest || slices.ContainsFunc(importPaths(f.tokens), isOurs) {
			files = append(files, f)
		}
	}
	return files
}

// isOurs reports whether an import is one of Compono's own packages.
func isOurs(spec importSpec) bool {
	below, ok := strings.CutPrefix(spec.path, "github.com/compono-go/compono/")
	return ok && !strings.HasPrefix(below, "bench/") && !strings.HasPrefix(below, "examples/")
}

func (f *file) nameImports(names map[string]string) {
	f.imports = map[string]string{}
	for _, imported := range importPaths(f.tokens) {
		name := cmp.Or(imported.alias, names[imported.path], path.Base(imported.path))
		f.imports[name] = imported.path
	}
}

type importSpec struct{ alias, path string }

// importPaths reads the strings between the package clause and the first other declaration.
func importPaths(tokens []token) (specs []importSpec) {
	for i := 2; i < len(tokens); i++ {
		switch t, before := tokens[i], tokens[i-1]; {
		case t.is("func", "type", "var", "const"):
			return specs
		case t.kind == literal && before.kind == identifier:
			specs = append(specs, importSpec{before.text, t.value.text})
		case t.kind == literal:
			specs = append(specs, importSpec{"", t.value.text})
		}
	}
	return specs
}
