package plan

import (
	"reflect"
	"unsafe"
)

// This is the package's only use of unsafe. It lets a node write a field by its
// offset, which is what makes building cheap and private fields reachable.
//
// It is sound because a slot always points into memory that Go allocated with
// its true type, offsets and sizes come from reflect, a slot is read and written
// only as a type with the same layout, and no pointer is ever held as an
// integer. Writes of pointers go through typed assignments, so the collector's
// write barriers run.

// A slot is the address of a value whose type the node knows. It holds the zero
// value until it is filled.
type slot struct{ p unsafe.Pointer }

func slotOf[T any](p *T) slot { return slot{unsafe.Pointer(p)} }

// ref views the slot as a T, which must have the layout of the slot's type.
func ref[T any](s slot) *T { return (*T)(s.p) }

func (s slot) at(offset uintptr) slot { return slot{unsafe.Add(s.p, offset)} }

func (s slot) isNil() bool { return s.p == nil }

// sliceHeader is the layout of every slice.
type sliceHeader struct {
	data     slot
	len, cap int
}

// A layout is a type, with what the builder needs to make and measure one.
type layout struct {
	typ  reflect.Type
	size uintptr
	// weight is about how many nodes a value has before any pointer is followed.
	weight int
}

func layoutOf(t reflect.Type) layout { return layout{t, t.Size(), weightOf(t)} }

func weightOf(t reflect.Type) int {
	weight := 1
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			weight += weightOf(t.Field(i).Type)
		}
	case reflect.Array:
		if t.Elem() == byteType {
			return 1 + t.Len()/64
		}
		weight += t.Len() * weightOf(t.Elem())
	default:
	}
	return weight
}

func (l *layout) alloc() slot { return slot{reflect.New(l.typ).UnsafePointer()} }

// value returns the settable value in s.
func (l *layout) value(s slot) reflect.Value { return reflect.NewAt(l.typ, s.p).Elem() }

// A viewer is layout.value without its search for the type's pointer type, which
// is slow when the program never mentions that type.
type viewer struct{ pointerType unsafe.Pointer }

// eface is the layout of an any that holds a pointer.
type eface struct{ typ, data unsafe.Pointer }

func viewerOf(t reflect.Type) viewer {
	nilPointer := reflect.Zero(reflect.PointerTo(t)).Interface()
	return viewer{(*eface)(unsafe.Pointer(&nilPointer)).typ}
}

func (v viewer) view(s slot) reflect.Value {
	var pointer any
	*(*eface)(unsafe.Pointer(&pointer)) = eface{v.pointerType, s.p}
	return reflect.ValueOf(pointer).Elem()
}

// hold copies v to a new slot.
func (l *layout) hold(v reflect.Value) slot {
	s := l.alloc()
	l.value(s).Set(v)
	return s
}

// sameBytes reports whether a copy is still as it was made. Unlike DeepEqual, it
// finds a NaN unchanged.
func (l *layout) sameBytes(a, b slot) bool {
	return unsafe.String((*byte)(a.p), l.size) == unsafe.String((*byte)(b.p), l.size)
}

// exposed returns an addressable value without the restrictions that reflect
// puts on one that it reached through a private field.
func exposed(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}

// frozen returns b as a string. No one may write to b's bytes again.
func frozen(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
