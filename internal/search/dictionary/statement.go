package dictionary

import "strings"

// A subject is what a switch looks at.
type subject struct {
	value  value
	byType bool
}

// block reads statements up to the closing brace.
func (r *reader) block(tag subject) {
	if !r.descend() {
		return
	}
	defer r.ascend()
	defer func(was bool) { r.inHeader = was }(r.inHeader)
	r.inHeader = false
	r.until("}", func() {
		switch {
		case r.accept("{"):
			r.block(subject{})
		case r.at("if", "for", "switch"):
			r.compound()
		case tag.byType && r.accept("case"):
			r.compare(tag.value, r.types(":"))
		case r.accept("case"):
			for _, v := range r.expressions() {
				r.compare(tag.value, v)
			}
		case r.accept("return"):
			results := r.expressions()
			results = results[:max(1, len(results)-1)] // less the error, or the ok
			r.function.result = union(r.function.result, union(results...))
		case r.at("var", "const"):
			r.variables(r.assignLocal)
		case r.accept("type"):
			r.group(r.typeDeclaration)
		default:
			r.simpleStatement()
		}
	})
}

func (r *reader) compound() {
	r.next()
	r.inHeader, r.typeSwitch = true, subject{}
	tag := subject{value: r.simpleStatement()}
	for r.accept(";") {
		tag.value = r.simpleStatement()
	}
	if r.typeSwitch.byType {
		tag = r.typeSwitch
	}
	r.inHeader = false
	if r.accept("{") {
		r.block(tag)
	}
}

// simpleStatement reads an assignment, or an expression, whose value it returns.
func (r *reader) simpleStatement() value {
	names := r.assignedNames()
	var targets []value
	if names == nil {
		if targets = r.expressions(); !isAssignment(r.peek(0)) {
			return nth(targets, 0)
		}
	}
	operator := r.next()
	if len(names) == 1 && r.accept("func") {
		delete(r.locals, names[0])
		r.summarize(r.pkg + "." + names[0])
		return nil
	}
	isRange := r.accept("range")
	values := r.expressions()
	assigned := func(i int) value {
		switch v := nth(values, i); {
		case isRange:
			return v.seen(element)
		case operator.is("=", ":="):
			return v
		default:
			return v.inputs()
		}
	}
	for i, name := range names {
		if operator.is(":=") {
			delete(r.locals, name)
		}
		r.assignLocal(name, assigned(i))
	}
	for i, target := range targets {
		r.relate(receives, target, assigned(i))
	}
	return nil
}

// assignedNames takes the left side of an assignment if it has only plain names.
func (r *reader) assignedNames() (names []string) {
	const most = 8
	for i := 0; i < 2*most && r.peek(i).kind == identifier; i += 2 {
		names = append(names, r.peek(i).text)
		if isAssignment(r.peek(i + 1)) {
			r.rest = r.rest[i+1:]
			return names
		}
		if !r.peek(i + 1).is(",") {
			break
		}
	}
	return nil
}

func isAssignment(t token) bool {
	return t.kind == symbol && strings.HasSuffix(t.text, "=") && precedence[t.text] == 0
}

// assignLocal adds to what a variable may stand for, as the assignment may be in a branch.
func (r *reader) assignLocal(name string, v value) { r.locals[name] = union(v, r.locals[name]) }
