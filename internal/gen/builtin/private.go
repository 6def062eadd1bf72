package builtin

import (
	"reflect"
	"unsafe"
)

// private returns a settable view of a private field of the addressable struct
// v. It is for url.Userinfo and for types defined over big.Int, which have no
// method that builds one.
//
// It is sound because the view has the field's own address and type, so reflect
// checks every write to it, and because v is a value that nobody else has seen yet.
func private(v reflect.Value, name string) reflect.Value {
	field := v.FieldByName(name)
	return reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem() //nolint:gosec // see above
}
