// Package spec describes generators and rules as plain data. Nothing here makes a
// value: package compile turns a [Spec] and its rules into nodes that do.
//
// A constructor never fails. Given bad arguments it returns an [Invalid] spec, or
// a rule that holds a mistake, so that the compiler can report all of them
// together, each with its path.
//
// Built-ins, protox, fake and validatex extend Compono through [Provide].
package spec
