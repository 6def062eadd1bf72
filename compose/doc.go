// Package compose describes a test input once, as a Go type plus a few rules.
// The same [Gen] then gives fixtures, drives the fuzz package, and serves gopter
// through gopterx.
//
// A value's random identity is its root seed and its position: the ordinals of
// the fields and elements on the way to it. Renaming a field, appending one or
// giving one a rule changes no other value. A bare seed gives the same value
// within one release; a pinned recipe gives it in every release.
//
// Nothing is left zero in silence. A type that cannot be filled, a rule that
// would be ignored and every other mistake are reported together, when the
// generator is first used. Private fields of exported types, funcs, channels
// and sync types do stay zero, and [Gen.Describe] lists them.
//
// When several rules reach one position, a longer path wins over a shorter one,
// then comes [When], then [Type], [Constructor] or [Implement], then a built-in.
// Among rules of equal reach, those of [Gen.With] win over direct ones, those
// over a [Profile], and a nested [Of] over the rules that it inherits.
//
// Values are trees: no two pointers alias unless [Gen.Shared], [Const] or
// [OneOf] makes them. docs/composing.md in the repository is the manual.
package compose
