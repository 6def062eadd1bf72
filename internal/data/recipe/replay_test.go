package recipe_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/seed"
)

type (
	Order struct {
		Country string
		Coupon  *Coupon
		Items   []Item
		Tags    map[string]int
	}
	Coupon struct{ Code string }
	Item   struct {
		Qty   int
		Price float32
	}

	// Box gives a value of any type the path X.
	Box[T any] struct{ X T }

	Shape  interface{ isShape() }
	Circle struct{ Radius int }
	Square struct{ Side int }
	Dots   int
	Group  struct{ Shapes []Shape }

	Money struct{ cents int64 }
)

func (Circle) isShape() {}
func (Square) isShape() {}
func (Dots) isShape()   {}
func (*Group) isShape() {}

func NewMoney(cents int64) (Money, error) {
	if cents < 0 {
		return Money{}, errors.New("negative")
	}
	return Money{cents}, nil
}

var (
	orders = compose.Of[Order]()
	shapes = compose.Implement[Shape](Circle{}, Square{}, Dots(0), &Group{}, nil)
	money  = compose.Constructor(NewMoney, "cents")
)

func replay[T any](t testing.TB, g *compose.Gen[T], text string) T {
	t.Helper()
	v, err := g.Replay(text)
	require.NoError(t, err, text)
	return v
}

func capture[T any](t testing.TB, g *compose.Gen[T], v T) string {
	t.Helper()
	text, err := g.Capture(v)
	require.NoError(t, err)
	return text
}

func box[T any](rules ...compose.Rule) *compose.Gen[Box[T]] { return compose.Of[Box[T]](rules...) }

func boxed[T any](g *compose.Gen[T]) *compose.Gen[Box[T]] { return box[T](compose.At[Box[T]]("X", g)) }

func pinned(pins string) string { return "v1:1{*," + pins + "}" }

func TestAnEditKeepsTheRestOfTheSeedsValue(t *testing.T) {
	for s := range seed.Seed(200) {
		want, err := orders.Create(s)
		require.NoError(t, err)
		require.Equal(t, capture(t, orders, want), capture(t, orders, replay(t, orders, fmt.Sprintf("v1:%d{}", s))))

		got := replay(t, orders, fmt.Sprintf("v1:%d{Country=DE,Coupon.Code=X,Items[1].Price=0.1}", s))
		require.Len(t, got.Items, max(2, len(want.Items)))
		want.Country, want.Coupon = "DE", &Coupon{"X"}
		want.Items = append(want.Items, got.Items[len(want.Items):]...)
		want.Items[1].Price = 0.1
		require.Equal(t, capture(t, orders, want), capture(t, orders, got))
	}
}

func TestAnEditGoesIntoTheSeedsVariant(t *testing.T) {
	g := boxed(compose.Either(compose.Range(0, 9), compose.Range(5, 20)))
	for s := range 20 {
		require.Equal(t, 7, replay(t, g, fmt.Sprintf("v1:%d{X=7}", s)).X)
		require.Equal(t, Square{2}, replay(t, box[Shape](shapes), fmt.Sprintf("v1:%d{X=@Square,X.Side=2}", s)).X)
	}
}

func TestSilenceIsZeroOrTheSimplestAllowed(t *testing.T) {
	const text = "v1:8492173{*,Country=DE,Items[0].Qty=1000}"
	want := Order{Country: "DE", Items: []Item{{Qty: 1000}}}
	require.Equal(t, want, replay(t, orders, text))
	require.Equal(t, want, replay(t, orders.With(compose.Filled()), text))
	require.Equal(t, pinned("Country=DE,Items[0].Qty=1000")[4:], capture(t, orders, want)[4:])

	require.Equal(t, 3, replay(t, boxed(compose.Range(3, 9)), "v1:1{*}").X)
	require.Equal(t, 1, replay(t, boxed(compose.Of[int]().Filter(func(n int) bool { return n > 0 })), "v1:1{*}").X)
	require.Equal(t, map[int]bool{0: false, 1: false, -1: false}, replay(t, box[map[int]bool](), pinned("X=map[3]")).X)
	require.Len(t, replay(t, box[map[Coupon]bool](), pinned("X=map[5000]")).X, 5000)
}

