// Package build makes values from a compiled [Plan].
//
// A plan is a graph of nodes, one for each position of a type. A builder
// (builder.go) walks it depth first and forks the seed at each step. A node makes
// its value from typed choices. A [choice.Chooser] answers them if there is one,
// and the seed's default distribution does otherwise. On request, the builder
// records the choices as a recipe's tree (trace.go).
//
// Each node can also capture, which is the inverse of building (capture.go), and
// describe itself in words (describe.go).
//
// A [Case] is a builder that stays open while a test's body draws (case.go).
//
// The exported fields of nodes are for package compile, and do not change afterwards.
package build
