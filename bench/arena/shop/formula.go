package shop

// Expr is a pricing formula.
type Expr interface{ expr() }

// The forms of a formula.
type (
	// Num is a constant.
	Num struct{ N int }
	// Var is a column of the price list.
	Var struct{ Column uint8 }
	// Neg is a negation.
	Neg struct{ X Expr }
	// Add is a sum.
	Add struct{ L, R Expr }
	// Mul is a product.
	Mul struct{ L, R Expr }
)

func (Num) expr() {}
func (Var) expr() {}
func (Neg) expr() {}
func (Add) expr() {}
func (Mul) expr() {}

// Simplify rewrites the top of a formula.
func Simplify(e Expr) Expr {
	switch e := e.(type) {
	case Neg:
		if inner, ok := e.X.(Neg); ok {
			return Simplify(inner.X)
		}
	case Add:
		if n, ok := e.R.(Num); ok && n.N == 0 {
			return Simplify(e.L)
		}
	case Mul:
		if sum, ok := e.L.(Add); ok {
			return distribute(sum, e.R)
		}
	}
	return e
}

// distribute fails on (x*n + -y) * -(n + _).
func distribute(sum Add, factor Expr) Expr {
	if term, ok := sum.L.(Mul); ok && is[Var](term.L) && is[Num](term.R) {
		if minus, ok := sum.R.(Neg); ok && is[Var](minus.X) {
			if negated, ok := factor.(Neg); ok {
				if inner, ok := negated.X.(Add); ok && is[Num](inner.L) {
					panic("planted bug: a sign is lost")
				}
			}
		}
	}
	return Add{Mul{sum.L, factor}, Mul{sum.R, factor}}
}

func is[T Expr](e Expr) bool {
	_, ok := e.(T)
	return ok
}
