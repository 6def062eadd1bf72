// Package stateful measures three model-based tests of a queue, two of them restated
// from the examples of gopter and rapid: how many default runs find the bug, and how
// far it is shrunk. From the repository's root,
//
//	go test -C bench/stateful -run=Table -runs=100
//	go test -C bench/stateful -run='^$' -bench=EmptyMachine
//
// print the table, and the speed of a machine whose actions do nothing. Without
// -runs the tests check a few runs and leave out rapid.
package stateful