func TestPinsSurviveHarmlessEdits(t *testing.T) {
	require.Equal(t, int64(math.MinInt32), replay(t, box[int64](), capture(t, box[int32](), Box[int32]{math.MinInt32})).X)
	require.Equal(t, 255, replay(t, box[int](), capture(t, box[uint8](), Box[uint8]{255})).X)
	require.Equal(t, math.Float64bits(float64(float32(0.1))), math.Float64bits(replay(t, box[float64](), capture(t, box[float32](), Box[float32]{0.1})).X))
	require.Equal(t, 5, **replay(t, box[**int](), pinned("X=5")).X)
	require.Equal(t, "b", replay(t, boxed(compose.OneOf("b", "a")), capture(t, boxed(compose.OneOf("a", "b")), Box[string]{"b"})).X)
	reordered := box[Shape](compose.Implement[Shape](Square{}, Circle{}))
	require.Equal(t, Circle{}, replay(t, reordered, capture(t, box[Shape](shapes), Box[Shape]{Circle{}})).X)
	require.Equal(t, &Coupon{}, replay(t, box[*Coupon](compose.NotNil[Box[*Coupon]]("X")), pinned("X=&")).X)
}

// failure returns a function that replays pins, for a table of generators of many types.
func failure[T any](g *compose.Gen[T]) func(string) error {
	return func(pins string) error {
		_, err := g.Replay(pinned(pins))
		return err
	}
}

