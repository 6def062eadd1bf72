// Package challenge measures shrinking: on the 13 problems of the Shrinking
// Challenge (github.com/jlink/shrinking-challenge) beside rapid and gopter, on
// further problems of our own, and on large values. From the bench directory:
//
//	go test ./challenge -v -seeds=100
//
// prints the tables. Without -seeds it checks a few seeds and leaves out the peers.
package challenge
