// Package compile turns a spec and its rules into a plan, and gathers all of
// their mistakes on the way.
//
// The compiler walks the type from its root. A site (site.go) is one position with
// everything that decides how it is filled, such as the scope of rules in force
// (scope.go). At each site it picks the winning rule (resolve.go) and compiles that
// rule's spec. With no rule, it compiles the type by its kind (compile.go).
//
// Equal sites share one node, which is what ends the walk of a recursive type.
// Afterwards the compiler marks the cycles (cycle.go), and reports the rules that
// applied nowhere (usage.go).
package compile
