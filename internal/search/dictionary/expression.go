package dictionary

import (
	"go/ast"
	"go/constant"
	"go/token"
	"strings"
)

// eval returns what an expression may stand for, and records the comparisons in it.
func (r *reader) eval(e ast.Expr) value {
	if key, _ := r.global(e); key != "" {
		if c, ok := standardConstants[key]; ok {
			return value{c}
		}
		return r.globals[key]
	}
	switch e := e.(type) {
	case *ast.BasicLit:
		kind := integerConstant
		if e.Kind == token.CHAR {
			kind = charConstant
		}
		return constantValue(constant.MakeFromLiteral(e.Value, e.Kind, 0), kind)
	case *ast.Ident:
		return r.locals[e.Name]
	case *ast.SelectorExpr:
		r.eval(e.X)
		return value{nameAtom(e.Sel.Name)}
	case *ast.ParenExpr:
		return r.eval(e.X)
	case *ast.StarExpr:
		return r.eval(e.X)
	case *ast.UnaryExpr:
		return r.unary(e)
	case *ast.BinaryExpr:
		return r.binary(e)
	case *ast.IndexExpr:
		return r.index(r.eval(e.X), r.eval(e.Index))
	case *ast.SliceExpr:
		x := r.eval(e.X)
		r.evalAll([]ast.Expr{e.Low, e.High, e.Max})
		return x.seen(part)
	case *ast.TypeAssertExpr:
		x := r.eval(e.X)
		r.compare(x, r.assertedType(e.Type))
		return x
	case *ast.CallExpr:
		return r.callExpr(e)
	case *ast.CompositeLit:
		return r.composite(e)
	case *ast.FuncLit:
		r.closure(e, nil)
	}
	return nil
}

func (r *reader) evalAll(list []ast.Expr) (values []value) {
	for _, e := range list {
		values = append(values, r.eval(e))
	}
	return values
}

func (r *reader) unary(e *ast.UnaryExpr) value {
	switch x, minusOne := r.eval(e.X), (value{integerAtom(-1)}); e.Op {
	case token.SUB:
		return arithmetic(x, token.MUL, minusOne)
	case token.XOR:
		return arithmetic(x, token.XOR, minusOne)
	default:
		return x
	}
}

func (r *reader) binary(e *ast.BinaryExpr) value {
	x, y := r.eval(e.X), r.eval(e.Y)
	switch e.Op {
	case token.LAND, token.LOR:
		return nil
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		r.compare(x, y)
		return nil
	case token.REM, token.AND: // the modulus and the mask are good words
		r.compare(x, y)
	case token.SUB: // as in end-start > 5
		r.compare(x.inputs(), y.inputs())
	}
	return arithmetic(x, e.Op, y)
}

// index evaluates x[i]. An input that looks up a table is compared with the table's
// keys, and a constant key of an input is a word for that input.
func (r *reader) index(x, i value) value {
	r.compare(i, x.filter(func(a atom) bool { return a.isKey }))
	r.compare(x.inputs(), i.filter(func(a atom) bool { return a.kind == textConstant }))
	return x.filter(func(a atom) bool { return !a.isKey }).seen(element)
}

// composite evaluates a literal, which stands for its keys and elements. What it puts
// in a field flows to that field instead.
func (r *reader) composite(e *ast.CompositeLit) (all value) {
	_, isMap := e.Type.(*ast.MapType)
	for _, elt := range e.Elts {
		var keys value
		if pair, ok := elt.(*ast.KeyValueExpr); ok {
			if field, ok := pair.Key.(*ast.Ident); ok && !isMap {
				r.relate(receives, value{nameAtom(field.Name)}, r.eval(pair.Value))
				continue
			}
			keys = r.eval(pair.Key).convert(func(a atom) (atom, bool) { a.isKey = true; return a, !a.isInput() })
			elt = pair.Value
		}
		for _, a := range append(keys, r.eval(elt)...) {
			all = addTo(all, a, 2*maxWords)
		}
	}
	return all
}

// assertedType returns the names of the type in an assertion, a case or a type argument.
func (r *reader) assertedType(typ ast.Expr) value {
	if pointer, ok := typ.(*ast.StarExpr); ok {
		return r.assertedType(pointer.X)
	}
	typ = withoutTypeArguments(typ)
	if qualified, ok := typ.(*ast.SelectorExpr); ok {
		typ = qualified.Sel
	}
	name, ok := typ.(*ast.Ident)
	if !ok || name.Name == "nil" || r.isLocal(name) {
		return nil
	}
	// Protobuf calls the type of a oneof's case Message_Case, and its variant is Case.
	short := name.Name[strings.LastIndex(name.Name, "_")+1:]
	return union(value{typeAtom(name.Name), typeAtom(short)})
}

func (r *reader) callExpr(e *ast.CallExpr) value {
	key, name := r.global(withoutTypeArguments(e.Fun))
	if key != "" && len(r.globals[key]) == 0 {
		args := r.arguments(nil, e.Args)
		if generic, ok := e.Fun.(*ast.IndexExpr); ok && r.functions[key] != nil {
			r.compare(union(args...), r.assertedType(generic.Index)) // as in as[*Call](x.Fun)
		} else if ok {
			r.eval(generic.Index)
		}
		return r.call(key, name, args)
	}
	switch f := e.Fun.(type) {
	case *ast.SelectorExpr:
		return r.call("."+f.Sel.Name, f.Sel.Name, r.arguments(r.eval(f.X), e.Args))
	case *ast.ArrayType: // a conversion, such as []byte("a")
		return union(r.evalAll(e.Args)...)
	}
	r.eval(e.Fun)
	return union(r.arguments(nil, e.Args)...).inputs()
}

// arguments returns the receiver, followed by the values of the arguments.
func (r *reader) arguments(receiver value, args []ast.Expr) []value {
	values := []value{receiver}
	for i, arg := range args {
		if callback, ok := arg.(*ast.FuncLit); ok && i == 1 {
			r.closure(callback, values[1].seen(element)) // as in slices.ContainsFunc
			arg = nil
		}
		values = append(values, r.eval(arg))
	}
	return values
}
