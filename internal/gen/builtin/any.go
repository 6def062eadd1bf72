package builtin

import (
	"reflect"

	"github.com/compono-go/compono/internal/gen/spec"
)

func init() { generateWith[any](anySpec) }

// The list and the object are never nil, since JSON would give either back as a plain
// nil. Each spec is made once, because the compiler detects a recursion by meeting
// the same rule again.
var anyList, anyObject = notNil(reflect.TypeFor[[]any]()), notNil(reflect.TypeFor[map[string]any]())

func notNil(t reflect.Type) spec.Spec {
	return spec.Of(t, spec.Profile([]spec.Rule{spec.NotNil(t, []string{""})}))
}

// anySpec makes what encoding/json decodes into an any. Examples often hold a few
// other types, which a recipe can pin and nothing generates.
func anySpec(at spec.Site) spec.Spec {
	finite := floats(at.Filled)
	finite.NonFinite = false
	list, object := anyList.Type(), anyObject.Type()
	variants := []spec.Variant{
		{Name: "bool", Spec: scalar(boolType)},
		{Name: "float64", Spec: spec.Scalar(floatType, finite)},
		{Name: "string", Spec: scalar(stringType)},
		{Name: "list", Spec: anyList},
		{Name: "object", Spec: anyObject},
		{Name: "nillist", Spec: spec.Zero(list), PinOnly: true},
		{Name: "nilobject", Spec: spec.Zero(object), PinOnly: true},
		{Name: "bytes", Spec: scalar(bytesType), PinOnly: true},
		{Name: "strings", Spec: spec.Default(reflect.TypeFor[[]string]()), PinOnly: true},
	}
	for _, number := range []any{0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0)} {
		t := reflect.TypeOf(number)
		variants = append(variants, spec.Variant{Name: t.Name(), Spec: scalar(t), PinOnly: true})
	}
	return spec.Rarely(spec.Variants(at.Type, true, variants...), "bool")
}
