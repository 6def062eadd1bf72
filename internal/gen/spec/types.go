package spec

import (
	"reflect"
	"slices"
	"strings"
)

// IsSealed reports whether t is a struct with no exported field. A pointer to one
// among its own constructor's parameters can only mean recursion.
func IsSealed(t reflect.Type) bool { return t.Kind() == reflect.Struct && !HasExportedField(t) }

// TypeName is a type as its own package would write it.
func TypeName(t reflect.Type) string {
	switch {
	case t.Name() != "":
		return unqualified(t.Name())
	case t.Kind() == reflect.Pointer:
		return "*" + TypeName(t.Elem())
	case t.Kind() == reflect.Slice:
		return "[]" + TypeName(t.Elem())
	case t.Kind() == reflect.Struct:
		return "struct"
	case t.Kind() == reflect.Interface && t.NumMethod() == 0:
		return "any"
	default:
		return t.String()
	}
}

// unqualified drops the import paths from a generic type's arguments, so that
// Pair[example.com/shop.Item,int] becomes Pair[Item,int].
func unqualified(name string) string {
	var short strings.Builder
	for name != "" {
		end := min(len(name), strings.IndexAny(name+"]", "[],* ()")+1)
		word := name[:end]
		// A type that is local to a function also has a number, which edits would change.
		if local, _, ok := strings.Cut(word, "·"); ok {
			word = local + word[end-1:]
		}
		short.WriteString(word[strings.LastIndex(word, ".")+1:])
		name = name[end:]
	}
	return short.String()
}

// Deref strips t of its pointers.
func Deref(t reflect.Type) reflect.Type {
	for seen := 0; t.Kind() == reflect.Pointer && seen < 16; seen++ { // type P *P is legal
		t = t.Elem()
	}
	return t
}

// HasExportedField reports whether a struct has an exported field, of its own or embedded.
func HasExportedField(t reflect.Type) bool {
	t = Deref(t)
	return t.Kind() == reflect.Struct && slices.ContainsFunc(reflect.VisibleFields(t), reflect.StructField.IsExported)
}
