package builtin

import (
	"reflect"

	"github.com/compono-go/compono/internal/gen/plan"
)

var anyType = reflect.TypeFor[any]()

// JSON has no nil list or object: either would come back as a plain nil. Each spec
// is made once, as the compiler finds a recursion by meeting the same rule again.
var anyList, anyObject = notNil(reflect.TypeFor[[]any]()), notNil(reflect.TypeFor[map[string]any]())

func notNil(t reflect.Type) plan.Spec {
	return plan.Of(t, plan.Profile([]plan.Rule{plan.NotNil(t, []string{""})}))
}

// anySpec makes what encoding/json decodes into an any. Examples often hold a few
// other types, which a recipe can pin and nothing generates.
func anySpec(tame bool) plan.Spec {
	finite := floats(tame)
	finite.NonFinite = false
	list, object := anyList.Type(), anyObject.Type()
	variants := []plan.Variant{
		{Name: "bool", Spec: scalar(boolType)},
		{Name: "float64", Spec: plan.Scalar(floatType, finite)},
		{Name: "string", Spec: scalar(stringType)},
		{Name: "list", Spec: anyList},
		{Name: "object", Spec: anyObject},
		{Name: "nillist", Spec: plan.Values(list, reflect.Zero(list)), PinOnly: true},
		{Name: "nilobject", Spec: plan.Values(object, reflect.Zero(object)), PinOnly: true},
		{Name: "bytes", Spec: scalar(bytesType), PinOnly: true},
		{Name: "strings", Spec: plan.Default(reflect.TypeFor[[]string]()), PinOnly: true},
	}
	for _, number := range []any{0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0)} {
		t := reflect.TypeOf(number)
		variants = append(variants, plan.Variant{Name: t.Name(), Spec: scalar(t), PinOnly: true})
	}
	return plan.Rarely(plan.Variants(anyType, true, variants...), "bool")
}

// scalar makes any t, whatever rule the user has for that type.
func scalar(t reflect.Type) plan.Spec { return plan.Scalar(t, plan.DomainOf(t)) }
