package dictionary

import (
	"go/ast"
	"go/token"
	"iter"
)

// A reader makes one pass over one file, and records what it sees in facts.
type reader struct {
	*file
	*facts
	// function is the one being read. Its variables are all in one scope, locals.
	function *function
	locals   map[string]value
}

func (r *reader) declarations() {
	for _, decl := range r.syntax.Decls {
		r.function, r.locals = newFunction(), map[string]value{}
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			r.funcDecl(decl)
		case *ast.GenDecl:
			r.genDecl(decl, func(name string, v value) { r.globals[r.pkg+"."+name] = v })
		}
	}
}

func (r *reader) funcDecl(decl *ast.FuncDecl) {
	key := r.pkg + "." + decl.Name.Name
	for name, typ := range fields(decl.Recv) {
		key = "." + decl.Name.Name
		r.locals[name] = union(r.namedType(typ), value{parameterAtom(0)})
	}
	for name := range fields(decl.Type.TypeParams) {
		r.locals[name] = nil // so that it is not taken for the name of a type
	}
	r.summarize(key, decl.Type, decl.Body)
}

// summarize reads a function into the summary that has the given key.
func (r *reader) summarize(key string, signature *ast.FuncType, body *ast.BlockStmt) {
	if r.functions[key] == nil {
		r.functions[key] = newFunction()
	}
	outer := r.function
	if r.function = r.functions[key]; r.pass == 1 {
		r.function.declarations++
	}
	r.body(signature, body, func(place int64) value { return value{parameterAtom(place)} })
	r.function = outer
}

// closure reads a function literal as a part of the function around it. Each of its
// parameters stands for argument.
func (r *reader) closure(f *ast.FuncLit, argument value) {
	result := r.function.result
	r.body(f.Type, f.Body, func(int64) value { return argument })
	r.function.result = result
}

// body reads a function, with argument(1) as its first parameter and so on. A
// parameter also counts under its name, which is in the path of a value if the
// function is a constructor.
func (r *reader) body(signature *ast.FuncType, body *ast.BlockStmt, argument func(place int64) value) {
	place := int64(0)
	for name := range fields(signature.Params) {
		place++
		r.locals[name] = union(argument(place), value{drawAtom(name)})
	}
	if body != nil {
		r.statements(body)
	}
}

// fields yields the name and the type of each field or parameter. One with no name is "_".
func fields(list *ast.FieldList) iter.Seq2[string, ast.Expr] {
	return func(yield func(string, ast.Expr) bool) {
		if list == nil {
			return
		}
		for _, field := range list.List {
			if len(field.Names) == 0 && !yield("_", field.Type) {
				return
			}
			for _, name := range field.Names {
				if !yield(name.Name, field.Type) {
					return
				}
			}
		}
	}
}

// genDecl reads a type, var or const declaration. The constants of a named type are
// words for that type.
func (r *reader) genDecl(decl *ast.GenDecl, define func(name string, v value)) {
	var source *ast.ValueSpec // a constant with no value repeats the one before it
	for i, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			r.globals[r.pkg+"."+spec.Name.Name] = nil
			r.inherit(spec.Name.Name, spec.Type)
		case *ast.ValueSpec:
			if source == nil || decl.Tok == token.VAR || len(spec.Values) > 0 {
				source = spec
			}
			r.locals["iota"] = value{integerAtom(int64(i))}
			values := r.evalAll(source.Values)
			for j, name := range spec.Names {
				define(name.Name, nth(values, j))
				if decl.Tok == token.CONST {
					r.compare(r.namedType(source.Type), nth(values, j))
				}
			}
		}
	}
}

// inherit lets a field or a named type have the words of the type that it is declared as.
func (r *reader) inherit(name string, typ ast.Expr) {
	if s, ok := innermostType(typ).(*ast.StructType); ok {
		for name, typ := range fields(s.Fields) {
			r.inherit(name, typ)
		}
	} else if name != "_" {
		r.relate(receives, r.namedType(typ), value{nameAtom(name)})
	}
}

// namedType returns the input that stands for all values of a type, if the module
// declares it: "status" for []*orders.Status.
func (r *reader) namedType(typ ast.Expr) value {
	key, name := r.global(innermostType(typ))
	if _, declared := r.globals[key]; !declared {
		return nil
	}
	return value{nameAtom(name)}
}

// innermostType strips pointers, collections and type arguments from a type.
func innermostType(typ ast.Expr) ast.Expr {
	switch t := withoutTypeArguments(typ).(type) {
	case *ast.StarExpr:
		return innermostType(t.X)
	case *ast.ArrayType:
		return innermostType(t.Elt)
	case *ast.MapType:
		return innermostType(t.Value)
	case *ast.ChanType:
		return innermostType(t.Value)
	default:
		return t
	}
}

func withoutTypeArguments(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.IndexExpr:
		return e.X
	case *ast.IndexListExpr:
		return e.X
	}
	return e
}

// global returns the key and the name of what e refers to at the top level of a
// package. They are empty if e is anything else, such as a local variable or a field.
func (r *reader) global(e ast.Expr) (key, name string) {
	switch e := e.(type) {
	case *ast.Ident:
		if !r.isLocal(e) {
			return r.pkg + "." + e.Name, e.Name
		}
	case *ast.SelectorExpr:
		if pkg, ok := e.X.(*ast.Ident); ok && !r.isLocal(pkg) && r.imports[pkg.Name] != "" {
			return r.imports[pkg.Name] + "." + e.Sel.Name, e.Sel.Name
		}
	}
	return "", ""
}

func (r *reader) isLocal(name *ast.Ident) bool {
	_, ok := r.locals[name.Name]
	return ok
}
