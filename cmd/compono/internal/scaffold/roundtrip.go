package scaffold

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// A codec is a method that encodes a type, with the method or function that decodes it again.
type codec struct {
	encoder, decoder string
	// parser is the decoder if that is a function of a string. The encoder is then String.
	parser *types.Func
}

// methodPairs are the methods that encode to bytes and decode from them.
var methodPairs = [][2]string{
	{"MarshalJSON", "UnmarshalJSON"}, {"MarshalText", "UnmarshalText"}, {"MarshalBinary", "UnmarshalBinary"},
	{"GobEncode", "GobDecode"}, {"Marshal", "Unmarshal"}, {"Pack", "Unpack"}, {"Encode", "Decode"},
}

// roundTrips writes a check for each pair of an encoder and a decoder that a type of the module has.
func (t *target) roundTrips(expr string, typ types.Type) {
	elem := deref(typ)
	if pkg := packageOf(elem); pkg == nil || !t.owns(pkg) || types.IsInterface(elem) {
		return
	}
	for _, c := range t.codecs(elem) {
		check := fmt.Sprintf("a %s survives %s and %s", t.show(elem), c.encoder, c.decoder)
		if slices.Contains(t.checks, check) {
			continue
		}
		t.checks = append(t.checks, check)
		var opening string
		if c.parser != nil {
			opening = t.code("{\n$data := %s.String()\n$back, $err := %s($data)\n", expr, t.ref(c.parser))
		} else {
			opening = t.code("if $data, $err := %s.%s(); $err == nil {\n$back := new(%s)\n$err = $back.%s($data)\n", expr, c.encoder, t.spell(elem), c.decoder)
		}
		t.setup = append(t.setup, comment("What %s gives, %s must take back.", c.encoder, c.decoder)+opening+
			t.code("if $err != nil {\n$t.Fatalf(\"%s(%%q): %%v\", $data, $err)\n}\n", c.decoder)+t.comparison(expr, typ, c)+"}\n")
	}
}

func (t *target) codecs(typ types.Type) []codec {
	var found []codec
	for _, pair := range methodPairs {
		if shape(method(typ, pair[0])) == "() ([]byte, error)" && shape(method(typ, pair[1])) == "([]byte) (error)" && declares(typ, pair[1]) {
			found = append(found, codec{encoder: pair[0], decoder: pair[1]})
		}
	}
	if shape(method(typ, "String")) != "() (string)" {
		return found
	}
	name := asNamed(typ).Obj().Name()
	for _, parser := range []string{"Parse" + exportedName(name), "parse" + exportedName(name), "Parse", name + "FromString", "FromString", "NewFromString"} {
		fn, ok := packageOf(typ).Scope().Lookup(parser).(*types.Func)
		if ok && t.sees(fn) && strings.Replace(shape(fn.Signature()), "(*", "(", 1) == "(string) ("+fullName(typ)+", error)" {
			return append(found, codec{"String", parser, fn})
		}
	}
	return found
}

// declares reports whether a method is the type's own. One of an embedded field would decode only that field.
func declares(t types.Type, name string) bool {
	_, index, _ := types.LookupFieldOrMethod(t, true, nil, name)
	return len(index) == 1
}

// comparison returns the statement that compares $back with the original. Without == or Equal it
// compares encodings, because reflect.DeepEqual would fail on nil and empty, NaN, or a time's zone.
func (t *target) comparison(expr string, typ types.Type, c codec) string {
	elem := deref(typ)
	as := func(expr string, isPointer, wantPointer bool) string {
		switch {
		case isPointer && !wantPointer:
			return "*" + expr
		case !isPointer && wantPointer:
			return "&" + expr
		}
		return expr
	}
	back, backIsPointer := t.code("$back"), c.parser == nil || isPointer(c.parser.Signature().Results().At(0).Type())
	var differs string
	switch equal := shape(method(elem, "Equal")); {
	case equal == "("+fullName(elem)+") (bool)" || equal == "(*"+fullName(elem)+") (bool)":
		differs = fmt.Sprintf("!%s.Equal(%s)", expr, as(back, backIsPointer, equal[1] == '*'))
	case isExact(elem):
		differs = as(back, backIsPointer, false) + " != " + as(expr, isPointer(typ), false)
	case c.parser == nil:
		return t.code("if $again, $err := $back.%s(); $err != nil || !$bytes.Equal($again, $data) {\n"+
			"$t.Fatalf(\"%%q came back as %%q, %%v\", $data, $again, $err)\n}\n", c.encoder)
	default:
		return t.code("if $again := $back.%s(); $again != $data {\n$t.Fatalf(\"%%q came back as %%q\", $data, $again)\n}\n", c.encoder)
	}
	return t.code("if %s {\n$t.Fatalf(\"%%q came back as %%#v\", $data, %s)\n}\n", differs, as(back, backIsPointer, isPointer(typ) || holdsLock(elem)))
}

// isExact reports whether == compares all that a type's values mean, and nothing else.
func isExact(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return isExact(u.Elem())
	case *types.Struct:
		return !isSync(t) && all(fields(u), func(f *types.Var) bool { return isExact(f.Type()) })
	}
	return basicIs(t, types.IsBoolean|types.IsInteger|types.IsString)
}
