// Package realbugs measures how often Compono and rapid find real bugs of published
// libraries. From the repository's root,
//
//	go test -C bench/realbugs -run=Table -runs=10
//
// prints the table. Without -runs the tests only show each bug with a plain input.
// With -run=Shrinking they print how many runs end at the same shrunk case.
//
// Each property is the one that a maintainer would write without knowing the bug,
// and both libraries get the same shape of input with the same bounds.
package realbugs
