package dictionary

// A reader makes one pass over one file. It takes any tokens, and skips those
// that it does not understand.
type reader struct {
	cursor
	*file
	*facts
	// function is the one being read, and locals are its variables, in one scope.
	function *function
	locals   map[string]value
	depth    int
	// inHeader is set between "if", "for" or "switch" and the block, where a brace
	// after a name does not open a literal.
	inHeader bool
	// typeSwitch is set by the x.(type) of the latest header.
	typeSwitch subject
}

func newFunction() *function { return &function{known: map[fact]bool{}} }

func (r *reader) declarations() {
	r.rest = r.tokens
	for len(r.rest) > 0 {
		r.function, r.locals = newFunction(), map[string]value{}
		switch {
		case r.accept("func"):
			r.functionDeclaration()
		case r.at("var", "const"):
			r.variables(func(name string, v value) { r.globals[r.pkg+"."+name] = v })
		case r.accept("type"):
			r.group(r.typeDeclaration)
		default:
			r.skip()
		}
	}
}

// group reads one specification, or several in parentheses.
func (r *reader) group(specification func()) {
	if !r.accept("(") {
		specification()
		return
	}
	r.until(")", func() {
		if r.peek(0).kind == identifier {
			specification()
		}
	})
}

func (r *reader) functionDeclaration() {
	key := r.pkg + "."
	if r.accept("(") {
		key = "."
		if name := r.peek(0).text; r.peek(1).kind == identifier || r.peek(1).is("*") {
			r.next()
			r.locals[name] = value{{kind: parameter, scale: 1}}
			if typeName := r.typeName(); typeName != "" {
				r.assignLocal(name, value{nameAtom(typeName)})
			}
		}
		r.until(")", r.skip)
	}
	key += r.next().text
	if r.accept("[") {
		r.until("]", func() {
			r.locals[r.next().text] = nil // a type parameter names no type
			r.skipItem("]")
		})
	}
	r.summarize(key)
}

// summarize reads a signature and a body into the function of the given key.
func (r *reader) summarize(key string) {
	if r.functions[key] == nil {
		r.functions[key] = newFunction()
	}
	outer := r.function
	if r.function = r.functions[key]; r.pass == 1 {
		r.function.declarations++
	}
	r.signatureAndBody(func(place int64) value { return value{{kind: parameter, n: place, scale: 1}} })
	r.function = outer
}

// signatureAndBody reads a function, with argument(1) as its first parameter and
// so on. A parameter also counts under its name, which is in the path if the
// function is a constructor.
func (r *reader) signatureAndBody(argument func(place int64) value) {
	if r.accept("(") {
		place := int64(0)
		r.until(")", func() {
			place++
			if name := r.peek(0); name.kind == identifier {
				r.locals[name.text] = union(argument(place), value{paramAtom(name.text)})
			}
			r.skipItem(")")
		})
	}
	if r.typeName(); r.accept("{") {
		r.block(subject{})
	}
}

// typeName passes a type. It returns the name at its end if the module declares
// it, so "Status" for []*orders.Status, and otherwise "".
func (r *reader) typeName() (name string) {
	for pkg := r.pkg; ; {
		switch t := r.peek(0); {
		case t.kind == identifier && r.peek(1).is("."):
			pkg = r.imports[t.text]
		case t.kind == identifier:
			if _, declared := r.globals[pkg+"."+t.text]; declared {
				name = t.text
			}
			if r.next(); r.at("[") {
				r.skip()
			}
			return name
		case t.is("struct", "interface"):
			r.next()
			r.skip()
			return ""
		case !t.is("*", ".", "[", "(", "map", "chan", "func", "<-"):
			return ""
		}
		r.skip()
	}
}

func (r *reader) typeDeclaration() {
	name := r.next().text
	r.globals[r.pkg+"."+name] = nil
	r.accept("=")
	r.member(value{nameAtom(name)})
}

// member reads the type of some fields, or of a named type, and lets them have
// the words of that type.
func (r *reader) member(names value) {
	for r.at("[", "*") {
		r.skip()
	}
	if !r.accept("struct") {
		if name := r.typeName(); name != "" {
			r.relate(receives, value{nameAtom(name)}, names)
		}
		return
	}
	if !r.accept("{") || !r.descend() {
		return
	}
	defer r.ascend()
	r.until("}", func() {
		var fields value
		for r.peek(0).kind == identifier {
			if fields = union(fields, value{nameAtom(r.next().text)}); !r.accept(",") {
				r.member(fields)
				return
			}
		}
	})
}

// variables reads a var or a const declaration. The constants of a named type
// are words for that type.
func (r *reader) variables(define func(name string, v value)) {
	isConstant := r.next().is("const")
	var previous cursor
	count := int64(0)
	r.group(func() {
		names := []string{r.next().text}
		for r.accept(",") {
			names = append(names, r.next().text)
		}
		r.locals["iota"] = value{integerAtom(count)}
		count++
		if isConstant && r.at(";", ")") {
			// A constant with no value repeats the one before it.
			defer func(here cursor) { r.cursor = here }(r.cursor)
			r.cursor = previous
		}
		previous = r.cursor
		typeName := r.typeName()
		var values []value
		if r.accept("=") {
			values = r.expressions()
		}
		for i, name := range names {
			define(name, nth(values, i))
			if isConstant && typeName != "" {
				r.compare(value{nameAtom(typeName)}, nth(values, i))
			}
		}
	})
}

// nth returns the ith of several values. One value, such as that of a call, serves for all.
func nth(values []value, i int) value {
	if len(values) == 0 {
		return nil
	}
	return values[min(i, len(values)-1)]
}

// maxDepth bounds the nesting that is read, and with it the stack.
const maxDepth = 200

func (r *reader) descend() bool {
	if r.depth == maxDepth {
		return false
	}
	r.depth++
	return true
}

func (r *reader) ascend() { r.depth-- }

func (r *reader) relate(v verb, inputs, with value) {
	for _, a := range inputs {
		for _, b := range with {
			r.note(r.function, fact{v, a, b})
		}
	}
}

func (r *reader) compare(x, y value) {
	r.relate(compared, x, y)
	r.relate(compared, y, x)
}
