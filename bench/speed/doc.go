// Package speed measures how fast Compono and its peers make values of equal
// size, against a hand-written floor. In the bench module:
//
//	go test ./speed -run Table -table -v
//
// prints the tables, on Unix. The same jobs are benchmarks, for profiling:
//
//	go test ./speed -run '^$' -bench 'Create/Order/Compono$' -cpuprofile cpu.out
package speed
