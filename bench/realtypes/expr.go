package main

import (
	"fmt"

	"github.com/compono-go/compono/compose"
)

// Expr is a syntax tree. Its methods panic on a nil part.
type Expr interface {
	Eval() int
	Depth() int
}

// The variants of an Expr.
type (
	Num struct{ N int }
	Neg struct{ X Expr }
	Add struct{ X, Y Expr }
	Mul struct{ X, Y Expr }
)

func (e Num) Eval() int { return e.N }
func (e Neg) Eval() int { return -e.X.Eval() }
func (e Add) Eval() int { return e.X.Eval() + e.Y.Eval() }
func (e Mul) Eval() int { return e.X.Eval() * e.Y.Eval() }

func (Num) Depth() int   { return 1 }
func (e Neg) Depth() int { return 1 + e.X.Depth() }
func (e Add) Depth() int { return 1 + max(e.X.Depth(), e.Y.Depth()) }
func (e Mul) Depth() int { return 1 + max(e.X.Depth(), e.Y.Depth()) }

func exprRules() []compose.Rule {
	return []compose.Rule{compose.Implement[Expr](Num{}, Neg{}, Add{}, Mul{})}
}

func validExpr(e Expr) ([]byte, error) { return fmt.Appendf(nil, "%#v = %d", e, e.Eval()), nil }
