package teststate

import (
	"reflect"
	"sync"
	"testing"
	"unsafe"
)

// This file reads two private fields of a testing.T, for which there is no API.
// Each is found by name and checked by type, so under a Go that has changed them
// the functions fall back to t itself. The parent never changes, and the cleanups
// are touched only under the lock that guards them.

// field returns a pointer to the private field of a struct, or nil.
func field[F any](in reflect.Value, name string) *F {
	f := in.FieldByName(name)
	if !f.IsValid() || f.Type() != reflect.TypeFor[F]() {
		return nil
	}
	return (*F)(unsafe.Pointer(f.UnsafeAddr()))
}

// AtEnd calls fn after all other cleanups of t, even those registered earlier. A
// mock's cleanup may fail the test, and fn must know.
func AtEnd(t testing.TB, fn func()) {
	t.Helper()
	t.Cleanup(fn)
	test, ok := t.(*testing.T)
	if !ok {
		return
	}
	inner := reflect.ValueOf(test).Elem()
	mu, cleanups := field[sync.RWMutex](inner, "mu"), field[[]func()](inner, "cleanups")
	if mu == nil || cleanups == nil {
		return
	}
	mu.Lock()
	defer mu.Unlock()
	if last := len(*cleanups) - 1; last > 0 {
		*cleanups = append([]func(){(*cleanups)[last]}, (*cleanups)[:last]...)
	}
}

// topLevel returns the top-level test that t is or runs in. It is the part that
// testing.T and testing.F have in common, which is a TB itself.
func topLevel(t testing.TB) testing.TB {
	switch t.(type) {
	case *testing.T, *testing.F:
	default:
		return t
	}
	top := t
	for test := reflect.ValueOf(t).Elem().FieldByName("common"); test.Kind() == reflect.Struct; {
		parent := test.FieldByName("parent")
		if parent.Kind() != reflect.Pointer || parent.IsNil() {
			break // this is the root, above all tests
		}
		if tb, ok := reflect.NewAt(test.Type(), unsafe.Pointer(test.UnsafeAddr())).Interface().(testing.TB); ok {
			top = tb
		}
		test = parent.Elem()
	}
	return top
}
