package recipe_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/seed"
)

// Awkward has what the text form could get wrong.
type Awkward struct {
	Größe    float32
	Double   float64
	Complex  complex128
	Text     string
	Blob     []byte
	Hash     *[4]byte
	List     *[]int8
	Twice    **uint64
	Hollow   **struct{}
	Pairs    map[Coupon]*bool
	Set      map[float64]struct{}
	Key      []map[int16][]string
	Value    *[2][]bool
	Shape    *Shape
	Any      []any
	Price    *Money
	Either   *int
	Script   []string
	Owner    *Coupon
	Customer []Coupon
	*Item
	When *time.Time
	Next *Awkward
}

type Pair[A, B any] struct {
	First  A
	Second B
}

var script = compose.Func(func(s *compose.Source) (lines []string) {
	text := compose.Map(compose.Of[[]byte](), func(b []byte) string { return string(b) })
	for step := range s.Repeat("a step (#1)", 0, 3) {
		lines = append(lines, text.Draw(step, "'é',={}"), compose.Matching(`[~@&]?(nil|1e\d|-0)`).Draw(step, "'é',={}"))
	}
	return lines
})

var awkward = compose.Of[Awkward](
	shapes, money,
	compose.Implement[any](0, "", []byte(nil), []int(nil), map[string]bool(nil), new(int), Pair[Coupon, *Item]{}, struct {
		A int `json:"a"`
	}{}),
	compose.At[Awkward]("Either", compose.Either(compose.Of[*int](), compose.OneOf(nil, new(int)))),
	compose.At[Awkward]("Script", script),
	compose.CollectionSize(0, 2),
	compose.At[Awkward]("Owner", compose.Of[*Coupon]().Shared("the <owner>")),
	compose.At[Awkward]("Customer[*]", compose.Of[Coupon]().Shared("customer")),
)

// dump spells a value exactly: floats by their bits, and nil apart from empty.
func dump(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.Float32:
		// Value.Float would change a signalling NaN.
		own := reflect.New(v.Type())
		own.Elem().Set(v)
		return fmt.Sprintf("%x", *(*uint32)(own.UnsafePointer()))
	case reflect.Float64:
		return fmt.Sprintf("%x", math.Float64bits(v.Float()))
	case reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, dump(v.Field(i)))
		}
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			parts = append(parts, v.Elem().Type().String(), dump(v.Elem()))
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		for key, element := range v.Seq2() {
			parts = append(parts, dump(key)+":"+dump(element))
		}
		slices.Sort(parts)
	default:
		return fmt.Sprintf("%#v", v)
	}
	return fmt.Sprint(v.Kind() != reflect.Struct && v.Kind() != reflect.Array && v.IsNil(), parts)
}

func requireSame(t *testing.T, want, got any, text string) {
	t.Helper()
	require.Equal(t, dump(reflect.ValueOf(want)), dump(reflect.ValueOf(got)), text)
}

// markSome says that about half of all choices matter, so that their zeros are spelled.
func markSome(n *recipe.Node, r *seed.Rand) {
	for i := range n.Choices {
		n.Choices[i].Matters = r.Uint64()%2 == 0
	}
	for _, kid := range n.Kids {
		markSome(kid, r)
	}
}

func TestTextGivesTheValueBack(t *testing.T) {
	for g, seeds := range map[*compose.Gen[Awkward]]seed.Seed{awkward: 150, awkward.With(compose.Filled()): 5} {
		for s := range seeds {
			want, full, err := (*plan.Gen[Awkward])(g).Record(s, nil)
			require.NoError(t, err)
			plain, r := full.String(), s.Rand()
			markSome(full.Tree, &r)
			for _, text := range []string{plain, full.String()} {
				require.Equal(t, -1, strings.IndexFunc(text, unsafeInQuotes), text)
				require.Equal(t, text, parse(t, text).String())
				requireSame(t, want, replay(t, g, text), text)
			}
			requireSame(t, want, replay(t, g, recipe.FromSeed(s).String()), plain)
		}
	}
}

func unsafeInQuotes(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune("'\"`\\$!", r) }

func TestAwkwardStringsAreCaptured(t *testing.T) {
	g := box[*string]()
	for _, text := range []string{
		"", "~", "~~", "nil", "true", "NaN", "NaN:1", "Inf", "+Inf", "-0", "007", "1e999", "99999999999999999999999", "1.", "e",
		"&", "@", "@a:b", "[]", "map[1]", "bytes:", "hex:", "seconds:1", "2006-01-02T15:04:05Z", "2006-99-02T15:04:05Z", "%41", "*", "\ufeff ", "\xff", "a\xc3",
	} {
		require.Equal(t, text, *replay(t, g, capture(t, g, Box[*string]{&text})).X)
	}
}

func TestOnlyWhatIsNeededIsSpelled(t *testing.T) {
	zero, empty := 0, []int{}
	for want, text := range map[string]string{
		"{*}":                           capture(t, orders, Order{}),
		"{*,Coupon=&,Items=[2]}":        capture(t, orders, Order{Coupon: &Coupon{}, Items: make([]Item, 2)}),
		"{*,Items=[2],Items[0].Qty=1}":  capture(t, orders, Order{Items: []Item{{Qty: 1}, {}}}),
		"{*,Coupon.Code=a,Tags=map[1]}": capture(t, orders, Order{Coupon: &Coupon{"a"}, Tags: map[string]int{"": 0}}),
		"{*,X=0}":                       capture(t, box[*int](), Box[*int]{&zero}),
		"{*,X=[]}":                      capture(t, box[*[]int](), Box[*[]int]{&empty}),
		"{*,X=&nil}":                    capture(t, box[*[]int](), Box[*[]int]{new([]int)}),
		"{*,X=&}":                       capture(t, box[*[64]byte](), Box[*[64]byte]{new([64]byte)}),
	} {
		require.Equal(t, "v1:0"+want, text)
	}
}
