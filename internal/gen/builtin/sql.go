package builtin

import (
	"reflect"
	"strings"

	"github.com/compono-go/compono/internal/gen/spec"
)

func init() { advisers = append(advisers, adviseNull) }

// adviseNull lets a Null type be filled field by field, so that rules reach its
// value. It makes most of them valid, and clears the value of the others.
func adviseNull(at spec.Site) spec.Advice {
	switch {
	case isNull(at.Type):
		return spec.Advice{Tidy: clearInvalid}
	case isNull(at.Owner) && at.Field.Name == "Valid":
		return spec.Advice{Spec: flag(chance(12).orAlways(at.Filled))}
	}
	return spec.Advice{}
}

// isNull reports whether t is one of database/sql's Null types, by its shape. That
// also finds the types that are defined over them, and the copies in database drivers.
func isNull(t reflect.Type) bool {
	if t == nil || t.Kind() != reflect.Struct || t.NumField() != 2 || t.Field(1).Name != "Valid" || t.Field(1).Type != boolType {
		return false
	}
	// The first field is V, or is named for its type, as in NullInt64 and NullTime.
	first := t.Field(0)
	return first.Name == "V" || first.Name == "Byte" || first.IsExported() && strings.EqualFold(first.Name, first.Type.Name())
}

// clearInvalid leaves NULL holding the zero value, as Scan does.
func clearInvalid(null reflect.Value) error {
	if !null.Field(1).Bool() {
		null.Field(0).SetZero()
	}
	return nil
}
