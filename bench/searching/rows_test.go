package searching

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
)

func rows() []row {
	hinted := append(climbs(), labelled()...)
	for i := range hinted {
		hinted[i].hinted = true
	}
	return slices.Concat(hinted, sparse(), unaided())
}

func climbs() []row {
	type point struct{ X, Y int32 }
	type edge struct{ From, To int }
	type reading struct {
		Unit  string
		Value float64
	}
	return []row{
		newRow("climb: two `int32` within 3 of a point", 1000, compose.Of[point](), func(t probe, p point) bool {
			distance := math.Hypot(float64(p.X)-81_726_354, float64(p.Y)+1_209_348_756)
			t.target(-distance)
			return distance <= 3
		}),
		newRow("climb: a float within 0.000001 of a root", 1000, compose.Of[reading](), func(t probe, r reading) bool {
			miss := math.Abs(r.Value - math.Cbrt(123_456_789))
			t.assume(!math.IsNaN(miss))
			t.target(-miss)
			return miss < 1e-6
		}),
		newRow("climb: a walk of 60 moves through a winding corridor", 3000, compose.SliceOf(compose.OneOf("N", "E", "S", "W"), 0, 500),
			func(t probe, moves []string) bool {
				progress := 0
				for _, move := range moves {
					if progress < 60 && move == string("NESW"[progress*progress/3%4]) {
						progress++
					}
				}
				t.target(float64(progress) - float64(len(moves))/8)
				return progress >= 60 && len(moves) <= 80
			}),
		newRow("climb: a `Machine` of push, pop and clear gets 400 deep", 400, compose.Const(0), func(t probe, _ int) bool {
			depth := 0
			fuzz.Machine{Actions: map[string]func(testing.TB){
				"push":  func(testing.TB) { depth++ },
				"pop":   func(testing.TB) { depth = max(depth-1, 0) },
				"clear": func(testing.TB) { depth = 0 },
			}}.Run(t.TB)
			t.target(float64(depth))
			return depth >= 400
		}),
		newRow("climb: a string that starts with 8 given letters", 10_000, compose.Of[string](), func(t probe, s string) bool {
			const word = "Kx7-mQ2z"
			right := 0
			for i := range min(len(s), len(word)) {
				if s[i] == word[i] {
					right++
				}
			}
			t.target(float64(right))
			return right == len(word)
		}),
		newRow("climb: 24 keys in one bucket of 64", 2500, compose.Of[map[uint32]bool](), func(t probe, set map[uint32]bool) bool {
			var buckets [64]int
			for key := range set {
				buckets[key*2654435761>>26]++
			}
			t.target(float64(slices.Max(buckets[:])))
			return slices.Max(buckets[:]) >= 24
		}),
		newRow("climb: 3 of 6 groups of 4 digits, scored only by whole groups", 3000, compose.SliceOf(compose.Range(0, 3), 24, 24),
			func(t probe, digits []int) bool {
				groups := 0
				for i := range 6 {
					if slices.Equal(digits[4*i:4*i+4], []int{i % 4, i / 2, 3 - i/3, i * i % 3}) {
						groups++
					}
				}
				t.target(float64(groups))
				return groups >= 3
			}),
		newRow("climb: 32 flags, each set a given way", 500, compose.Of[[32]bool](), func(t probe, flags [32]bool) bool {
			right := 0
			for i, set := range flags {
				if set == (i*i%7 < 2) {
					right++
				}
			}
			t.target(float64(right))
			return right == len(flags)
		}),
		newRow("climb: a graph of 40 nodes with a shortest path of 20 edges", 10_000,
			compose.Of[[]edge](compose.Type(compose.Range(0, 39))), func(t probe, edges []edge) bool {
				distances, farthest := map[int]int{0: 0}, 0
				for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
					for _, e := range edges {
						if _, seen := distances[e.To]; e.From == queue[0] && !seen {
							farthest = distances[e.From] + 1
							distances[e.To], queue = farthest, append(queue, e.To)
						}
					}
				}
				t.target(float64(farthest))
				return farthest >= 20
			}),
	}
}

func labelled() []row {
	type request struct {
		Method, Role, Version, Format, Region int
		Body                                  []string
	}
	return []row{
		newRow("labels: a request that passes five checks of 1 in 16", 3000, compose.Of[request](compose.Type(compose.Range(0, 15))),
			func(t probe, r request) bool {
				for i, passes := range []bool{r.Method == 11, r.Role == 3, r.Version == 7, r.Format == 13, r.Region == 6} {
					if !passes {
						t.label(fmt.Sprint("refused by check ", i))
						return false
					}
				}
				return true
			}),
	}
}

type booking struct{ Start, End int64 }

