package memory

import (
	"reflect"

	"github.com/compono-go/compono/internal/data/choice"
)

// An Entry is where a map's key and value are built before they are added to it.
type Entry struct{ Key, Value Slot }

// A Table makes and fills the maps of one type.
type Table interface {
	Create(m Slot, size int)
	// Lacks reports whether key could be added to m.
	Lacks(m, key Slot) bool
	// Move adds e to m, and zeroes e.
	Move(m Slot, e *Entry)
}

// commonTables spares the most common maps the cost of reflect.
var commonTables = map[[2]reflect.Type]Table{}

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

// TableOf returns the table of a map type.
func TableOf(t reflect.Type) Table {
	if common, ok := commonTables[[2]reflect.Type{t.Key(), t.Elem()}]; ok {
		return common
	}
	return &reflectTable{t, ViewerOf(t), ViewerOf(t.Key()), ViewerOf(t.Elem()), ScalarKind(t.Key()) != choice.Nil}
}

// typedTable uses Go's own map operations. It serves named map types too, which have the
// same layout.
type typedTable[K comparable, V any] struct{}

func (typedTable[K, V]) Create(m Slot, size int) { *Ref[map[K]V](m) = make(map[K]V, size) }

func (typedTable[K, V]) Lacks(m, key Slot) bool {
	_, has := (*Ref[map[K]V](m))[*Ref[K](key)]
	return !has
}

func (typedTable[K, V]) Move(m Slot, e *Entry) {
	key, value := Ref[K](e.Key), Ref[V](e.Value)
	(*Ref[map[K]V](m))[*key] = *value
	*key, *value = *new(K), *new(V)
}

// reflectTable serves any map type.
type reflectTable struct {
	typ              reflect.Type
	self, key, value Viewer
	// hashable is set if no key can hold an interface, and in it a slice.
	hashable bool
}

func (t *reflectTable) Create(m Slot, size int) {
	t.self.View(m).Set(reflect.MakeMapWithSize(t.typ, size))
}

func (t *reflectTable) Lacks(m, key Slot) bool {
	k := t.key.View(key)
	return (t.hashable || k.Comparable()) && !t.self.View(m).MapIndex(k).IsValid()
}

func (t *reflectTable) Move(m Slot, e *Entry) {
	key, value := t.key.View(e.Key), t.value.View(e.Value)
	t.self.View(m).SetMapIndex(key, value)
	key.SetZero()
	value.SetZero()
}
