package compose_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/seed"
)

func capture[T any](t *testing.T, g *compose.Gen[T], v T) string {
	t.Helper()
	recipe, err := g.Capture(v)
	require.NoError(t, err)
	return recipe
}

func roundTrip[T any](t *testing.T, g *compose.Gen[T], v T) {
	t.Helper()
	require.Equal(t, v, replay(t, g, capture(t, g, v)))
}

func TestReplayInvertsCapture(t *testing.T) {
	orders := compose.Of[Order]()
	for _, v := range many(t, orders) {
		roundTrip(t, orders, v)
		roundTrip(t, orders.With(compose.Filled()), v)
	}
	// NaN is not equal to itself, so compare these by their recipes.
	g := everythings()
	for _, v := range many(t, g) {
		recipe := capture(t, g, v)
		require.Equal(t, recipe, capture(t, g, replay(t, g, recipe)))
	}
	odd := math.Float32frombits(0xffa00001)
	floats := compose.Of[float32]()
	require.Equal(t, math.Float32bits(odd), math.Float32bits(replay(t, floats, capture(t, floats, odd))))
}

// Create takes a fast path of its own, and Replay of a bare seed does not.
func TestABareSeedReplaysAsCreate(t *testing.T) {
	negative := compose.Of[int]().Filter(func(n int) bool { return n < 0 })
	g := everythings().With(compose.At[Tree]("Key", negative), compose.At[Order]("Country", compose.Of[string]().Shared("land")))
	for _, g := range []*compose.Gen[everything]{g, g.With(compose.Filled())} {
		for s := range seed.Seed(100) {
			v, err := g.Create(s)
			require.NoError(t, err)
			require.Equal(t, capture(t, g, v), capture(t, g, replay(t, g, "v1:"+s.String()+"{}")))
		}
	}
}

func TestTheThreeFormsOfRecipe(t *testing.T) {
	orders := compose.Of[Order]()
	own := one(t, orders)
	require.Equal(t, own, replay(t, orders, "v1:8492173{}"))
	own.Country = "DE"
	require.Equal(t, own, replay(t, orders, "v1:8492173{Country=DE}"))
	pinned := Order{Country: "DE", Items: []Item{{Qty: 1000}}}
	require.Equal(t, pinned, replay(t, orders, "v1:8492173{*,Country=DE,Items[0].Qty=1000}"))
	require.Equal(t, "v1:0{*,Country=DE,Items[0].Qty=1000}", capture(t, orders, pinned))
}

func captureError[T any](g *compose.Gen[T], v T) error {
	_, err := g.Capture(v)
	return err
}

func TestWhatCannotBeCaptured(t *testing.T) {
	type priced struct{ Price Money }
	loop := &Tree{}
	loop.Left = loop
	exprs := compose.Of[Expr](compose.Implement[Expr](Lit{}))
	for want, err := range map[string]error{
		"priced.Price: it is made by the constructor compose_test.NewMoney": captureError(compose.Of[priced](compose.Constructor(NewMoney)), priced{}),
		"int: it is made by Map":    captureError(compose.Map(compose.Of[int](), itself), 0),
		"int: it is made by a Func": captureError(compose.Func(func(*compose.Source) int { return 0 }), 0),
		"Order.Items[0].Qty: it is 0, but the generator gives an integer from 1 to 9": captureError(
			compose.Of[Order](compose.At[Item]("Qty", compose.Range(1, 9))), Order{Items: []Item{{}}}),
		"Exported.secret: it is not zero":  captureError(compose.Of[Exported](), Exported{secret: 1}),
		"points into itself":               captureError(compose.Of[*Tree](), loop),
		"not among its variants":           captureError[Expr](exprs, Add{}),
		"Expr: it is nil":                  captureError(exprs, nil),
		"its Filter does not keep it":      captureError(compose.Of[int]().Filter(func(n int) bool { return n > 0 }), 0),
		"none of the values that Const or": captureError(compose.OneOf(Item{Qty: 1}), Item{}),
	} {
		require.ErrorContains(t, err, want)
	}
}

func TestCaptureFindsTheVeryValueThatIsListed(t *testing.T) {
	type reading struct{ Value float64 }
	var closures []func() int
	for i := range 3 {
		closures = append(closures, func() int { return i })
	}
	for i, r := range []reading{{0}, {math.Copysign(0, -1)}, {math.NaN()}} {
		want := fmt.Sprintf("@%d/3", i)
		recipe, err := compose.OneOf(reading{0}, reading{math.Copysign(0, -1)}, reading{math.NaN()}).Capture(r)
		require.NoError(t, err)
		require.Contains(t, recipe, want)
		recipe, err = compose.OneOf(closures...).Capture(closures[i])
		require.NoError(t, err)
		require.Contains(t, recipe, want)
	}
}
