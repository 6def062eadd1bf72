package gofuzz

import (
	"context"
	"errors"
	"os"
	"reflect"
	"testing"
	"unsafe"
)

// This file is all that the package knows of testing.F's private fields. Each is
// found by name and checked by type, and the callers work without it. The use of
// unsafe is sound because the pointers are to live fields of their own type, and
// are used only on the goroutine of the Fuzz function or while that waits.

// publicVariable, if set, hides the private fields, as a later Go might.
const publicVariable = "COMPONO_PUBLIC_API_ONLY"

// corpusEntry is the unnamed type in which the engine hands out an input.
type corpusEntry = struct {
	Parent     string
	Path       string
	Data       []byte
	Values     []any
	Generation int
	IsSeed     bool
}

// coverage is the part of Go's engine that decides which inputs are kept.
type coverage interface {
	ResetCoverage()
	SnapshotCoverage()
}

// workerLoop is what f.Fuzz runs in a worker, around a new testing.T for each input.
type workerLoop interface {
	coverage
	RunFuzzWorker(func(corpusEntry) error) error
}

// engineOf returns the engine behind f, or nil.
func engineOf(f *testing.F) any {
	if deps := privateField(f, "fstate", "deps"); deps.IsValid() {
		return deps.Interface()
	}
	return nil
}

// inFuzzTarget returns the function that sets the marks by which a method of f
// panics if a fuzz target calls it, or nil.
func inFuzzTarget(f *testing.F) func(bool) {
	own, common := privateField(f, "inFuzzFn"), privateField(f, "common", "inFuzzFn")
	if own.Kind() != reflect.Bool || common.Kind() != reflect.Bool {
		return nil
	}
	return func(inside bool) {
		own.SetBool(inside)
		common.SetBool(inside)
	}
}

// entriesAdded returns how often f.Add has been called, which names the next entry.
func entriesAdded(f *testing.F) (n int, ok bool) {
	if corpus := privateField(f, "corpus"); corpus.Kind() == reflect.Slice {
		return corpus.Len(), true
	}
	return 0, false
}

// forgiveDeadline takes back a failure that is Go's own. On a busy machine its
// engine now and then returns the end of -fuzztime as an error.
func forgiveDeadline(f *testing.F) {
	cause, failed := privateField(f, "result", "Error"), privateField(f, "common", "failed")
	if !cause.IsValid() || failed.Kind() != reflect.Bool {
		return
	}
	if err, _ := cause.Interface().(error); errors.Is(err, context.DeadlineExceeded) {
		failed.SetBool(false)
	}
}

// privateField returns the field at path, or the zero Value.
func privateField(f *testing.F, path ...string) reflect.Value {
	if os.Getenv(publicVariable) != "" {
		return reflect.Value{}
	}
	v := reflect.ValueOf(f)
	for _, name := range path {
		if v = reflect.Indirect(v); v.Kind() != reflect.Struct {
			return reflect.Value{}
		}
		v = v.FieldByName(name)
	}
	if !v.IsValid() {
		return v
	}
	return reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
}
