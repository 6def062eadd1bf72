package spec

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/compono-go/compono/internal/gen/memory"
)

// probeDepth is how many pointers and slices a Field rule's function may pass
// through, and probeSize bounds the value that it is tried on.
const (
	probeDepth = 6
	probeSize  = 50_000
)

// Field fills the field whose address pick returns, below every T.
//
// It learns the field's path by calling pick on a sample T, and looking the result up
// among the addresses of that sample's parts.
func Field[T, V any](pick func(*T) *V, given Spec) Rule {
	owner := reflect.TypeFor[T]()
	for depth := 0; depth <= probeDepth && pick != nil; depth++ {
		value := new(T)
		p := probe{paths: map[address]string{}}
		p.walk(reflect.ValueOf(value).Elem(), "", depth)
		if path, ok := p.paths[picked(pick, value)]; ok {
			path = strings.TrimPrefix(path, ".")
			r := pathRule("Field", owner, path)
			r.Spec = given
			return single(r)
		}
	}
	return single(&Clause{
		Name:    fmt.Sprintf("Field[%s, %s]", TypeName(owner), TypeName(given.Type())),
		Mistake: "its function does not return the address of a field of its argument; write it like func(o *Order) *int { return &o.Qty }, or use At",
	})
}

// An address needs its type, since a struct and its first field share one.
type address struct {
	at  uintptr
	typ reflect.Type
}

// picked returns the address that pick returns. It returns the zero address if pick
// panics, as it does when it follows a pointer that the sample has left nil.
func picked[T, V any](pick func(*T) *V, value *T) (found address) {
	defer func() { _ = recover() }()
	return address{reflect.ValueOf(pick(value)).Pointer(), reflect.TypeFor[V]()}
}

// A probe makes the sample. It allocates a value's pointers and slices down to some
// depth, and notes the path of each address.
type probe struct{ paths map[address]string }

func (p *probe) walk(v reflect.Value, path string, depth int) {
	if len(p.paths) > probeSize {
		return
	}
	v = memory.Expose(v)
	p.paths[address{v.Addr().Pointer(), v.Type()}] = path
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			p.walk(v.Field(i), path+"."+v.Type().Field(i).Name, depth)
		}
	case kind == reflect.Array:
		for i := range min(v.Len(), 256) {
			p.walk(v.Index(i), path+"["+strconv.Itoa(i)+"]", depth)
		}
	case kind == reflect.Pointer && depth > 0:
		v.Set(reflect.New(v.Type().Elem()))
		p.walk(v.Elem(), path, depth-1)
	case kind == reflect.Slice && depth > 0:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		p.walk(v.Index(0), path+"[0]", depth-1)
	}
}
