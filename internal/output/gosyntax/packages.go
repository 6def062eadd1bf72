package gosyntax

import (
	"path"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"
)

// CallerPackage returns the import path of the test that led to the call. That of
// an external test package ends in _test. It is empty if no test file is on the stack.
func CallerPackage() string {
	var callers [64]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers[:])])
	for {
		frame, more := frames.Next()
		if strings.HasSuffix(frame.File, "_test.go") {
			pkg, _ := splitSymbol(frame.Function)
			return pkg
		}
		if !more {
			return ""
		}
	}
}

// splitSymbol splits the linker's name for a function.
func splitSymbol(symbol string) (pkg, name string) {
	dir, file := path.Split(symbol)
	file, name, _ = strings.Cut(file, ".")
	return unescape(dir + file), name
}

// unescape restores the dots that the linker hides in an import path's last element.
func unescape(pkg string) string { return strings.ReplaceAll(pkg, "%2e", ".") }

// qualify returns the source for a name of the package pkg. The package's own
// name is guessed from its path if declared is empty.
func (n *namer) qualify(pkg, declared, name string) (string, bool) {
	if pkg == "encoding/json/jsontext" && name == "Value" {
		// From Go 1.27 json.RawMessage is an alias of this type. Users know it by that
		// name, which compiles with every release.
		pkg, declared, name = "encoding/json", "json", "RawMessage"
	}
	if pkg == n.pkg {
		return name, true
	}
	if n.imports[pkg] == "" {
		n.imports[pkg] = n.importName(pkg, declared)
		n.taken[n.imports[pkg]] = true
	}
	first, _ := utf8.DecodeRuneInString(name)
	return n.imports[pkg] + "." + name, unicode.IsUpper(first) && n.canImport(pkg)
}

// importName follows the custom of calling k8s.io/api/core/v1 corev1, and does the
// same for a package whose name another has taken.
func (n *namer) importName(pkg, declared string) string {
	parent := identifier(path.Base(path.Dir(pkg)))
	name := declared
	if name == "" {
		if name = identifier(path.Base(pkg)); isVersion(name) {
			name = parent
		}
	}
	if isVersion(name) || n.taken[name] {
		name = parent + name
	}
	for n.taken[name] {
		name += "_"
	}
	return name
}

// identifier makes yaml of yaml.v3, and cmp of go-cmp.
func identifier(element string) string {
	element, _, _ = strings.Cut(element, ".")
	return strings.ReplaceAll(strings.TrimPrefix(element, "go-"), "-", "")
}

// canImport applies Go's rule for internal packages.
func (n *namer) canImport(pkg string) bool {
	i := strings.LastIndex("/"+pkg+"/", "/internal/")
	if i < 0 {
		return true
	}
	return i > 0 && strings.HasPrefix(strings.TrimSuffix(n.pkg, "_test")+"/", pkg[:i])
}

// isVersion recognizes v2 and v1beta1.
func isVersion(name string) bool {
	return len(name) > 1 && name[0] == 'v' && unicode.IsDigit(rune(name[1]))
}
