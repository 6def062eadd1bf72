// Package shallow recognizes a value that has been passed around by copying.
package shallow

import (
	"fmt"
	"math"
	"reflect"
)

// Key is the same for a value and its copies, and differs for other values of its
// type. It follows no pointer, slice or map, so a change behind one leaves it as it
// was. It holds addresses: keep the value alive for as long as its key is in use.
func Key(v reflect.Value) string { return string(appendKey(nil, v)) }

func appendKey(key []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Invalid:
		return append(key, "nil;"...)
	case reflect.Struct:
		for i := range v.NumField() {
			key = appendKey(key, v.Field(i))
		}
		return key
	case reflect.Array:
		for i := range v.Len() {
			key = appendKey(key, v.Index(i))
		}
		return key
	case reflect.Interface:
		if !v.IsNil() {
			key = fmt.Appendf(key, "%p:", v.Elem().Type())
		}
		return appendKey(key, v.Elem())
	case reflect.Slice:
		return fmt.Appendf(key, "%x+%x;", v.Pointer(), v.Len())
	case reflect.Pointer, reflect.Map, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return fmt.Appendf(key, "%x;", v.Pointer())
	case reflect.Float32, reflect.Float64:
		return fmt.Appendf(key, "%x;", math.Float64bits(v.Float()))
	case reflect.Complex64, reflect.Complex128:
		return fmt.Appendf(key, "%x;", v.Complex())
	case reflect.String:
		return fmt.Appendf(key, "%x:%s", v.Len(), v.String())
	case reflect.Bool:
		return fmt.Append(key, v.Bool())
	default:
		if v.CanInt() {
			return fmt.Appendf(key, "%x;", v.Int())
		}
		return fmt.Appendf(key, "%x;", v.Uint())
	}
}
