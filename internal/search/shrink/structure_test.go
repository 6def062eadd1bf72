package shrink_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/compono-go/compono/compose"
)

func sum[T int | float64](xs []T) (total T) {
	for _, x := range xs {
		total += x
	}
	return total
}

func distinct(xs []int) int { return len(slices.Compact(slices.Sorted(slices.Values(xs)))) }

func atLeast(n int) func([]int) bool {
	return func(xs []int) bool { return slices.ContainsFunc(xs, func(x int) bool { return x >= n }) }
}

type item struct {
	Name       string
	Qty, Price int
}

func TestLists(t *testing.T) {
	ints, small := compose.Of[[]int](), compose.SliceOf(compose.Range(1, 100), 0, 30)
	reaches(t, "unsorted", ints, []int{0, -1}, func(xs []int) bool { return !slices.IsSorted(xs) })
	reaches(t, "long", ints, make([]int, 20), func(xs []int) bool { return len(xs) >= 20 })
	reaches(t, "long with one", ints, append(make([]int, 9), 50), func(xs []int) bool { return len(xs) >= 10 && atLeast(50)(xs) })
	reaches(t, "duplicate", ints, []int{0, 0}, func(xs []int) bool { return distinct(xs) < len(xs) })
	reaches(t, "many distinct", ints, []int{0, 1, -1, 2, -2, 3, -3, 4, -4, 5}, func(xs []int) bool { return distinct(xs) >= 10 })
	reaches(t, "sum", small, []int{50, 100, 100}, func(xs []int) bool { return sum(xs) >= 250 })
	reaches(t, "exact sum", small, []int{23, 100}, func(xs []int) bool { return sum(xs) == 123 })
	reaches(t, "even length", ints, []int{0, 9}, func(xs []int) bool { return len(xs)%2 == 0 && atLeast(9)(xs) })
	reaches(t, "least length", compose.SliceOf(compose.Of[int](), 3, 9), []int{0, 0, 9}, atLeast(9))
	reaches(t, "rising run", small, []int{1, 2, 3, 4}, func(xs []int) bool {
		run := 1
		for i := 1; i < len(xs) && run < 4; i++ {
			if run++; xs[i] <= xs[i-1] {
				run = 1
			}
		}
		return run == 4
	})
	reaches(t, "kept sorted", ints.Filter(slices.IsSorted), []int{0, 0, 7}, func(xs []int) bool { return len(xs) >= 3 && atLeast(7)(xs) })
	reaches(t, "bounded inner lists", compose.SliceOf(compose.SliceOf(compose.Of[int](), 0, 4), 0, 9), [][]int{{0}, {0, 0, 0, 0}, {0, 0, 0, 0}},
		func(lists [][]int) bool { return len(slices.Concat(lists...)) >= 9 })
	reaches(t, "equal lists", compose.Of[two[[]int]](within(0, 3)), two[[]int]{[]int{0, 0}, []int{0, 0}},
		func(p two[[]int]) bool { return len(p.A) >= 2 && slices.Equal(p.A, p.B) })
	reaches(t, "order total", compose.Of[[]item](within(1, 1000)), []item{{"", 100, 1000}}, func(items []item) bool {
		total := 0
		for _, it := range items {
			total += it.Qty * it.Price
		}
		return total >= 100_000
	})
	reaches(t, "same name", compose.Of[[]item](), []item{{"a", 0, 0}, {"a", 1, 0}}, func(items []item) bool {
		for i, a := range items {
			if a.Name != "" && slices.ContainsFunc(items[:i], func(b item) bool { return a.Name == b.Name && a.Qty != b.Qty }) {
				return true
			}
		}
		return false
	})
}

