package shrink_test

import (
	"slices"
	"testing"

	"github.com/compono-go/compono/compose"
)

type binary struct {
	Key         int
	Left, Right *binary
}

func (b *binary) keys() []int {
	if b == nil {
		return nil
	}
	return slices.Concat(b.Left.keys(), []int{b.Key}, b.Right.keys())
}

func (b *binary) height() int {
	if b == nil {
		return 0
	}
	return 1 + max(b.Left.height(), b.Right.height())
}

type rose struct {
	Label int
	Kids  []rose
}

func (r rose) labels() []int {
	all := []int{r.Label}
	for _, kid := range r.Kids {
		all = append(all, kid.labels()...)
	}
	return all
}

type (
	term interface{ value() int }
	num  struct{ N int }
	neg  struct{ X term }
	plus struct{ L, R term }
)

func (n num) value() int  { return n.N }
func (n neg) value() int  { return -valueOrZero(n.X) }
func (p plus) value() int { return valueOrZero(p.L) + valueOrZero(p.R) }

func valueOrZero(t term) int {
	if t == nil {
		return 0
	}
	return t.value()
}

func TestTrees(t *testing.T) {
	trees := compose.Of[*binary]()
	reaches(t, "one key", trees, &binary{Key: 42}, func(b *binary) bool { return atLeast(42)(b.keys()) })
	reaches(t, "height", trees, &binary{Right: &binary{Right: &binary{}}}, func(b *binary) bool { return b.height() >= 3 })
	reaches(t, "size", trees, &binary{Right: &binary{Right: &binary{Right: &binary{}}}}, func(b *binary) bool { return len(b.keys()) >= 4 })
	reaches(t, "not a search tree", trees, &binary{Right: &binary{Key: -1}}, func(b *binary) bool { return !slices.IsSorted(b.keys()) })
	reaches(t, "struct at the root", compose.Of[binary](), binary{Key: 42}, func(b binary) bool { return atLeast(42)(b.keys()) })
	reaches(t, "rose", compose.Of[rose](), rose{Label: 42}, func(r rose) bool { return atLeast(42)(r.labels()) })

	digits := compose.Range(0, 9)
	terms := compose.Recursive(func(self *compose.Gen[term]) *compose.Gen[term] {
		return compose.Either(
			compose.Map(digits, func(n int) term { return num{n} }),
			compose.Map(self, func(x term) term { return neg{x} }),
			compose.Func(func(s *compose.Source) term { return plus{self.Draw(s, "l"), self.Draw(s, "r")} }))
	})
	implemented := compose.Of[term](compose.Implement[term](num{}, neg{}, plus{}), compose.Type(digits))
	for name, g := range map[string]*compose.Gen[term]{"Recursive": terms, "Implement": implemented} {
		reaches(t, name+" negative", g, term(neg{num{3}}), func(x term) bool { return valueOrZero(x) <= -3 })
		reaches(t, name+" sum", g, term(plus{num{3}, num{9}}), func(x term) bool { return valueOrZero(x) >= 12 })
		reaches(t, name+" folds", g, term(num{7}), func(x term) bool { return valueOrZero(x) == 7 })
	}
}

type (
	op     any
	insert struct{ Key, Value int }
	lookup struct{ Key int }
	remove struct{ Key int }
)

// readsRemoved reports whether a key is looked up after it was inserted, then
// another was, and then the first was removed.
func readsRemoved(ops []op) bool {
	stage := map[int]int{}
	for _, o := range ops {
		switch o := o.(type) {
		case insert:
			for key := range stage {
				if key != o.Key && stage[key] == 1 {
					stage[key] = 2
				}
			}
			stage[o.Key] = 1
		case remove:
			if stage[o.Key] == 2 {
				stage[o.Key] = 3
			}
		case lookup:
			if stage[o.Key] == 3 {
				return true
			}
		}
	}
	return false
}

func TestOperations(t *testing.T) {
	want := []op{insert{0, 0}, insert{1, 0}, remove{0}, lookup{0}}
	reaches(t, "variants", compose.Of[[]op](compose.Implement[op](insert{}, lookup{}, remove{}), within(0, 4)), want, readsRemoved)
	key := compose.Range(0, 4)
	reaches(t, "Repeat", compose.Func(func(s *compose.Source) (ops []op) {
		for step := range s.Repeat("op", 0, 40) {
			switch compose.OneOf("insert", "lookup", "remove").Draw(step, "kind") {
			case "insert":
				ops = append(ops, insert{key.Draw(step, "key"), key.Draw(step, "value")})
			case "lookup":
				ops = append(ops, lookup{key.Draw(step, "key")})
			default:
				ops = append(ops, remove{key.Draw(step, "key")})
			}
		}
		return ops
	}), want, readsRemoved)

	// Each step opens a handle, or closes one by its number.
	const open = -1
	reaches(t, "handles", compose.Func(func(s *compose.Source) (steps []int) {
		opened := 0
		for step := range s.Repeat("step", 0, 40) {
			if opened > 0 && compose.Of[bool]().Draw(step, "close") {
				steps = append(steps, compose.Range(0, opened-1).Draw(step, "handle"))
			} else {
				steps, opened = append(steps, open), opened+1
			}
		}
		return steps
	}), []int{open, 0, 0}, func(steps []int) bool {
		closed := slices.DeleteFunc(slices.Clone(steps), func(h int) bool { return h == open })
		return distinct(closed) < len(closed)
	})
}
