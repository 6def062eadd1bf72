// Package plan compiles a Go type and its rules into a graph of nodes, once, and
// then builds, replays, captures and describes values with it.
//
// A generator is a [Spec]: a description that knows nothing of its surroundings.
// The compiler walks the type, picks the winning rule at each position
// (resolve.go), and turns specs and plain types into nodes. The builder walks the
// nodes and asks a chooser, or the seed itself, for each choice.
//
// Each kind of generator has one file, with its spec and its node.
package plan
