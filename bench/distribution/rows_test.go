package distribution

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/compono-go/compono/compose"
)

// goals are the rows that the distribution was designed for.
func goals() []row {
	stackOps := compose.Of[[]stackOp](compose.Implement[stackOp](push{}, pop{}, empty{}, peek{}))
	return []row{
		newRow("`[]Op` of Push, Pop, Clear and Peek: over 8 deep", func(ops []stackOp) bool { return depth(ops) > 8 }, stackOps, theirStackOps),
		newRow("the same: over 16 deep", func(ops []stackOp) bool { return depth(ops) > 16 }, stackOps, theirStackOps),
		made("a linked list: over 16 nodes", func(l *link) bool { return l.length() > 16 }),
		newRow("`Range(0, 49)`: 37", func(n int) bool { return n == 37 }, compose.Range(0, 49), rapid.IntRange(0, 49)),
		made("`string`: a letter, then a combining mark", hasAccent),
		made("`[]int`: five or more, all one value that is not 0", func(list []int) bool {
			return len(list) >= 5 && list[0] != 0 && slices.Min(list) == slices.Max(list)
		}),
	}
}

// others show what the remaining mechanisms are for.
func others() []row {
	kinds := []string{"push", "pop", "clear", "peek"}
	named := compose.Func(func(s *compose.Source) (ops []stackOp) {
		for step := range s.Repeat("op", 0, 50) {
			ops = append(ops, stackOpNamed(compose.OneOf(kinds...).Draw(step, "kind")))
		}
		return ops
	})
	numbered := compose.Map(compose.Of[[]numberedOp](compose.At[numberedOp]("Kind", compose.Range(0, 3))), func(list []numberedOp) (ops []stackOp) {
		for _, op := range list {
			ops = append(ops, stackOpNamed(kinds[op.Kind]))
		}
		return ops
	})
	stackOps := compose.Of[[]stackOp](compose.Implement[stackOp](push{}, pop{}, empty{}, peek{}))
	return []row{
		newRow("`Repeat(\"op\", 0, 50)` of those: over 16 deep", func(ops []stackOp) bool { return depth(ops) > 16 }, named, theirStackOps),
		newRow("`[]Op` with a numbered kind: over 16 deep", func(ops []stackOp) bool { return depth(ops) > 16 }, numbered, theirStackOps),
		newRow("`[]Op`: over 16 deep, then popped until empty", drains, stackOps, theirStackOps),
		newRow("`[]Op`: Push and then Pop, 12 times with no Clear", churns, stackOps, theirStackOps),
		newRow("`[]Op`: Pop, Peek, Clear, Pop and Peek in a row", func(ops []stackOp) bool {
			want := []stackOp{pop{}, peek{}, empty{}, pop{}, peek{}}
			for i := range len(ops) - len(want) + 1 {
				if slices.Equal(ops[i:i+len(want)], want) {
					return true
				}
			}
			return false
		}, stackOps, theirStackOps),
		newRow("a binary tree: over 100 nodes", func(t *tree) bool { return t.size() > 100 }, compose.Of[*tree](), theirTrees(32)),
		newRow("a binary tree: over 16 levels", func(t *tree) bool { return t.height() > 16 }, compose.Of[*tree](), theirTrees(32)),
		made("`[]int`: over 32 elements", func(list []int) bool { return len(list) > 32 }),
		made("`[]int`, `*int`: both nil", func(v struct {
			List []int
			P    *int
		}) bool {
			return v.List == nil && v.P == nil
		}),
		newRow("`SliceOf(g, 0, 1000)`: full", func(list []bool) bool { return len(list) == 1000 },
			compose.SliceOf(compose.Of[bool](), 0, 1000), rapid.SliceOfN(rapid.Bool(), 0, 1000)),
		made("two `int64`: equal, and over 1,000", func(p [2]int64) bool { return p[0] == p[1] && p[0] > 1000 }),
		made("two `int64`: one apart, and over 1,000", func(p [2]int64) bool { return p[0] > 1000 && (p[0]-1 == p[1] || p[0] == p[1]-1) }),
		made("four `uint32`: distinct, over 2^20, and within 2^16", func(p [4]uint32) bool {
			slices.Sort(p[:])
			return p[0] > 1<<20 && p[3]-p[0] < 1<<16 && len(slices.Compact(p[:])) == 4
		}),
		made("two `int64`: the least, and -1", func(p [2]int64) bool { return p[0] == math.MinInt64 && p[1] == -1 }),
		made("`int64`: 2^31 or 2^32, or beside one", func(n int64) bool { return n >= 1<<31-1 && n <= 1<<31+1 || n >= 1<<32-1 && n <= 1<<32+1 }),
		made("`int64`: whole billions", func(n int64) bool { return n != 0 && n%1e9 == 0 }),
		made("two `int`: different, from 2 to 5", func(p [2]int) bool { return p[0] >= 2 && p[0] <= 5 && p[1] >= 2 && p[1] <= 5 && p[0] != p[1] }),
		made("two `int`: different, from -10 to -2", func(p [2]int) bool { return min(p[0], p[1]) >= -10 && max(p[0], p[1]) <= -2 && p[0] != p[1] }),
		made("two `int`: from 100 to 9,999, and over 2 apart", func(p [2]int) bool {
			slices.Sort(p[:])
			return p[0] >= 100 && p[1] <= 9999 && p[1]-p[0] > 2
		}),
		made("`int64`: from 2·10^12 to 10^14, and far from a round number", func(n int64) bool { return n > 2e12 && n < 1e14 && n%1024 > 1 && n%1024 < 1023 }),
		made("four `uint64`: far from each other and from the limits", func(p [4]uint64) bool {
			slices.Sort(p[:])
			return p[0] > 1<<56 && p[3] < math.MaxUint64-1<<56 && min(p[1]-p[0], p[2]-p[1], p[3]-p[2]) > 1<<32
		}),
		newRow("`Range(0, 9999)`: from 6,500 to 6,599", func(n int) bool { return n/100 == 65 }, compose.Range(0, 9999), rapid.IntRange(0, 9999)),
		made("`float64`: NaN", math.IsNaN),
		made("`float64`: the largest, of either sign", func(f float64) bool { return math.Abs(f) == math.MaxFloat64 }),
		made("`float64`: a whole number from 2 to 10", func(f float64) bool { return f >= 2 && f <= 10 && f == math.Trunc(f) }),
		made("`float64`: a price that ends in 5 cents", func(f float64) bool {
			return f > 1 && f < 1e4 && math.Round(f*100)/100 == f && int(math.Round(f*100))%10 == 5
		}),
		made("`float64`: 2^53, of either sign", func(f float64) bool { return math.Abs(f) == 1<<53 }),
		made("`float64`: from 0.6 to 0.7", func(f float64) bool { return f > 0.6 && f < 0.7 }),
		made("`float64`: from 10^10 to 10^15", func(f float64) bool { return f > 1e10 && f < 1e15 }),
		made("`float64`: from 10^40 to 10^300", func(f float64) bool { return f > 1e40 && f < 1e300 }),
		made("two `string`: equal, of 3 bytes or more", func(p [2]string) bool { return p[0] == p[1] && len(p[0]) >= 3 }),
		made("two `string`: one of 3 bytes or more starts the other", func(p [2]string) bool {
			slices.Sort(p[:])
			return len(p[0]) >= 3 && p[0] != p[1] && strings.HasPrefix(p[1], p[0])
		}),
		made("`string`: 8 or more digits, and nothing else", func(s string) bool { return len(s) >= 8 && strings.Trim(s, "0123456789") == "" }),
		made("`string`: lower case changes its length", func(s string) bool { return len(strings.ToLower(s)) != len(s) }),
		made("`string`: holds `..` and `/`", func(s string) bool { return strings.Contains(s, "..") && strings.Contains(s, "/") }),
		made("`string`: `null`, `true` or `false`", func(s string) bool { return s == "null" || s == "true" || s == "false" }),
		made("`string`: holds an Arabic character", func(s string) bool {
			return strings.ContainsFunc(s, func(r rune) bool { return unicode.Is(unicode.Arabic, r) })
		}),
		made("`string`: holds a space, a digit, and a letter past ASCII", func(s string) bool {
			return strings.Contains(s, " ") && strings.ContainsAny(s, "0123456789") && strings.ContainsFunc(s, func(r rune) bool { return r > 127 && unicode.IsLetter(r) })
		}),
		made("`string`: from 17 to 32 bytes of ASCII", func(s string) bool { return len(s) > 16 && len(s) <= 32 && utf8.RuneCountInString(s) == len(s) }),
		made("`[]byte`: 6 or more ASCII letters", func(b []byte) bool { return len(b) >= 6 && len(bytes.TrimFunc(b, isASCIILetter)) == 0 }),
		made("`[16]byte`: all 0xff", func(b [16]byte) bool { return bytes.Count(b[:], []byte{0xff}) == 16 }),
		made("`[]byte`: holds 0xca", func(b []byte) bool { return bytes.IndexByte(b, 0xca) >= 0 }),
		made("`string`: over 64 bytes", func(s string) bool { return len(s) > 64 }),
		made("`[]byte`: starts with two zeros, and is not UTF-8", func(b []byte) bool { return strings.HasPrefix(string(b), "\x00\x00") && !utf8.Valid(b) }),
	}
}

