package dictionary

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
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

	componoPath = "github.com/compono-go/compono/"
)

// A file is one parsed source file.
type file struct {
	pkg    string // the import path
	syntax *ast.File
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

// parse returns as much of a file as parses. The compiler reports the errors.
func parse(pkg string, source []byte) *file {
	syntax, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution|parser.AllErrors)
	return &file{pkg: pkg, syntax: syntax}
}

// A loader reads the packages of one module, breadth first from the one under test.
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
			for _, spec := range f.syntax.Imports {
				imported := importPath(spec)
				if _, seen := l.names[imported]; !seen && strings.HasPrefix(imported+"/", l.module+"/") && !isCompono(spec) {
					l.names[imported] = ""
					queue = append(queue, imported)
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
		f := parse(pkg, text)
		// A file of package main in a library's folder is a generator that the build ignores.
		if !isTest && (l.names[pkg] == "" || l.names[pkg] == "main") {
			l.names[pkg] = f.syntax.Name.Name
		}
		// The tables of ordinary tests would drown the other words.
		if !isTest || slices.ContainsFunc(f.syntax.Imports, isCompono) {
			files = append(files, f)
		}
	}
	return files
}

// isCompono reports whether an import is one of the packages that a property is written with.
func isCompono(spec *ast.ImportSpec) bool {
	below, ok := strings.CutPrefix(importPath(spec), componoPath)
	top, _, _ := strings.Cut(below, "/")
	return ok && slices.Contains([]string{"compose", "fuzz", "gopterx", "corpus", "seed"}, top)
}

func (f *file) nameImports(names map[string]string) {
	f.imports = map[string]string{}
	for _, spec := range f.syntax.Imports {
		imported := importPath(spec)
		name := cmp.Or(names[imported], path.Base(imported))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		f.imports[name] = imported
	}
}

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }
