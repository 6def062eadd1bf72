package etna

import (
	"cmp"
	"slices"
)

// The properties of the two trees are those of John Hughes's "How to Specify It!".

type entry struct {
	key   int
	value bool
}

type lookup struct{ found, value bool }

func ascending(list []entry) bool {
	for i := 1; i < len(list); i++ {
		if list[i-1].key >= list[i].key {
			return false
		}
	}
	return true
}

// A tree is a persistent map.
type tree[T any] interface {
	valid() bool
	appendTo([]entry) []entry
	find(key int) lookup
	insert(m mutant, key int, value bool) T
	remove(m mutant, key int) T
}

func lists[T tree[T]](t T, want []entry) bool { return slices.Equal(t.appendTo(nil), want) }
func alike[T tree[T]](t, u T) bool            { return lists(t, u.appendTo(nil)) }

// merged is the model of insertion and of union. The entries of first win.
func merged(first, second []entry) []entry {
	all := slices.Concat(first, second)
	slices.SortStableFunc(all, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	return slices.CompactFunc(all, func(a, b entry) bool { return a.key == b.key })
}

// The arguments of the properties: so many trees, keys and values.
type (
	tk[T tree[T]] struct {
		T T
		K int
	}
	tkk[T tree[T]] struct {
		T     T
		K, K2 int
	}
	tkv[T tree[T]] struct {
		T T
		K int
		V bool
	}
	tkkv[T tree[T]] struct {
		T     T
		K, K2 int
		V     bool
	}
	tkkvv[T tree[T]] struct {
		T     T
		K, K2 int
		V, V2 bool
	}
	tt  struct{ T, U *bst }
	ttt struct{ T, U, W *bst }
	ttk struct {
		T, U *bst
		K    int
	}
	ttkv struct {
		T, U *bst
		K    int
		V    bool
	}
	// Only the first tree of UnionPost has to be valid.
	firstOfTTK ttk
)

func (a tk[T]) valid() bool      { return a.T.valid() }
func (a tkk[T]) valid() bool     { return a.T.valid() }
func (a tkv[T]) valid() bool     { return a.T.valid() }
func (a tkkv[T]) valid() bool    { return a.T.valid() }
func (a tkkvv[T]) valid() bool   { return a.T.valid() }
func (a tt) valid() bool         { return a.T.valid() && a.U.valid() }
func (a ttt) valid() bool        { return a.T.valid() && a.U.valid() && a.W.valid() }
func (a ttk) valid() bool        { return a.T.valid() && a.U.valid() }
func (a ttkv) valid() bool       { return a.T.valid() && a.U.valid() }
func (a firstOfTTK) valid() bool { return a.T.valid() }

func mapProperties[T tree[T]]() []property {
	return []property{
		state("InsertValid", func(m mutant, a tkv[T]) bool { return a.T.insert(m, a.K, a.V).valid() }),
		state("DeleteValid", func(m mutant, a tk[T]) bool { return a.T.remove(m, a.K).valid() }),
		state("InsertPost", func(m mutant, a tkkv[T]) bool {
			want := a.T.find(a.K2)
			if a.K == a.K2 {
				want = lookup{true, a.V}
			}
			return a.T.insert(m, a.K, a.V).find(a.K2) == want
		}),
		state("DeletePost", func(m mutant, a tkk[T]) bool {
			want := a.T.find(a.K2)
			if a.K == a.K2 {
				want = lookup{}
			}
			return a.T.remove(m, a.K).find(a.K2) == want
		}),
		state("InsertModel", func(m mutant, a tkv[T]) bool {
			return lists(a.T.insert(m, a.K, a.V), merged([]entry{{a.K, a.V}}, a.T.appendTo(nil)))
		}),
		state("DeleteModel", func(m mutant, a tk[T]) bool {
			return lists(a.T.remove(m, a.K), slices.DeleteFunc(a.T.appendTo(nil), func(e entry) bool { return e.key == a.K }))
		}),
		state("InsertInsert", func(m mutant, a tkkvv[T]) bool {
			want := a.T.insert(m, a.K, a.V)
			if a.K != a.K2 {
				want = want.insert(m, a.K2, a.V2)
			}
			return alike(a.T.insert(m, a.K2, a.V2).insert(m, a.K, a.V), want)
		}),
		state("InsertDelete", func(m mutant, a tkkv[T]) bool {
			want := a.T.insert(m, a.K, a.V)
			if a.K != a.K2 {
				want = want.remove(m, a.K2)
			}
			return alike(a.T.remove(m, a.K2).insert(m, a.K, a.V), want)
		}),
		state("DeleteInsert", func(m mutant, a tkkv[T]) bool {
			want := a.T.remove(m, a.K)
			if a.K != a.K2 {
				want = want.insert(m, a.K2, a.V)
			}
			return alike(a.T.insert(m, a.K2, a.V).remove(m, a.K), want)
		}),
		state("DeleteDelete", func(m mutant, a tkk[T]) bool {
			return alike(a.T.remove(m, a.K2).remove(m, a.K), a.T.remove(m, a.K).remove(m, a.K2))
		}),
	}
}

func unionProperties() []property {
	return []property{
		state("UnionValid", func(m mutant, a tt) bool { return a.T.union(m, a.U).valid() }),
		state("UnionPost", func(m mutant, a firstOfTTK) bool {
			return a.T.union(m, a.U).find(a.K) == cmp.Or(a.T.find(a.K), a.U.find(a.K))
		}),
		state("UnionModel", func(m mutant, a tt) bool {
			return lists(a.T.union(m, a.U), merged(a.T.appendTo(nil), a.U.appendTo(nil)))
		}),
		state("InsertUnion", func(m mutant, a ttkv) bool {
			return alike(a.T.union(m, a.U).insert(m, a.K, a.V), a.T.insert(m, a.K, a.V).union(m, a.U))
		}),
		state("DeleteUnion", func(m mutant, a ttk) bool {
			return alike(a.T.union(m, a.U).remove(m, a.K), a.T.remove(m, a.K).union(m, a.U.remove(m, a.K)))
		}),
		state("UnionDeleteInsert", func(m mutant, a ttkv) bool {
			return alike(a.T.remove(m, a.K).union(m, a.U.insert(m, a.K, a.V)), a.T.union(m, a.U).insert(m, a.K, a.V))
		}),
		state("UnionUnionIdem", func(m mutant, t *bst) bool { return alike(t.union(m, t), t) }),
		state("UnionUnionAssoc", func(m mutant, a ttt) bool {
			return sameShape(a.T.union(m, a.U).union(m, a.W), a.T.union(m, a.U.union(m, a.W)))
		}),
	}
}

func sameShape(t, u *bst) bool {
	if t == nil || u == nil {
		return t == u
	}
	return t.Key == u.Key && t.Value == u.Value && sameShape(t.Left, u.Left) && sameShape(t.Right, u.Right)
}

// The tasks: for each mutant, the properties that can expose it. A workload has those
// whose property it states.
var treeTasks = map[mutant]string{
	"insert_1": "InsertPost InsertModel DeleteInsert InsertInsert InsertUnion UnionDeleteInsert",
	"insert_2": "InsertPost InsertModel InsertDelete DeleteInsert InsertInsert InsertUnion UnionDeleteInsert",
	"insert_3": "InsertPost InsertModel InsertDelete InsertInsert InsertUnion UnionDeleteInsert",
	"delete_4": "DeleteModel DeletePost DeleteDelete DeleteInsert DeleteUnion InsertDelete UnionDeleteInsert",
	"delete_5": "DeleteModel DeletePost DeleteDelete DeleteInsert DeleteUnion UnionDeleteInsert",
	"union_6":  "UnionValid UnionPost UnionModel DeleteUnion InsertUnion UnionDeleteInsert UnionUnionAssoc UnionUnionIdem",
	"union_7":  "UnionValid UnionPost UnionModel DeleteUnion InsertUnion UnionDeleteInsert UnionUnionAssoc",
	"union_8":  "UnionPost UnionModel DeleteUnion InsertUnion UnionDeleteInsert UnionUnionAssoc",
}

const allMapProperties = "InsertValid InsertModel InsertPost DeleteValid DeletePost DeleteModel DeleteDelete DeleteInsert InsertDelete InsertInsert"

var redBlackTasks = map[mutant]string{
	"miscolor_insert":     "InsertValid DeleteInsert",
	"miscolor_delete":     "DeleteValid",
	"miscolor_balLeft":    "DeleteValid DeleteDelete",
	"miscolor_balRight":   "DeleteValid DeleteDelete",
	"miscolor_join_1":     "DeleteValid",
	"miscolor_join_2":     "DeleteValid DeleteDelete",
	"no_balance_insert_1": "InsertValid DeleteInsert InsertDelete",
	"no_balance_insert_2": "InsertValid DeleteInsert InsertDelete",
	"swap_cd":             allMapProperties,
	"swap_bc":             allMapProperties,
}

var trees = []workload{
	newWorkload("BST", slices.Concat(mapProperties[*bst](), unionProperties()), treeTasks),
	newWorkload("RBT", mapProperties[*rbt](), treeTasks, redBlackTasks),
}
