package dictionary

import (
	"go/ast"
	"go/token"
)

// statements reads all the statements in n, in the order of the source. Control flow
// is ignored, so a variable stands for all that was ever assigned to it.
func (r *reader) statements(n ast.Node) {
	if n != nil {
		ast.Inspect(n, r.visit)
	}
}

// visit reads a node, or reports true to have its children visited instead.
func (r *reader) visit(n ast.Node) bool {
	switch n := n.(type) {
	case ast.Expr:
		r.eval(n)
	case *ast.GenDecl:
		r.genDecl(n, r.assignLocal)
	case *ast.AssignStmt:
		r.assignment(n)
	case *ast.RangeStmt:
		r.assign([]ast.Expr{n.Key, n.Value}, n.Tok, []value{r.eval(n.X).seen(element)})
		r.statements(n.Body)
	case *ast.SwitchStmt:
		r.statements(n.Init)
		r.cases(n.Body, r.eval(n.Tag), r.eval)
	case *ast.TypeSwitchStmt:
		r.statements(n.Init)
		var subject value
		switch s := n.Assign.(type) {
		case *ast.ExprStmt:
			subject = r.eval(s.X)
		case *ast.AssignStmt:
			subject = nth(r.assignment(s), 0)
		}
		r.cases(n.Body, subject, r.assertedType)
	case *ast.ReturnStmt:
		results := r.evalAll(n.Results)
		if len(results) > 1 {
			results = results[:len(results)-1] // less the error, or the ok
		}
		r.function.result = union(r.function.result, union(results...))
	default:
		return true
	}
	return false
}

// cases compares the subject of a switch with each of its cases.
func (r *reader) cases(body *ast.BlockStmt, subject value, eval func(ast.Expr) value) {
	for _, statement := range body.List {
		if clause, ok := statement.(*ast.CaseClause); ok {
			for _, e := range clause.List {
				r.compare(subject, eval(e))
			}
			r.statements(&ast.BlockStmt{List: clause.Body})
		}
	}
}

// assignment reads an assignment, and returns the values on its right.
func (r *reader) assignment(s *ast.AssignStmt) []value {
	name, isName := s.Lhs[0].(*ast.Ident)
	if f, isFunc := s.Rhs[0].(*ast.FuncLit); isName && isFunc && len(s.Lhs) == 1 {
		// A local helper gets a summary, as if it were declared at the top level.
		delete(r.locals, name.Name)
		r.summarize(r.pkg+"."+name.Name, f.Type, f.Body)
		return nil
	}
	values := r.evalAll(s.Rhs)
	r.assign(s.Lhs, s.Tok, values)
	return values
}

func (r *reader) assign(targets []ast.Expr, op token.Token, values []value) {
	for i, target := range targets {
		v := nth(values, i)
		if op != token.ASSIGN && op != token.DEFINE {
			v = v.inputs() // after n += 2, n is not 2
		}
		if name, ok := target.(*ast.Ident); ok {
			if op == token.DEFINE {
				delete(r.locals, name.Name)
			}
			r.assignLocal(name.Name, v)
		} else {
			r.relate(receives, r.eval(target), v)
		}
	}
}

// assignLocal adds to what a variable may stand for, as the assignment may be in a branch.
func (r *reader) assignLocal(name string, v value) { r.locals[name] = union(v, r.locals[name]) }

// nth returns the ith of several values. One value, such as that of a call, serves for all.
func nth(values []value, i int) value {
	if len(values) == 0 {
		return nil
	}
	return values[min(i, len(values)-1)]
}
