// Package libraries holds round-trip properties of published libraries, and the
// faults that they found.
//
// Each property leaves out the values whose trouble is known, so the tests pass and
// the fuzzer goes on to what is new. The build tag known puts those values back:
//
//	go test -tags known -run '^$' -fuzz FuzzGoYAML ./libraries
//
// The package libraries/faults checks each finding without Compono.
package libraries
