package gopterx

import (
	"runtime"
	"sync"
	"unsafe"
	"weak"

	"github.com/leanovate/gopter"
)

// A gopter.Prop is a bare function, so Check can tell one that ForAll made only by its
// identity. A func value is a pointer to a closure, which each call of ForAll allocates
// anew. The use of unsafe is sound because that pointer is only compared, never followed.

// ownProps maps the closure of each live prop of ForAll to its *forAll.
var ownProps sync.Map

func closureOf(p gopter.Prop) *byte { return *(**byte)(unsafe.Pointer(&p)) }

// register returns the prop of f, which [forAllBehind] then recognizes.
func register(f *forAll) gopter.Prop {
	p := gopter.Prop(f.evaluate)
	key := weak.Make(closureOf(p))
	ownProps.Store(uintptr(unsafe.Pointer(closureOf(p))), &ownProp{key, f})
	runtime.AddCleanup(closureOf(p), forget, uintptr(unsafe.Pointer(closureOf(p))))
	return p
}

// ownProp is an entry of ownProps. Its closure may be gone, and its address taken by another.
type ownProp struct {
	closure weak.Pointer[byte]
	*forAll
}

func forget(address uintptr) {
	if entry, ok := ownProps.Load(address); ok && entry.(*ownProp).closure.Value() == nil {
		ownProps.CompareAndDelete(address, entry)
	}
}

// forAllBehind recognizes a prop of ForAll without calling it.
func forAllBehind(p gopter.Prop) (*forAll, bool) {
	entry, ok := ownProps.Load(uintptr(unsafe.Pointer(closureOf(p))))
	if !ok || entry.(*ownProp).closure.Value() != closureOf(p) {
		return nil, false
	}
	return entry.(*ownProp).forAll, true
}
