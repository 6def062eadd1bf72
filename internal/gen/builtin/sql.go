package builtin

import (
	"reflect"
	"strings"

	"github.com/compono-go/compono/internal/gen/plan"
)

// isNull reports whether t is one of database/sql's Null types, or a twin of one:
// types that are defined over them, and those of database drivers, keep the shape.
func isNull(t reflect.Type) bool {
	if t == nil || t.Kind() != reflect.Struct || t.NumField() != 2 || t.Field(1).Name != "Valid" || t.Field(1).Type != boolType {
		return false
	}
	// The first field is V, or is named for its type, as in NullInt64 and NullTime.
	first := t.Field(0)
	return first.Name == "V" || first.Name == "Byte" || first.IsExported() && strings.EqualFold(first.Name, first.Type.Name())
}

func validFlag(tame bool) plan.Spec { return flag(unless(tame, 12)) }

// clearInvalid leaves NULL holding the zero value, as Scan does.
func clearInvalid(null reflect.Value) error {
	if !null.Field(1).Bool() {
		null.Field(0).SetZero()
	}
	return nil
}
