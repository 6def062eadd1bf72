package dictionary

const comparison = 3

var precedence = map[string]int{
	"||": 1, "&&": 2,
	"==": comparison, "!=": comparison, "<": comparison, "<=": comparison, ">": comparison, ">=": comparison,
	"+": 4, "-": 4, "|": 4, "^": 4,
	"*": 5, "/": 5, "%": 5, "<<": 5, ">>": 5, "&": 5, "&^": 5,
}

func (r *reader) expressions() []value {
	values := []value{r.expression()}
	for r.accept(",") {
		values = append(values, r.expression())
	}
	return values
}

func (r *reader) expression() value { return r.binary(1) }

func (r *reader) binary(lowest int) value {
	x := r.unary()
	for r.peek(0).kind == symbol && precedence[r.peek(0).text] >= lowest {
		op := r.next().text
		y := r.binary(precedence[op] + 1)
		switch op {
		case "%", "&", "==", "!=", "<", "<=", ">", ">=":
			r.compare(x, y)
		case "-":
			r.compare(x.inputs(), y.inputs())
		}
		if precedence[op] <= comparison {
			x = nil
		} else {
			x = arithmetic(x, op, y)
		}
	}
	return x
}

func (r *reader) unary() value {
	if !r.descend() {
		return nil
	}
	defer r.ascend()
	switch {
	case r.accept("-"):
		return arithmetic(r.unary(), "*", value{integerAtom(-1)})
	case r.accept("^"):
		return arithmetic(r.unary(), "^", value{integerAtom(-1)})
	case r.accept("+", "!", "*", "&", "<-", "range"):
		return r.unary()
	}
	return r.suffixes(r.operand())
}

func (r *reader) operand() value {
	switch t := r.peek(0); {
	case t.kind == literal:
		return value{*r.next().value}
	case t.kind == identifier:
		return r.name()
	case r.accept("("):
		return union(r.list(")")...)
	case r.accept("func"):
		r.closure(nil)
	case t.is("[", "map", "struct", "interface", "chan"):
		if r.typeName(); r.accept("{") {
			return r.composite(t.is("map"))
		}
		if r.accept("(") {
			return union(r.list(")")...)
		}
	}
	return nil
}

// closure reads a function literal as a part of the function around it.
func (r *reader) closure(argument value) {
	result := r.function.result
	r.signatureAndBody(func(int64) value { return argument })
	r.function.result = result
}

// name reads a variable, a constant or a call, of this package or of an imported one.
func (r *reader) name() value {
	pkg, name := r.pkg, r.next().text
	if v, isLocal := r.locals[name]; isLocal {
		return v
	}
	if imported, ok := r.imports[name]; ok && r.accept(".") {
		pkg, name = imported, r.next().text
	}
	key := pkg + "." + name
	var typeArguments value
	if r.functions[key] != nil && r.accept("[") {
		typeArguments = r.types("]")
	}
	if r.accept("(") {
		args := r.list(")")
		r.compare(union(args...), typeArguments) // as in as[*Call](x.Fun)
		return r.call(key, name, append([]value{nil}, args...))
	}
	if constant, ok := standardConstants[key]; ok {
		return value{constant}
	}
	return r.globals[key]
}

func (r *reader) suffixes(x value) value {
	for {
		switch {
		case r.at(".") && r.peek(1).kind == identifier:
			r.next()
			if name := r.next().text; r.accept("(") {
				x = r.call("."+name, name, append([]value{x}, r.list(")")...))
			} else {
				x = value{nameAtom(name)}
			}
		case r.accept("."):
			r.assertion(x)
		case r.accept("("):
			x = union(r.list(")")...).inputs()
		case r.accept("["):
			x = r.index(x)
		case !r.inHeader && r.accept("{"):
			x = r.composite(false)
		default:
			return x
		}
	}
}

// list reads expressions up to a closing bracket.
func (r *reader) list(closer string) (values []value) {
	r.inBrackets(closer, func() {
		if len(values) == 1 && r.accept("func") {
			r.closure(values[0].seen(element)) // as in slices.ContainsFunc
		}
		values = append(values, r.expression())
		r.accept("...")
		r.accept(",")
	})
	return values
}

func (r *reader) inBrackets(closer string, step func()) {
	was := r.inHeader
	r.inHeader = false
	r.until(closer, step)
	r.inHeader = was
}

// index reads x[i] or x[i:j].
func (r *reader) index(x value) value {
	var index value
	isSlice := false
	r.inBrackets("]", func() {
		isSlice = r.accept(":") || isSlice
		index = r.expression()
	})
	if isSlice {
		return x.seen(part)
	}
	r.compare(index, x.convert(func(a atom) (atom, bool) { return a, a.isKey }))
	r.compare(x.inputs(), index.convert(func(a atom) (atom, bool) { return a, a.kind == textConstant }))
	return x.convert(func(a atom) (atom, bool) { return a, !a.isKey }).seen(element)
}

// composite reads a literal after its brace. It stands for its keys and elements,
// and what it puts in a field flows there.
func (r *reader) composite(isMap bool) (all value) {
	if !r.descend() {
		return nil
	}
	defer r.ascend()
	r.inBrackets("}", func() {
		if field := r.peek(0); !isMap && field.kind == identifier && r.peek(1).is(":") {
			r.rest = r.rest[2:]
			r.relate(receives, value{nameAtom(field.text)}, r.expression())
			return
		}
		v := r.expression()
		if r.accept(":") {
			v = v.convert(func(a atom) (atom, bool) { a.isKey = true; return a, !a.isInput() })
		}
		for _, a := range v {
			all = addTo(all, a, 2*maxWords)
		}
	})
	return all
}
