// Package builtin composes the standard library's types that cannot be filled
// field by field.
package builtin

import "github.com/compono-go/compono/internal/plan"

// Rule holds all the built-ins.
var Rule = plan.Provide("built-in", plan.BuiltIn, func(plan.Site) plan.Advice { return plan.Advice{} })
