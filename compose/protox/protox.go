// Package protox makes composed protobuf messages valid.
//
// It handles the Go code of protoc-gen-go, for proto2, proto3 and editions, with
// the open, the hybrid or the opaque API. It fills no extensions and no unknown
// fields, and Capture refuses a message that has any.
package protox

import (
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/gen/spec"
)

// Messages returns a rule for every generated message, at any depth:
//
//   - A oneof is unset or holds one of its cases.
//   - An enum has one of its declared values.
//   - Required fields are set, and no list, map or oneof holds a nil message.
//   - Timestamp, Duration, Any, FieldMask and Value have values that protojson accepts.
//
// The fields are filled as those of any struct, so other rules reach them by
// their Go names, and win.
func Messages() compose.Rule { return compose.Rule(messages) }

// The fields of well-known types reach further, so that a rule for every int64
// or string does not spoil them.
var messages = spec.Join(
	spec.Provide("protox.Messages()", spec.ByType, advise),
	spec.Provide("protox.Messages()", spec.ByField, adviseWellKnown),
)

var (
	messageType = reflect.TypeFor[proto.Message]()
	enumType    = reflect.TypeFor[protoreflect.Enum]()
)

// The tags that protoc-gen-go gives the fields of a message.
const (
	fieldTag = "protobuf"
	oneofTag = "protobuf_oneof"
)

func advise(site spec.Site) spec.Advice {
	t := site.Type
	advice := spec.Advice{NotNil: needsValue(site)}
	switch {
	case isMessage(site.Owner) && isBookkeeping(site.Field):
		advice.Ignore = true
	case t.Kind() == reflect.Int32 && t.Implements(enumType):
		advice.Spec = enumSpec(t)
	case t.Kind() == reflect.Interface && site.Field.Tag.Get(oneofTag) != "":
		advice.Spec = oneofSpec(site)
	case isMessage(t) && !hasOpenFields(t):
		advice.Spec = opaqueSpec(t)
	case t == reflect.TypeFor[durationpb.Duration]():
		advice.Tidy = rejectMixedSigns
	}
	return advice
}

// isMessage reports whether t is the struct of a generated message, and not one
// that has a message's methods by embedding it.
func isMessage(t reflect.Type) bool {
	return t != nil && t.Kind() == reflect.Struct && t.NumField() > 0 && t.Field(0).Name == "state" &&
		reflect.PointerTo(t).Implements(messageType)
}

func isMessagePointer(t reflect.Type) bool { return t.Kind() == reflect.Pointer && isMessage(t.Elem()) }

// isBookkeeping reports whether a field is the runtime's, and no part of the value.
func isBookkeeping(f reflect.StructField) bool {
	return f.Name == "state" || f.Name == "sizeCache" || strings.HasPrefix(f.Name, "XXX_")
}

func hasOption(f reflect.StructField, option string) bool {
	// A default value comes last, and may have commas of its own.
	options, _, _ := strings.Cut(f.Tag.Get(fieldTag), ",def=")
	return slices.Contains(strings.Split(options, ","), option)
}

// needsValue reports whether nil would be invalid at a site.
func needsValue(site spec.Site) bool {
	if site.Owner == nil || site.Type != site.Field.Type { // the root, or an element
		return isMessagePointer(site.Type)
	}
	// The generator marks proto3's optional fields as oneofs too, but not in a wrapper of one field.
	isCase := hasOption(site.Field, "oneof") && site.Owner.NumField() == 1
	return hasOption(site.Field, "req") || isCase && isMessagePointer(site.Type)
}

func enumSpec(t reflect.Type) spec.Spec {
	d := spec.DomainOf(t)
	d.Wider = spec.DomainOf(t) // a real message may hold a number from a newer schema
	declared := reflect.Zero(t).Interface().(protoreflect.Enum).Descriptor().Values()
	for i := range declared.Len() {
		if number := choice.IntValue(int64(declared.Get(i).Number())); !slices.Contains(d.Options, number) {
			d.Options = append(d.Options, number)
		}
	}
	return spec.Scalar(t, d)
}

func newMessage(t reflect.Type) protoreflect.Message {
	return reflect.New(t).Interface().(proto.Message).ProtoReflect()
}

// oneofSpec finds the Go type of each case by setting it in a message.
func oneofSpec(site spec.Site) spec.Spec {
	owner, name := messageOf(site.Owner), site.Field.Tag.Get(oneofTag)
	if owner == nil {
		return nil
	}
	m := newMessage(owner)
	cases := m.Descriptor().Oneofs().ByName(protoreflect.Name(name)).Fields()
	holder := reflect.ValueOf(m.Interface()).Elem().FieldByIndex(oneofField(owner, name).Index)
	variants := make([]spec.Variant, cases.Len())
	for i := range variants {
		field := cases.Get(i)
		m.Set(field, m.NewField(field))
		variants[i] = spec.Variant{Name: string(field.Name()), Spec: spec.Default(holder.Elem().Type())}
	}
	if m.Descriptor().FullName() == "google.protobuf.Value" { // the one oneof that must be set
		return spec.Rarely(spec.Variants(site.Type, false, variants...), "null_value", "bool_value")
	}
	return spec.Variants(site.Type, true, variants...)
}

func oneofField(message reflect.Type, name string) reflect.StructField {
	fields := reflect.VisibleFields(message)
	return fields[slices.IndexFunc(fields, func(f reflect.StructField) bool { return f.Tag.Get(oneofTag) == name })]
}