func TestMapsAndPointers(t *testing.T) {
	ints := compose.Of[map[int]int]()
	reaches(t, "size", ints, map[int]int{0: 0, 1: 0, -1: 0, 2: 0}, func(m map[int]int) bool { return len(m) >= 4 })
	reaches(t, "string keys", compose.Of[map[string]int](), map[string]int{"": 0, "a": 0, "b": 0}, func(m map[string]int) bool { return len(m) >= 3 })
	reaches(t, "one value", compose.Of[map[string]int](), map[string]int{"": 100}, func(m map[string]int) bool { return atLeast(100)(slices.Collect(maps.Values(m))) })
	reaches(t, "sum", compose.Of[map[string]uint8](), map[string]uint8{"": 45, "a": 255}, func(m map[string]uint8) bool {
		total := 0
		for _, v := range m {
			total += int(v)
		}
		return total >= 300
	})
	reaches(t, "cycle", compose.Of[map[int]int](within(0, 9)), map[int]int{0: 1, 1: 0}, func(m map[int]int) bool {
		for k, v := range m {
			if back, ok := m[v]; ok && back == k && k != v {
				return true
			}
		}
		return false
	})
	type holder struct{ M map[int]int }
	reaches(t, "least size", compose.Of[holder](compose.Len[holder]("M", 3, 6)), holder{map[int]int{0: 0, 1: 0, -1: 5}},
		func(h holder) bool { return atLeast(5)(slices.Collect(maps.Values(h.M))) })
	five := 5
	reaches(t, "pointee", compose.Of[two[*int]](), two[*int]{nil, &five}, func(p two[*int]) bool { return p.A != nil && *p.A >= 5 || p.B != nil && *p.B >= 5 })
}

func TestDependentDraws(t *testing.T) {
	count, value := compose.Range(1, 30), compose.Range(0, 1000)
	loop := func(name func(int) string) *compose.Gen[[]int] {
		return compose.Func(func(s *compose.Source) (xs []int) {
			for i := range count.Draw(s, "n") {
				xs = append(xs, value.Draw(s, name(i)))
			}
			return xs
		})
	}
	reaches(t, "one name", loop(func(int) string { return "x" }), []int{900}, atLeast(900))
	reaches(t, "numbered names", loop(func(i int) string { return fmt.Sprint("x", i) }), []int{900}, atLeast(900))
	reaches(t, "until a coin says stop", compose.Func(func(s *compose.Source) (xs []int) {
		for compose.Range(0, 5).Draw(s, "more") > 0 {
			xs = append(xs, value.Draw(s, "x"))
		}
		return xs
	}), []int{900}, atLeast(900))
	reaches(t, "matrix", compose.Func(func(s *compose.Source) [][]int {
		rows, columns := compose.Range(1, 6).Draw(s, "rows"), compose.Range(1, 6).Draw(s, "columns")
		return compose.SliceOf(compose.SliceOf(value, columns, columns), rows, rows).Draw(s, "cells")
	}), [][]int{{900}}, func(m [][]int) bool { return atLeast(900)(slices.Concat(m...)) })
	reaches(t, "parallel lists", compose.Func(func(s *compose.Source) two[[]int] {
		n := count.Draw(s, "n")
		return two[[]int]{compose.SliceOf(value, n, n).Draw(s, "a"), compose.SliceOf(value, n, n).Draw(s, "b")}
	}), two[[]int]{[]int{500}, []int{500}}, func(p two[[]int]) bool {
		for i := range p.A {
			if min(p.A[i], p.B[i]) >= 500 {
				return true
			}
		}
		return false
	})
	type indexed struct {
		List  []int
		Index int
	}
	reaches(t, "index", compose.Func(func(s *compose.Source) indexed {
		list := compose.SliceOf(value, 1, 30).Draw(s, "list")
		return indexed{list, compose.Range(0, len(list)-1).Draw(s, "index")}
	}), indexed{[]int{900}, 0}, func(v indexed) bool { return v.List[v.Index] >= 900 })
	reaches(t, "links", compose.Func(func(s *compose.Source) []int {
		n := count.Draw(s, "n")
		return compose.SliceOf(compose.Range(0, n-1), n, n).Draw(s, "next")
	}), []int{1, 2, 0}, func(next []int) bool {
		for i, j := range next {
			if i != j && next[next[j]] == i {
				return true
			}
		}
		return false
	})
	reaches(t, "shared", compose.Of[two[int]](compose.Type(value.Shared("n"))), two[int]{70, 70}, func(p two[int]) bool { return p.A+p.B >= 140 })
	reaches(t, "constructor", compose.Of[[]item](compose.Constructor(func(qty int) (item, error) {
		if qty%2 == 0 {
			return item{}, fmt.Errorf("%d is even", qty)
		}
		return item{Qty: qty}, nil
	}, "qty")), []item{{Qty: 101}}, func(items []item) bool {
		return slices.ContainsFunc(items, func(it item) bool { return it.Qty >= 100 })
	})
}
