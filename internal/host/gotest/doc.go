// Package gotest holds all that Compono knows about the inside of package testing:
// its flags, its private state, its fuzzing engine, and the tracebacks that Go prints.
//
// Private fields are found by name and checked by type (private.go). Each function
// still works, less well, under a Go that has changed them, and this package's tests
// then fail.
package gotest
