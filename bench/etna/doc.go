// Package etna restates workloads of ETNA (Shi, Keles, Goldstein, Pierce and
// Lampropoulos, "Etna: An Evaluation Platform for Property-Based Testing", ICFP 2023;
// github.com/jwshii/etna). A task is a mutant of some code and a property that can
// expose it. The generator is the type, with no rule, and the body skips the values
// that are not valid, which most are not. From the repository's root,
//
//	go test -C bench/etna -run=Table -seeds=10
//
// prints how many tasks Compono and rapid solve within 100, 1,000 and 10,000 runs of
// the body, skipped ones too. Add -tasks to see each task. -run=HeldOut does the same
// for a workload that was read only after the search was written.
//
//	go test -C bench/etna -run=UnderFuzz -limit=1m -timeout=0
//
// runs each task under go test -fuzz.
package etna