func disjoint(list []booking) bool {
	for i, b := range list {
		if b.Start >= b.End || i > 0 && list[i-1].End > b.Start {
			return false
		}
	}
	return true
}

// An expr is an integer, a condition, or ill typed.
type (
	expr interface {
		typed() (kind string, size int)
	}
	number  struct{ N int }
	truth   struct{ B bool }
	sum     struct{ A, B expr }
	less    struct{ A, B expr }
	ternary struct{ If, Then, Else expr }
)

// apply returns the type of an operation that takes operands of the given types.
func apply(result, wanted string, operands ...expr) (kind string, size int) {
	for _, operand := range operands {
		if operand == nil {
			return "", 0
		}
		k, n := operand.typed()
		kind, size = kind+k, size+n
	}
	if kind != wanted {
		return "", 0
	}
	return result, size + 1
}

func (number) typed() (string, int)    { return "i", 1 }
func (truth) typed() (string, int)     { return "b", 1 }
func (e sum) typed() (string, int)     { return apply("i", "ii", e.A, e.B) }
func (e less) typed() (string, int)    { return apply("b", "ii", e.A, e.B) }
func (e ternary) typed() (string, int) { return apply("i", "bii", e.If, e.Then, e.Else) }

func sparse() []row {
	exprs := compose.Of[expr](compose.Implement[expr](number{}, truth{}, sum{}, less{}, ternary{}))
	return []row{
		newRow("skips: 10 sorted, disjoint intervals, two of which touch", 1000, compose.Of[[]booking](), func(t probe, list []booking) bool {
			t.assume(disjoint(list))
			return len(list) >= 10 && touch(list)
		}),
		newRow("`Filter`: the same", 1000, compose.Of[[]booking]().Filter(disjoint), func(_ probe, list []booking) bool {
			return len(list) >= 10 && touch(list)
		}),
		newRow("skips: a well-typed expression with 3 conditionals and 3 sums", 1000, exprs, func(t probe, e expr) bool {
			kind, _ := apply("i", "i", e)
			t.assume(kind != "")
			text := fmt.Sprintf("%#v", e)
			return strings.Count(text, "ternary") >= 3 && strings.Count(text, "sum") >= 3
		}),
		newRow("skips: a string of balanced brackets, 5 deep", 3000, compose.Matching(`[()\[\]]*`), func(t probe, s string) bool {
			var open []rune
			deepest := 0
			for _, r := range s {
				if closer := map[rune]rune{'(': ')', '[': ']'}[r]; closer != 0 {
					open = append(open, closer)
				} else {
					t.assume(len(open) > 0 && open[len(open)-1] == r)
					open = open[:len(open)-1]
				}
				deepest = max(deepest, len(open))
			}
			t.assume(len(open) == 0)
			return deepest >= 5
		}),
	}
}

func touch(list []booking) bool {
	for i := 1; i < len(list); i++ {
		if list[i-1].End == list[i].Start {
			return true
		}
	}
	return false
}

// unaided are the rows whose body gives no feedback.
func unaided() []row {
	type document map[string][]int
	type pair struct{ Old, New document }
	differences := func(p pair) (count int) {
		for key, was := range p.Old {
			if is, ok := p.New[key]; !ok {
				return math.MaxInt
			} else if !slices.Equal(was, is) {
				count++
			}
		}
		return count + len(p.New) - len(p.Old)
	}
	varied := func(d document) bool {
		lists := map[string]bool{}
		for _, list := range d {
			lists[fmt.Sprint(list)] = true
		}
		return len(lists) >= 3
	}
	type message struct {
		ID    int
		Topic string
		Parts []uint16
	}
	return []row{
		newRow("two equal maps of 3 or more different lists", 100, compose.Of[pair](), func(_ probe, p pair) bool {
			return varied(p.Old) && differences(p) == 0
		}),
		newRow("the same, but for one entry", 100, compose.Of[pair](), func(_ probe, p pair) bool {
			return varied(p.Old) && differences(p) == 1
		}),
		newRow("all the values of `Range(0, 99)`", 100, compose.Range(0, 99), func(t probe, n int) bool {
			t.seen[n] = true
			return len(t.seen) == 100
		}),
		newRow("all the values of a `Draw` of `Range(0, 49)`", 100, compose.Const(0), func(t probe, _ int) bool {
			t.seen[fuzz.Draw(t.TB, compose.Range(0, 49), "n")] = true
			return len(t.seen) == 50
		}),
		newRow("a string of over 65,535 bytes", 10_000, compose.Of[message](), func(_ probe, m message) bool { return len(m.Topic) > math.MaxUint16 }),
		newRow("a list of over 32,767 elements", 10_000, compose.Of[message](), func(_ probe, m message) bool { return len(m.Parts) > math.MaxInt16 }),
	}
}
