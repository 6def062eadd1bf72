// Package searching measures what the search finds that fresh cases do not: failures
// at the end of a climb, behind labels or a sparse precondition, and in values that
// only an edit makes. The problems are our own. From the repository's root,
//
//	go test -C bench/searching -run=Table -runs=20
//
// prints the table. Without -runs the test checks the climbs on a few seeds.
package searching
