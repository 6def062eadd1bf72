package scaffold

import (
	"go/ast"
	"go/types"
	"regexp"

	"golang.org/x/tools/go/types/typeutil"
)

// effects is what a function may do with made-up arguments, as far as its source shows.
// Calls through func values are not followed.
type effects struct {
	// outside says how it reaches beyond its own memory, as in "calls os.Create".
	outside string
	// needsSmallNumbers is set if it allocates by a number, or checks its arguments with panic.
	needsSmallNumbers bool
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
	queue, seen := []*types.Func{root}, map[*types.Func]bool{root: true}
	follow := func(fn *types.Func) {
		if !seen[fn] {
			queue, seen[fn] = append(queue, fn), true
		}
	}
	for ; len(queue) > 0 && found.outside == ""; queue = queue[1:] {
		fn := queue[0]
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
			switch node := node.(type) {
			case *ast.GoStmt:
				found.outside = "starts a goroutine"
			case *ast.CallExpr:
				switch callee := typeutil.Callee(info, node).(type) {
				case *types.Func:
					if callee.Pkg() != nil {
						follow(callee)
					}
				case *types.Builtin:
					sized := callee.Name() == "make" && len(node.Args) > 1 && info.Types[node.Args[len(node.Args)-1]].Value == nil
					found.needsSmallNumbers = found.needsSmallNumbers || sized || callee.Name() == "panic" && fn == root
				}
			}
		})
	}
	return found
}

// receiverOf returns the type of a method's receiver, and the invalid type for a function.
func receiverOf(fn *types.Func) types.Type {
	if recv := fn.Signature().Recv(); recv != nil {
		return recv.Type()
	}
	return types.Typ[types.Invalid]
}