type (
	stackOp interface{ apply(depth int) int }
	push    struct{ Value int }
	pop     struct{}
	empty   struct{}
	peek    struct{}

	numberedOp struct{ Kind, Value int }
)

func (push) apply(depth int) int { return depth + 1 }
func (pop) apply(depth int) int  { return max(depth-1, 0) }
func (empty) apply(int) int      { return 0 }
func (peek) apply(depth int) int { return depth }

func stackOpNamed(kind string) stackOp {
	return map[string]stackOp{"push": push{}, "pop": pop{}, "clear": empty{}, "peek": peek{}}[kind]
}

var theirStackOps = rapid.Custom(func(t *rapid.T) (ops []stackOp) {
	t.Repeat(map[string]func(*rapid.T){
		"push":  func(t *rapid.T) { ops = append(ops, push{rapid.Int().Draw(t, "value")}) },
		"pop":   func(*rapid.T) { ops = append(ops, pop{}) },
		"clear": func(*rapid.T) { ops = append(ops, empty{}) },
		"peek":  func(*rapid.T) { ops = append(ops, peek{}) },
	})
	return ops
})

// depth returns how deep the stack gets.
func depth(ops []stackOp) (deepest int) {
	now := 0
	for _, op := range ops {
		now = op.apply(now)
		deepest = max(deepest, now)
	}
	return deepest
}