func TestStalePinsAreExplained(t *testing.T) {
	type renamed struct {
		Nation string
		Size   int
	}
	positive := compose.Of[int]().Filter(func(n int) bool { return n > 0 })
	either := compose.Either(compose.Const(1), compose.Const(2), compose.Const(3))
	for _, c := range []struct {
		replay           func(string) error
		pins, path, says string
	}{
		{failure(orders), "Contry=DE", "Contry", "renamed to Country?"},
		{failure(orders), "Items[0].Quty=1", "Items[0].Quty", "renamed to Qty?"},
		{failure(orders), "Voucher.Code=a", "Voucher.Code", "no field Voucher"},
		{failure(compose.Of[renamed]()), "Country=DE", "Country", "removed, or renamed to Nation?"},
		{failure(compose.Of[renamed]()), "Paid=true", "Paid", "removed, renamed or skipped?"},
		{failure(orders.With(compose.Skip[Order]("Country"))), "Country=DE", "Country", "skipped?"},
		{failure(box[int]()), "X=~5", "X", "is a string, but the value is an integer"},
		{failure(box[int]()), "X=5.0", "X", "is a float, but the value is an integer"},
		{failure(box[int]()), "X=nil", "X", "is nil, but the value is an integer"},
		{failure(box[int]()), "X.Y=1", "X.Y", "a struct, but it is an integer"},
		{failure(box[string]()), "X=5", "X", "write ~5"},
		{failure(box[string]()), "X=true", "X", "write ~true"},
		{failure(boxed(compose.Matching(`.`))), "X=%FF", "X", "a match of"},
		{failure(box[bool]()), "X=1", "X", "the value is a bool"},
		{failure(box[[]byte]()), "X=abc", "X", "write bytes:abc"},
		{failure(box[[2]byte]()), "X=bytes:abc", "X", "exactly 2 bytes"},
		{failure(box[Coupon]()), "X=5", "X", "the value is a struct"},
		{failure(box[*Coupon]()), "X=5", "X", "the value is a struct"},
		{failure(box[*Coupon]()), "X=nil,X.Code=a", "X.Code", "inside a value that is nil"},
		{failure(box[int8]()), "X=300", "X", "rejects 300: it allows -128 to 127"},
		{failure(box[uint64]()), "X=-1", "X", "rejects -1"},
		{failure(box[int64]()), "X=18446744073709551615", "X", "rejects 18446744073709551615"},
		{failure(box[float64]()), "X=9007199254740993", "X", "none is exactly that"},
		{failure(box[float32]()), "X=0.1", "X", "write 0.10000000149011612"},
		{failure(box[[2]int]()), "X[2]=1", "X[2]", "there are now 2 elements"},
		{failure(box[[2]int]()), "X=[2]", "X", "the value is an array"},
		{failure(box[[]int]()), "X=[1],X[1]=1", "X[1]", "past the end"},
		{failure(box[[]int]()), "X=map[1]", "X", "the value is a slice"},
		{failure(box[[]int]()), "X.Key[0]=1", "X.Key[0]", "a map, but it is a slice"},
		{failure(box[map[int]int]()), "X=[1]", "X", "the value is a map"},
		{failure(box[map[int]int]()), "X[0]=1", "X[0]", "but it is a map"},
		{failure(box[map[bool]int]()), "X=map[3]", "X", "3 distinct keys"},
		{failure(box[map[int]int]()), "X.Key[0]=1,X.Key[1]=1", "X.Key[1]", "that key already"},
		{failure(orders.With(compose.Len[Order]("Items", 2, 5))), "Items[0].Qty=1", "Items", "a length of 1: it allows 2 to 5"},
		{failure(orders.With(compose.NotNil[Order]("Coupon"))), "Coupon=nil", "Coupon", "no nil"},
		{failure(boxed(compose.OneOf("a", "b"))), "X=c", "X", "only a or b"},
		{failure(boxed(compose.Matching(`[a-z]+`))), "X=A", "X", "a match of `[a-z]+`"},
		{failure(boxed(positive)), "X=-1", "X", "Filter"},
		{failure(boxed(either)), "X=@1/2:2", "X", "one of 2 alternatives, but there are now 3"},
		{failure(boxed(either)), "X=2", "X", "begin the value with @0/3:"},
		{failure(box[Shape](shapes)), "X=@Circel", "X", "renamed to @Circle?"},
		{failure(box[Shape](shapes)), "X=@Square,X.Radius=1", "X.Radius", "no field Radius"},
		{failure(box[Shape](shapes)), "X.Radius=1", "X", "without naming it"},
		{failure(box[Money](money)), "X(cent)=1", "X(cent)", "renamed to (cents)?"},
		{failure(box[Money](money)), "X(cents)=-1", "X", "negative"},
		{failure(box[Money](money)), "X=1", "X", "made from named inputs"},
		{failure(box[int]()), "<id>=1", "<id>", "no shared value <id>"},
		{failure(boxed(compose.Of[int]().Shared("ids"))), "<id>=1", "<id>", "renamed to <ids>?"},
		{failure(boxed(compose.Of[int]().Shared("id"))), "X=1", "X", "now the shared value <id>"},
		{failure(compose.Of[int]()), ".=a", "", "stale pin at the root"},
	} {
		t.Run(c.pins, func(t *testing.T) {
			var stale *recipe.Stale
			require.ErrorAs(t, c.replay(c.pins), &stale)
			require.Equal(t, c.path, stale.Path)
			require.ErrorContains(t, stale, c.says)
		})
	}
}

func TestUnpinnedPartsCountTowardsTheLimit(t *testing.T) {
	_, err := box[[][2000]struct{}]().Replay(pinned("X=[1000000]"))
	require.ErrorContains(t, err, "limit")
}

// TestCostIsLinear counts allocations, which a busy machine does not change. A
// quadratic search would not end within the test's time limit.
func TestCostIsLinear(t *testing.T) {
	g := compose.Of[[]int]()
	allocations := func(n int) float64 {
		var pins strings.Builder
		for i := n - 1; i >= 0; i-- { // the worst order for the replayer
			fmt.Fprintf(&pins, "[%d]=%d,", i, i)
		}
		return testing.AllocsPerRun(1, func() {
			list := replay(t, g, pinned(pins.String()))
			require.Equal(t, n-1, list[n-1])
			require.Equal(t, n-1, strings.Count(capture(t, g, list), "="))
		})
	}
	require.Less(t, allocations(100_000), 11*allocations(10_000))
}
