// Package plan is the typed front of a generator. A [Gen] holds a description of
// how to make a T, compiles it into a plan at its first use, and builds values
// with that plan. The work is done by the packages beside this one:
//
//   - spec has the descriptions: generators and rules, as plain data.
//   - compile walks the type, picks the winning rule at each position, and turns
//     the specs into a graph of nodes. It reports all mistakes at once.
//   - build has the nodes, and the builder that walks them to make a value. It
//     also runs them backwards, from a value to its recipe, and describes them.
//   - memory reads and writes values by address, and has all use of unsafe.
//
// A new kind of generator needs a spec, a case in the compiler, and a node unless
// an existing one serves. It then gets replay, shrinking and fuzzing for free.
package plan
