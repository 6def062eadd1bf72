package gotest

import (
	"reflect"
	"testing"
	"unsafe"
)

// RunOf reports whether t is a test that package testing is running, or embeds one. It
// also returns the unnamed test above all others, if that one runs cleanups, which it
// does when the last test has ended. A benchmark is its own root, and a fuzz target has none.
//
// The use of unsafe is sound because the pointer is to a live value of exactly its
// type, and because the fields that are read never change once a test has started.
func RunOf(t testing.TB) (root testing.TB, isRunning bool) {
	test := embeddedTest(reflect.ValueOf(t))
	if !test.IsValid() {
		return nil, false
	}
	if test.FieldByName("parent").Kind() != reflect.Pointer {
		return nil, true // a later Go has moved the field
	}
	if test.Type() == reflect.TypeFor[testing.B]() && test.CanAddr() && !test.FieldByName("parent").IsNil() {
		return (*testing.B)(unsafe.Pointer(test.UnsafeAddr())), true
	}
	for parent := test.FieldByName("parent"); !parent.IsNil(); parent = test.FieldByName("parent") {
		test, isRunning = parent.Elem(), true
	}
	if barrier := test.FieldByName("barrier"); barrier.Kind() == reflect.Chan && !barrier.IsNil() {
		root, _ = reflect.TypeAssert[testing.TB](reflect.NewAt(test.Type(), unsafe.Pointer(test.UnsafeAddr())))
	}
	return root, isRunning
}

// embeddedTest returns the struct of package testing that v is or embeds, if any.
func embeddedTest(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v.Kind() != reflect.Struct {
		return reflect.Value{}
	}
	if v.Type().PkgPath() == "testing" {
		return v
	}
	for i := range v.NumField() {
		if v.Type().Field(i).Anonymous {
			if test := embeddedTest(v.Field(i)); test.IsValid() {
				return test
			}
		}
	}
	return reflect.Value{}
}
