package dictionary

import "testing"

// Read returns the dictionary of the package in dir. With no source there, it is empty.
func Read(dir string) *Dictionary { return &Dictionary{} }

// Share reads the dictionary of the package under test, and leaves it for the
// workers that this process starts before t ends.
func Share(t testing.TB) (*Dictionary, error) { return Read("."), nil }

// Shared returns, in a worker, the dictionary that its coordinator read.
func Shared() (*Dictionary, error) { return Read("."), nil }
