package scaffold

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// effects is what a function may do with made-up arguments, as far as its source shows.
// Calls through func values are not followed.
type effects struct {
	// outside says how it reaches beyond its own memory, as in "calls os.Create".
	outside string
	// sized is set if a number may decide how much it allocates, or how long it loops.
	sized bool
	// panics is set if it is likely to panic on some arguments: it or a nearby helper
	// calls panic or a Must function, or it indexes an argument.
	panics bool
	// selected and compared hold the types of the parameters p that occur as p.x, and as p == y or p != y.
	selected, compared []types.Type
}

// outsideCalls matches the functions that use files, the network or other processes,
// or that wait or exit. They are spelled as package.Name, without any receiver.
var outsideCalls = regexp.MustCompile(`^(` +
	`(os/exec|os/signal|syscall|plugin|log/syslog|net/smtp|net/rpc|golang.org/x/sys/\w+)\..*` +
	`|(os|io/ioutil)\.(Open|Create|ReadFile|ReadDir|Write|Mkdir|Temp[DF]|Remove|Rename|L?[Ss]tat|Ch|Link|Symlink|Truncate|Copy|NewFile|Pipe|Exit|\w+Process|Setenv).*` +
	`|(net|crypto/tls)\.(Dial|Listen|Lookup|Resolve|Load).*` +
	`|net/http\.(Get|Head|Post|PostForm|Do|RoundTrip|ListenAndServe|ListenAndServeTLS|Serve)` +
	`|net/http/httptest\.New\w*Server|database/sql\.Open.*|path/filepath\.(Walk|Glob).*` +
	`|log\.Fatal.*|time\.(Sleep|Tick|NewTicker|AfterFunc)` +
	`)$`)

func (p *program) effectsOf(root *types.Func) effects {
	var found effects
	queue, depths := []*types.Func{root}, map[*types.Func]int{root: 0}
	for ; len(queue) > 0 && found.outside == ""; queue = queue[1:] {
		fn := queue[0]
		follow := func(callee *types.Func) {
			if _, seen := depths[callee]; !seen && callee.Pkg() != nil {
				queue, depths[callee] = append(queue, callee), depths[fn]+1
			}
		}
		if name := fn.Pkg().Path() + "." + fn.Name(); outsideCalls.MatchString(name) && !is(receiverOf(fn), "net/http.Header") {
			found.outside = "calls " + fn.Pkg().Name() + "." + fn.Name()
		}
		if iface := receiverOf(fn); types.IsInterface(iface) && !p.isStandard(fn.Pkg()) {
			for _, t := range p.implementations(iface) {
				if m, _, _ := types.LookupFieldOrMethod(t, true, fn.Pkg(), fn.Name()); m != nil {
					follow(m.(*types.Func))
				}
			}
		}
		p.inspect(fn, func(node ast.Node, info *types.Info) {
			if call, ok := node.(*ast.CallExpr); ok {
				if callee, ok := typeutil.Callee(info, call).(*types.Func); ok {
					follow(callee)
				}
			}
			if _, ok := node.(*ast.GoStmt); ok {
				found.outside = "starts a goroutine"
			}
			// Far from the root, nearly all code may panic or allocate, whatever the arguments.
			if depths[fn] <= 2 {
				found.note(node, info, fn.Pkg() == root.Pkg())
			}
		})
	}
	return found
}

// note records what one node shows. own says that it is in the constructor's package.
func (e *effects) note(node ast.Node, info *types.Info, own bool) {
	switch node := node.(type) {
	case *ast.CallExpr:
		switch callee := typeutil.Callee(info, node); {
		case callee == nil:
		case callee.Name() == "make" && len(node.Args) > 1:
			size := node.Args[len(node.Args)-1]
			e.sized = e.sized || info.Types[size].Value == nil && !strings.Contains(types.ExprString(size), "len(")
		case callee.Name() == "panic" || strings.HasPrefix(callee.Name(), "Must"):
			e.panics = e.panics || own
		}
	case *ast.SelectorExpr:
		if _, plain := node.X.(*ast.Ident); plain && own && usesParam(node.X, info, mayBeNil) {
			e.selected = append(e.selected, info.TypeOf(node.X))
		}
	case *ast.BinaryExpr:
		if _, plain := node.X.(*ast.Ident); plain && own && usesParam(node.X, info, mayBeNil) {
			e.compared = append(e.compared, info.TypeOf(node.X))
		}
	case *ast.ForStmt:
		e.sized = e.sized || own && usesParam(node.Cond, info, isNumber)
	case *ast.RangeStmt:
		e.sized = e.sized || own && usesParam(node.X, info, isNumber)
	case *ast.IndexExpr:
		e.panics = e.panics || own && usesParam(node.X, info, isSequence) && info.Types[node.Index].Value != nil
	case *ast.SliceExpr:
		e.panics = e.panics || own && usesParam(node.X, info, isSequence)
	}
}

// needs reports whether the function is likely to panic if a parameter of this type is nil.
func (e *effects) needs(t types.Type) bool {
	same := func(other types.Type) bool { return types.Identical(t, other) }
	return slices.ContainsFunc(e.selected, same) && !slices.ContainsFunc(e.compared, same)
}

func mayBeNil(t types.Type) bool   { return isPointer(t) || types.IsInterface(t) }
func isNumber(t types.Type) bool   { return basicIs(t, types.IsInteger) }
func isSequence(t types.Type) bool { return basicIs(t, types.IsString) || kindIs[*types.Slice](t) }

// usesParam reports whether an expression names a parameter whose type matches.
func usesParam(expr ast.Expr, info *types.Info, matches func(types.Type) bool) bool {
	if expr == nil {
		return false
	}
	for node := range ast.Preorder(expr) {
		id, _ := node.(*ast.Ident)
		if v, ok := info.Uses[id].(*types.Var); ok && v.Kind() == types.ParamVar && matches(v.Type()) {
			return true
		}
	}
	return false
}

// receiverOf returns the type of a method's receiver, and the invalid type for a function.
func receiverOf(fn *types.Func) types.Type {
	if recv := fn.Signature().Recv(); recv != nil {
		return recv.Type()
	}
	return types.Typ[types.Invalid]
}
