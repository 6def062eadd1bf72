package dictionary

import "strings"

// assertion reads x.(T) or x.(type) after the dot.
func (r *reader) assertion(x value) {
	if !r.accept("(") {
		return
	}
	if r.at("type") {
		r.typeSwitch = subject{value: x, byType: true}
	}
	r.compare(x, r.types(")"))
}

// types reads a list of types up to closer, and returns those that have a name.
func (r *reader) types(closer string) (all value) {
	r.until(closer, func() {
		for r.at("*", ".") || r.peek(1).is(".") {
			r.next()
		}
		t := r.peek(0)
		if _, isLocal := r.locals[t.text]; t.kind == identifier && t.text != "nil" && !isLocal {
			// Protobuf calls the type of a oneof's case Message_Case, and we call it Case.
			short := t.text[strings.LastIndex(t.text, "_")+1:]
			all = union(all, value{typeAtom(t.text), typeAtom(short)})
		}
		r.skipItem(closer)
	})
	return all
}

func typeAtom(name string) atom { return atom{kind: typeConstant, text: TypeKey(name)} }
