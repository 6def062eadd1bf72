package gopterx_test

// This file holds the code of docs/gopter.md.

import (
	"reflect"
	"slices"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/require"
	"github.com/stretchr/testify/suite"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/gopterx"
)

type Cart struct {
	Owner string
	Items []Item
}

func Units(c Cart) (n int) {
	for _, item := range c.Items {
		n += item.Qty
	}
	return n
}

func hasUnits(c Cart) bool { return Units(c) >= len(c.Items) }

var cartGen = gen.Struct(reflect.TypeFor[Cart](), map[string]gopter.Gen{
	"Owner": gen.AlphaString(),
	"Items": gen.SliceOf(gen.Struct(reflect.TypeFor[Item](), map[string]gopter.Gen{
		"SKU": gen.AlphaString(),
		"Qty": gen.IntRange(1, 1000),
	})),
})

func TestCartsBefore(t *testing.T) {
	properties := gopter.NewProperties(nil)
	properties.Property("has units", prop.ForAll(hasUnits, cartGen))
	properties.TestingRun(t)
}

func TestCartsWithASeed(t *testing.T) {
	properties := gopter.NewProperties(gopterx.Parameters(t))
	properties.Property("has units", prop.ForAll(hasUnits, cartGen))
	properties.TestingRun(t)
}

var carts = compose.Of[Cart](compose.At[Cart]("Items[*].Qty", compose.Range(1, 1000)))

func TestCartsComposed(t *testing.T) {
	properties := gopter.NewProperties(gopterx.Parameters(t))
	properties.Property("grows by what is added", prop.ForAll(func(c Cart, qty int) bool {
		return Units(Cart{Items: append(slices.Clip(c.Items), Item{Qty: qty})}) == Units(c)+qty
	}, gopterx.Gen(carts), gen.IntRange(1, 9)))
	properties.Property("has units", gopterx.ForAll(carts, hasUnits))
	properties.TestingRun(t)
}

func TestCartsChecked(t *testing.T) {
	gopterx.Check(t, gopterx.ForAll(carts, hasUnits))
	gopterx.Check(t, prop.ForAll(hasUnits, cartGen), gopterx.Cases(50), gopterx.Sizes(0, 20))
}

func FuzzCarts(f *testing.F) {
	fuzz.Run(f, carts, func(t testing.TB, c Cart) {
		require.GreaterOrEqual(t, Units(c), len(c.Items))
	})
}

type CartSuite struct{ suite.Suite }

func (s *CartSuite) TestUnits() {
	s.Positive(Units(carts.Fixture(s.T())))

	fuzz.Check(s.T(), carts, func(t testing.TB, c Cart) {
		require.GreaterOrEqual(t, Units(c), len(c.Items)) // t, not s.Require()
	})
}

func TestCartSuite(t *testing.T) { suite.Run(t, new(CartSuite)) }

type Window struct{ From, To int }

var windows = compose.Func(func(s *compose.Source) Window {
	from := compose.Range(0, 100).Draw(s, "from")
	return Window{from, compose.Range(from, 100).Draw(s, "to")}
})

func TestWindows(t *testing.T) {
	gopterx.Check(t, gopterx.ForAll(windows, func(w Window) bool { return w.From <= w.To }))
}
