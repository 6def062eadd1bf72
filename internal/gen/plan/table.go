package plan

import (
	"reflect"

	"github.com/compono-go/compono/internal/data/choice"
)

// A table works on the maps of one type.
type table interface {
	create(m slot, size int)
	// lacks reports whether key could be added to m.
	lacks(m, key slot) bool
	// move adds e to m, and zeroes e.
	move(m slot, e *entry)
}

// commonTables spares the most common maps the cost of reflect.
var commonTables = map[[2]reflect.Type]table{}

func addTable[K comparable, V any]() {
	commonTables[[2]reflect.Type{reflect.TypeFor[K](), reflect.TypeFor[V]()}] = typedTable[K, V]{}
}

func init() {
	addTable[string, string]()
	addTable[string, int]()
	addTable[string, int64]()
	addTable[string, float64]()
	addTable[string, bool]()
	addTable[string, any]()
	addTable[int, int]()
	addTable[int, string]()
}

func tableOf(t reflect.Type) table {
	if common, ok := commonTables[[2]reflect.Type{t.Key(), t.Elem()}]; ok {
		return common
	}
	return &reflectTable{t, viewerOf(t), viewerOf(t.Key()), viewerOf(t.Elem()), scalarKind(t.Key()) != choice.Nil}
}

type typedTable[K comparable, V any] struct{}

func (typedTable[K, V]) create(m slot, size int) { *ref[map[K]V](m) = make(map[K]V, size) }

func (typedTable[K, V]) lacks(m, key slot) bool {
	_, has := (*ref[map[K]V](m))[*ref[K](key)]
	return !has
}

func (typedTable[K, V]) move(m slot, e *entry) {
	key, value := ref[K](e.key), ref[V](e.value)
	(*ref[map[K]V](m))[*key] = *value
	*key, *value = *new(K), *new(V)
}

type reflectTable struct {
	typ              reflect.Type
	self, key, value viewer
	// hashable is set if no key can hold an interface, and in it a slice.
	hashable bool
}

func (t *reflectTable) create(m slot, size int) {
	t.self.view(m).Set(reflect.MakeMapWithSize(t.typ, size))
}

func (t *reflectTable) lacks(m, key slot) bool {
	k := t.key.view(key)
	return (t.hashable || k.Comparable()) && !t.self.view(m).MapIndex(k).IsValid()
}

func (t *reflectTable) move(m slot, e *entry) {
	key, value := t.key.view(e.key), t.value.view(e.value)
	t.self.view(m).SetMapIndex(key, value)
	key.SetZero()
	value.SetZero()
}
