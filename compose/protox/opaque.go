package protox

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/compono-go/compono/internal/gen/spec"
)

// A message of the opaque API has no fields to fill. It is composed as its twin,
// the struct that the open API would have for it, and copied over by protoreflect.

const hiddenPrefix = "xxx_hidden_"

func isProtoField(f reflect.StructField) bool {
	return f.Tag.Get(fieldTag) != "" || f.Tag.Get(oneofTag) != ""
}

func hasOpenFields(message reflect.Type) bool {
	return slices.ContainsFunc(reflect.VisibleFields(message), func(f reflect.StructField) bool { return f.IsExported() && isProtoField(f) })
}

// messageOf returns the message that t is or is the twin of, or nil.
func messageOf(t reflect.Type) reflect.Type {
	if isMessage(t) {
		return t
	}
	if first := t.Field(0); first.Name == "_" && first.Type.Kind() == reflect.Array && isMessagePointer(first.Type.Elem()) {
		return first.Type.Elem().Elem()
	}
	return nil
}

func twinOf(message reflect.Type) reflect.Type {
	descriptor := newMessage(message).Descriptor()
	// The first field names the message, in the place of its state.
	fields := []reflect.StructField{{Name: "_", PkgPath: message.PkgPath(), Type: reflect.ArrayOf(0, reflect.PointerTo(message))}}
	for _, f := range reflect.VisibleFields(message) {
		if !isProtoField(f) {
			continue
		}
		t := f.Type
		if t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Slice {
			t = t.Elem()
		} else if isPlainScalar(t) && fieldOf(descriptor, f).HasPresence() {
			t = reflect.PointerTo(t)
		}
		fields = append(fields, reflect.StructField{Name: strings.TrimPrefix(f.Name, hiddenPrefix), Type: t, Tag: f.Tag})
	}
	return reflect.StructOf(fields)
}

func isPlainScalar(t reflect.Type) bool {
	return !slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface}, t.Kind())
}

// fieldOf finds a field by the number in its tag.
func fieldOf(message protoreflect.MessageDescriptor, f reflect.StructField) protoreflect.FieldDescriptor {
	number, _ := strconv.ParseInt(strings.Split(f.Tag.Get(fieldTag), ",")[1], 10, 32)
	return message.Fields().ByNumber(protoreflect.FieldNumber(number))
}

func opaqueSpec(message reflect.Type) spec.Spec {
	twin := twinOf(message)
	join := func(parts []reflect.Value) (reflect.Value, error) {
		m := newMessage(message)
		for i := 1; i < twin.NumField(); i++ {
			store(m, twin.Field(i), parts[0].Field(i))
		}
		return reflect.ValueOf(m.Interface()).Elem(), nil
	}
	split := func(v reflect.Value) ([]reflect.Value, error) {
		m, open := v.Addr().Interface().(proto.Message).ProtoReflect(), reflect.New(twin).Elem()
		if hasStrayFields(m) {
			return nil, errors.New("the message has extensions or unknown fields, which a recipe cannot hold: clear them")
		}
		for i := 1; i < twin.NumField(); i++ {
			load(m, twin.Field(i), open.Field(i))
		}
		return []reflect.Value{open}, nil
	}
	return spec.Form(message, []spec.Part{{Spec: spec.Default(twin)}}, join, split)
}

func hasStrayFields(m protoreflect.Message) bool {
	stray := len(m.GetUnknown()) > 0
	m.Range(func(field protoreflect.FieldDescriptor, _ protoreflect.Value) bool {
		stray = stray || field.IsExtension()
		return !stray
	})
	return stray
}

// store copies a field of a twin into its message.
func store(m protoreflect.Message, f reflect.StructField, v reflect.Value) {
	if !isPlainScalar(f.Type) && v.IsNil() {
		return
	}
	if f.Type.Kind() == reflect.Interface {
		wrapper := v.Elem().Elem()
		f, v = wrapper.Type().Field(0), wrapper.Field(0)
	}
	switch field := fieldOf(m.Descriptor(), f); {
	case field.IsList():
		list := m.Mutable(field).List()
		for i := range v.Len() {
			list.Append(toProto(v.Index(i)))
		}
	case field.IsMap():
		entries := m.Mutable(field).Map()
		for key, value := range v.Seq2() {
			entries.Set(toProto(key).MapKey(), toProto(value))
		}
	default:
		m.Set(field, toProto(v))
	}
}

func toProto(v reflect.Value) protoreflect.Value {
	if isMessagePointer(v.Type()) {
		if v.IsNil() { // by a user's rule; the wire cannot tell it from an empty message
			v = reflect.New(v.Type().Elem())
		}
		return protoreflect.ValueOfMessage(v.Interface().(proto.Message).ProtoReflect())
	}
	scalar := reflect.Indirect(v).Interface()
	if enum, ok := scalar.(protoreflect.Enum); ok {
		return protoreflect.ValueOfEnum(enum.Number())
	}
	return protoreflect.ValueOf(scalar)
}

// load is the inverse of [store].
func load(m protoreflect.Message, f reflect.StructField, dst reflect.Value) {
	if name := f.Tag.Get(oneofTag); name != "" {
		holder := reflect.ValueOf(m.Interface()).Elem().FieldByName(hiddenPrefix + f.Name)
		if holder.IsNil() {
			return
		}
		dst.Set(reflect.New(holder.Elem().Type().Elem()))
		wrapper := dst.Elem().Elem()
		f, dst = wrapper.Type().Field(0), wrapper.Field(0)
	}
	switch field := fieldOf(m.Descriptor(), f); {
	case !m.Has(field):
	case field.IsList():
		for i, list := 0, m.Get(field).List(); i < list.Len(); i++ {
			dst.Set(reflect.Append(dst, fromProto(list.Get(i), f.Type.Elem())))
		}
	case field.IsMap():
		dst.Set(reflect.MakeMap(f.Type))
		for key, value := range m.Get(field).Map().Range {
			dst.SetMapIndex(fromProto(key.Value(), f.Type.Key()), fromProto(value, f.Type.Elem()))
		}
	case field.Kind() == protoreflect.BytesKind: // nil would mean unset
		dst.SetBytes(append([]byte{}, m.Get(field).Bytes()...))
	default:
		dst.Set(fromProto(m.Get(field), f.Type))
	}
}

func fromProto(v protoreflect.Value, t reflect.Type) reflect.Value {
	switch {
	case isMessagePointer(t):
		return reflect.ValueOf(v.Message().Interface())
	case t.Kind() == reflect.Pointer:
		p := reflect.New(t.Elem())
		p.Elem().Set(fromProto(v, t.Elem()))
		return p
	default:
		return reflect.ValueOf(v.Interface()).Convert(t)
	}
}
