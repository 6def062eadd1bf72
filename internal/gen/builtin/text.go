package builtin

import (
	"encoding"
	"fmt"
	"reflect"

	"github.com/compono-go/compono/internal/gen/plan"
)

// textSpec makes a type whose recipe form is its own text form.
func textSpec(t reflect.Type, l *language) plan.Spec {
	join := func(parts []reflect.Value) (reflect.Value, error) { return unmarshal(t, parts[0].String()) }
	split := func(v reflect.Value) ([]reflect.Value, error) {
		text, err := marshalComparable(v)
		return values(text), err
	}
	return plan.Form(t, []plan.Part{{Spec: within(stringType, l)}}, join, split)
}

func unmarshal(t reflect.Type, text string) (reflect.Value, error) {
	p := reflect.New(t)
	return p.Elem(), p.Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
}

func marshal(v reflect.Value) (string, error) {
	text, err := pointerTo(v).(encoding.TextMarshaler).MarshalText()
	return string(text), err
}

// marshalComparable is marshal for a value that must come back equal.
func marshalComparable(v reflect.Value) (string, error) {
	text, err := marshal(v)
	if again, _ := unmarshal(v.Type(), text); err != nil || !again.Equal(v) {
		return "", fmt.Errorf("the %v is neither valid nor zero, so it has no text form: use one of those", v.Type())
	}
	return text, nil
}

// canonical reports whether text is how t spells a value other than its zero.
func canonical(t reflect.Type, text string) bool {
	v, err := unmarshal(t, text)
	if err != nil || text == "" {
		return false
	}
	again, err := marshal(v)
	return err == nil && again == text
}

// respell returns t's own spelling of a valid text.
func respell(t reflect.Type, text string) string {
	v, err := unmarshal(t, text)
	if err == nil {
		text, err = marshal(v)
	}
	if err != nil {
		panic(err) // a sampler of this package is wrong
	}
	return text
}