// drains reports whether the stack gets over 16 deep, and then empty with no Clear.
func drains(ops []stackOp) bool {
	now, wasDeep := 0, false
	for _, op := range ops {
		now = op.apply(now)
		if wasDeep = now > 16 || wasDeep && op != (empty{}); wasDeep && now == 0 {
			return true
		}
	}
	return false
}

// churns reports whether a Pop follows a Push 12 times between two Clears, as it takes
// to wrap around a ring.
func churns(ops []stackOp) bool {
	turns := 0
	for i := 1; i < len(ops) && turns < 12; i++ {
		if _, pushed := ops[i-1].(push); pushed && ops[i] == (pop{}) {
			turns++
		} else if ops[i] == (empty{}) {
			turns = 0
		}
	}
	return turns == 12
}

type link struct {
	Value int
	Next  *link
}

func (l *link) length() (n int) {
	for ; l != nil; l = l.Next {
		n++
	}
	return n
}

type tree struct{ Left, Right *tree }

// theirTrees is rapid.Make with a limit on the height, without which some runs take minutes.
func theirTrees(height int) *rapid.Generator[*tree] {
	if height == 0 {
		return rapid.Just[*tree](nil)
	}
	below := theirTrees(height - 1)
	return rapid.Ptr(rapid.Custom(func(t *rapid.T) tree { return tree{below.Draw(t, "left"), below.Draw(t, "right")} }), true)
}

func (t *tree) size() int {
	if t == nil {
		return 0
	}
	return 1 + t.Left.size() + t.Right.size()
}

func (t *tree) height() int {
	if t == nil {
		return 0
	}
	return 1 + max(t.Left.height(), t.Right.height())
}

func isASCIILetter(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }

func hasAccent(s string) bool {
	var previous rune
	for _, r := range s {
		if unicode.IsLetter(previous) && unicode.Is(unicode.Mn, r) {
			return true
		}
		previous = r
	}
	return false
}
