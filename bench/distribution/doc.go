// Package distribution measures how often a default run of 100 cases reaches
// values of kinds that bugs often need, beside rapid. From the repository's root,
//
//	go test -C bench/distribution -run=Table -runs=100
//
// prints the table. Without -runs the test checks a few runs and leaves out rapid.
package distribution
