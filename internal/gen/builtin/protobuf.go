package builtin

import (
	"errors"
	"reflect"
	"strings"

	"github.com/compono-go/compono/internal/gen/spec"
)

func init() { advisers = append(advisers, requireProtox) }

// requireProtox refuses the protobuf messages that only package protox can fill. It
// knows generated code by its tags. An opaque message has exported fields, but
// filling those would corrupt it.
func requireProtox(at spec.Site) spec.Advice {
	t := at.Type
	isOneof := t.Kind() == reflect.Interface && at.Field.Tag.Get("protobuf_oneof") != ""
	isOpaque := t.Kind() == reflect.Struct && t.NumField() > 0 && strings.HasPrefix(t.Field(0).Tag.Get("protogen"), "opaque")
	if !isOneof && !isOpaque {
		return spec.Advice{}
	}
	return spec.Advice{Err: errors.New("a protobuf message with a oneof or the opaque API cannot be filled field by field; " +
		"add protox.Messages(), from github.com/compono-go/compono/compose/protox")}
}
