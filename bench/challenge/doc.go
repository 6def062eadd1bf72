// Package challenge measures shrinking: on the 13 problems of the Shrinking
// Challenge (github.com/jlink/shrinking-challenge) beside rapid and gopter, on
// further problems of our own, and on large values. From the repository's root,
//
//	go test -C bench/challenge -seeds=100
//	go test -C bench/challenge -run='^$' -bench=.
//
// print the tables and the timings. Without -seeds the tests check a few seeds and
// leave out the peers.
package challenge
