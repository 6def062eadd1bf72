package scaffold

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

const ginPackage = "github.com/gin-gonic/gin"

// An endpoint is what a handler's source shows of the requests that it takes.
type endpoint struct {
	method string
	// body is the type that it decodes as JSON, if it does.
	body types.Type
	// These are the names that it looks up.
	pathValues, ginParams, query, headers []string
}

func (t *target) recorder() string {
	t.once(t.code("$w := $httptest.NewRecorder()\n"))
	return t.code("$w")
}

func (t *target) once(statement string) {
	if !slices.Contains(t.setup, statement) {
		t.setup = append(t.setup, statement)
	}
}

func (t *target) ginContext() string {
	t.once(t.code("$c, _ := $gin.CreateTestContext(%s)\n$c.Request = %s\n", t.recorder(), t.request()))
	for _, name := range t.endpoint.ginParams {
		t.once(t.code("$c.AddParam(%q, %s)\n", name, t.field(name, types.Typ[types.String])))
	}
	return t.code("$c")
}

// request writes the statements that build an *http.Request from composed parts.
func (t *target) request() string {
	if t.endpoint != nil {
		return t.code("$r")
	}
	e := t.endpointOf(t.subject.fn)
	t.endpoint = &e
	var out, body string
	if e.body != nil {
		body = t.code("$body")
		out = t.code(`$body, $err := $json.Marshal(%s)
			if $err != nil {
				$t.Skip("no client can send this:", $err)
			}
		`, t.field("Body", e.body))
	} else {
		body = t.field("Body", types.NewSlice(types.Universe.Lookup("byte").Type()))
	}
	text := types.Typ[types.String]
	out += t.code("$r := $httptest.NewRequest(%q, \"/\", $bytes.NewReader(%s))", cmp.Or(e.method, http.MethodPost), body)
	if e.method == "" {
		out += " // TODO: use the handler's method and path"
	}
	if out += "\n"; e.body != nil {
		out += t.code("$r.Header.Set(\"Content-Type\", \"application/json\")\n")
	}
	for _, name := range e.headers {
		out += t.code("$r.Header.Set(%q, %s)\n", name, t.field(name, text))
	}
	for _, name := range e.pathValues {
		out += t.code("$r.SetPathValue(%q, %s)\n", name, t.field(name, text))
	}
	if len(e.query) > 0 {
		out += t.code("$r.URL.RawQuery = $url.Values{%s}.Encode()\n", join(e.query, func(name string) string {
			return t.code("%q: {%s}", name, t.field(name, text))
		}))
	}
	t.setup = append(t.setup, out)
	return t.code("$r")
}

// endpointOf reads a handler, and the functions of its package that it hands the request to.
func (t *target) endpointOf(handler *types.Func) endpoint {
	e := endpoint{method: t.routedMethod(handler)}
	queue := []*types.Func{handler}
	for i := 0; i < len(queue); i++ {
		t.inspect(queue[i], func(node ast.Node, info *types.Info) {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				return
			}
			callee, ok := typeutil.Callee(info, call).(*types.Func)
			if !ok {
				return
			}
			if e.body == nil {
				e.body = t.decodedBy(call, callee, info)
			}
			e.noteLookup(call, callee, info)
			if callee.Pkg() == handler.Pkg() && takesRequest(callee) && !slices.Contains(queue, callee) {
				queue = append(queue, callee)
			}
		})
	}
	return e
}

func takesRequest(fn *types.Func) bool {
	return slices.ContainsFunc(typesOf(fn.Signature().Params()), func(t types.Type) bool {
		return is(t, "*net/http.Request", "*"+ginPackage+".Context")
	})
}

var (
	decoderName = regexp.MustCompile(`(?i)decode|unmarshal|bind|json|parse|read`)
	// otherName matches what writes JSON, or decodes something other than the body.
	otherName = regexp.MustCompile(`(?i)write|respon|render|send|encode|reply|query|uri$|header|form`)
)

// decodedBy returns the type that a call fills from JSON, as in Decode(&v), readJSON(r, &v) and decode[T](r).
func (t *target) decodedBy(call *ast.CallExpr, callee *types.Func, info *types.Info) types.Type {
	params := typesOf(callee.Signature().Params())
	takesStatus := slices.ContainsFunc(params, func(t types.Type) bool { return is(t, "int") }) // as c.JSON(200, &v) does
	if !decoderName.MatchString(callee.Name()) || otherName.MatchString(callee.Name()) || takesStatus {
		return nil
	}
	var found types.Type
	for i, param := range params[:min(len(params), len(call.Args))] {
		if arg := info.TypeOf(call.Args[i]); types.IsInterface(param) && isPointer(arg) {
			if pkg := packageOf(deref(arg)); pkg == nil || !t.isStandard(pkg) {
				found = deref(arg)
			}
		}
	}
	if results, ok := info.TypeOf(call).(*types.Tuple); ok && results.Len() > 0 && callee.Signature().TypeParams().Len() > 0 && takesRequest(callee) {
		found = deref(results.At(0).Type())
	}
	if found != nil && !t.canSpell(found) {
		found = found.Underlying() // a type that is declared inside the handler
	}
	if found == nil || !t.canSpell(found) {
		return nil
	}
	return found
}

// noteLookup notes a call that looks up a constant name in the request.
func (e *endpoint) noteLookup(call *ast.CallExpr, callee *types.Func, info *types.Info) {
	var names *[]string
	switch callee.FullName() {
	case "(*net/http.Request).PathValue":
		names = &e.pathValues
	case "(*" + ginPackage + ".Context).Param":
		names = &e.ginParams
	case "(net/url.Values).Get", "(*net/http.Request).FormValue", "(*" + ginPackage + ".Context).Query":
		names = &e.query
	case "(net/http.Header).Get", "(*" + ginPackage + ".Context).GetHeader":
		names = &e.headers
	default:
		return
	}
	if name := stringValue(call.Args[0], info); name != "" && !strings.EqualFold(name, "Content-Type") && !slices.Contains(*names, name) {
		*names = append(*names, name)
	}
}

func stringValue(expr ast.Expr, info *types.Info) string {
	if value := info.Types[expr].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}

var httpMethod = regexp.MustCompile(`^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b`)

// routedMethod finds the method in a call such as mux.HandleFunc("PUT /x", handler) or router.Put("/x", handler).
func (p *program) routedMethod(handler *types.Func) string {
	info := p.target.TypesInfo
	for _, file := range p.target.Syntax {
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || len(call.Args) < 2 || typeutil.Callee(info, call) == nil {
				continue
			}
			found := cmp.Or(httpMethod.FindString(stringValue(call.Args[0], info)), httpMethod.FindString(strings.ToUpper(typeutil.Callee(info, call).Name())))
			for part := range ast.Preorder(call.Args[len(call.Args)-1]) {
				if id, ok := part.(*ast.Ident); ok && found != "" && info.Uses[id] == handler {
					return found
				}
			}
		}
	}
	return ""
}
