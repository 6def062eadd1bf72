package realbugs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/RoaringBitmap/roaring"
	"github.com/armon/go-radix"
	"github.com/emirpasic/gods/lists/doublylinkedlist"
	iradix "github.com/hashicorp/go-immutable-radix"
	"pgregory.net/rapid"

	"github.com/compono-go/compono/compose"
)

// An op is one step on a container. Each kind reads the arguments that it needs.
type op[Args any] struct {
	Kind string
	Args Args
}

func ops[Args any](kinds []string) *compose.Gen[[]op[Args]] {
	return compose.Of[[]op[Args]](compose.At[op[Args]]("Kind", compose.OneOf(kinds...)))
}

// theirOps makes a list of operations with rapid's T.Repeat, which is its best way.
func theirOps[Args any](kinds []string, args *rapid.Generator[Args]) *rapid.Generator[[]op[Args]] {
	return rapid.Custom(func(t *rapid.T) (list []op[Args]) {
		actions := map[string]func(*rapid.T){}
		for _, kind := range kinds {
			actions[kind] = func(t *rapid.T) { list = append(list, op[Args]{kind, args.Draw(t, "args")}) }
		}
		t.Repeat(actions)
		return list
	})
}

type search struct {
	Keys []string
	From string
}

// seeksLowerBound compares an iterator with a sorted slice.
func seeksLowerBound(s search) error {
	tree := iradix.New()
	var got, want []string
	for _, key := range s.Keys {
		tree, _, _ = tree.Insert([]byte(key), nil)
		if key >= s.From {
			want = append(want, key)
		}
	}
	it := tree.Root().Iterator()
	it.SeekLowerBound([]byte(s.From))
	for key, _, ok := it.Next(); ok; key, _, ok = it.Next() {
		got = append(got, string(key))
	}
	if slices.Sort(want); !slices.Equal(got, slices.Compact(want)) {
		return fmt.Errorf("%q from %q gives %q", s.Keys, s.From, got)
	}
	return nil
}

var bitmapKinds = []string{"Add", "Remove", "AddRange", "RemoveRange", "Flip", "RunOptimize", "Or", "And", "Xor", "AndNot", "Swap"}

// A span has a 16-bit length, so that no step fills gigabytes.
type span struct {
	Start uint32
	Count uint16
}

// bitmapSurvivesSerializing works on two bitmaps, and then reads each one back.
func bitmapSurvivesSerializing(list []op[span]) error {
	a, b := roaring.New(), roaring.New()
	for _, o := range list {
		from := uint64(o.Args.Start)
		to := min(from+uint64(o.Args.Count), 1<<32)
		switch o.Kind {
		case "Add":
			a.Add(o.Args.Start)
		case "Remove":
			a.Remove(o.Args.Start)
		case "AddRange":
			a.AddRange(from, to)
		case "RemoveRange":
			a.RemoveRange(from, to)
		case "Flip":
			a.Flip(from, to)
		case "RunOptimize":
			a.RunOptimize()
		case "Or":
			a.Or(b)
		case "And":
			a.And(b)
		case "Xor":
			a.Xor(b)
		case "AndNot":
			a.AndNot(b)
		case "Swap":
			a, b = b, a
		}
	}
	for _, bitmap := range []*roaring.Bitmap{a, b} {
		data, err := bitmap.ToBytes()
		if err != nil {
			return err
		}
		read := roaring.New()
		if err := read.UnmarshalBinary(data); err != nil {
			return err
		}
		if read.GetCardinality() != bitmap.GetCardinality() || !read.Equals(bitmap) {
			return fmt.Errorf("%d members are read back as %d others", bitmap.GetCardinality(), read.GetCardinality())
		}
	}
	return nil
}

var radixKinds = []string{"Insert", "Delete", "DeletePrefix", "Get", "Minimum", "Maximum"}

func radixAgreesWithMap(list []op[string]) error {
	tree, model := radix.New(), map[string]bool{}
	for i, o := range list {
		key, agrees := o.Args, true
		switch o.Kind {
		case "Insert":
			tree.Insert(key, nil)
			model[key] = true
		case "Delete":
			tree.Delete(key)
			delete(model, key)
		case "DeletePrefix":
			tree.DeletePrefix(key)
			maps.DeleteFunc(model, func(k string, _ bool) bool { return strings.HasPrefix(k, key) })
		case "Get":
			_, ok := tree.Get(key)
			agrees = ok == model[key]
		case "Minimum":
			got, _, ok := tree.Minimum()
			agrees = ok == (len(model) > 0) && (!ok || got == slices.Min(slices.Collect(maps.Keys(model))))
		case "Maximum":
			got, _, ok := tree.Maximum()
			agrees = ok == (len(model) > 0) && (!ok || got == slices.Max(slices.Collect(maps.Keys(model))))
		}
		if !agrees || tree.Len() != len(model) {
			return fmt.Errorf("step %d, %s, disagrees with a map", i+1, o.Kind)
		}
	}
	return nil
}

// Set is left out, since this version of it prints a line for each element that it passes.
var listKinds = []string{"Append", "Prepend", "Insert", "Remove", "Clear"}

// A cell's Index is taken modulo the list's length. The methods that add are
// variadic, and get Value and then More.
type cell struct {
	Index uint
	Value int
	More  []int
}

func listAgreesWithSlice(steps []op[cell]) error {
	list, model := doublylinkedlist.New(), []any{}
	for i, o := range steps {
		at, all := int(o.Args.Index%uint(max(len(model), 1))), []any{o.Args.Value}
		for _, more := range o.Args.More {
			all = append(all, more)
		}
		switch {
		case o.Kind == "Append":
			list.Append(all...)
			model = append(model, all...)
		case o.Kind == "Prepend":
			list.Prepend(all...)
			model = slices.Insert(model, 0, all...)
		case o.Kind == "Insert":
			list.Insert(at, all...)
			model = slices.Insert(model, at, all...)
		case o.Kind == "Remove" && len(model) > 0:
			list.Remove(at)
			model = slices.Delete(model, at, at+1)
		case o.Kind == "Clear":
			list.Clear()
			model = nil
		}
		if got := list.Values(); !slices.Equal(got, model) {
			return fmt.Errorf("step %d, %s, gives %v, want %v", i+1, o.Kind, got, model)
		}
	}
	return nil
}
