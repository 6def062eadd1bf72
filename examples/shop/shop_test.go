package shop

// A tour of Compono. All of it passes. To see a report, make Checkout return due
// instead of max(due, 0), and run go test again.

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/examples/shop/money"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/gopterx"
)

// One description of an order serves every test below. The type gives the shape, and
// rules add what the type cannot say: a range for one path, the values of an enum, and
// how to make a type whose fields are private.
var orders = compose.Of[Order](
	compose.At[Order]("Items[*].Qty", compose.Range(1, 1000)),
	compose.Type(compose.OneOf(Pending, Paid, Shipped)),
	compose.Constructor(money.New, "cents"),
)

// go test runs the saved cases, then 100 fresh ones. go test -fuzz FuzzCheckout lets
// coverage guide the search. Either way a failure is shrunk, reported with a line that
// replays it, and saved in testdata/fuzz.
func FuzzCheckout(f *testing.F) {
	fuzz.Run(f, orders, func(t testing.TB, o Order) {
		require.GreaterOrEqual(t, Checkout(o), int64(0))
	})
}

// fuzz.Check is the same search inside an ordinary test. Each run gets a value of its
// own, so the body may change it.
func TestItemOrderDoesNotMatter(t *testing.T) {
	fuzz.Check(t, orders, func(t testing.TB, o Order) {
		before := Checkout(o)
		slices.Reverse(o.Items)
		require.Equal(t, before, Checkout(o))
	}, fuzz.Cases(500))
}

// The same generator works in gopter, and gives the same report.
func TestTotals(t *testing.T) {
	gopterx.Check(t, gopterx.ForAll(orders, func(o Order) bool { return o.Total() >= 0 }))
}

// A fixture is one tame value with nothing nil or empty, so a test states only what it
// cares about. Its seed is printed only if the test fails.
func TestShipping(t *testing.T) {
	paid := orders.With(compose.At[Order]("Status", compose.Const(Paid)))
	o := paid.Fixture(t)
	require.NoError(t, Ship(&o))
	require.Equal(t, Shipped, o.Status)
}

// A report's recipe is a value too, so a bug that was once found can become a test
// with a name. The * means that all that the recipe leaves out is zero.
func TestCouponWorthMoreThanTheOrder(t *testing.T) {
	o, err := orders.Replay("v1:8492173{*,Items[0].Qty=2,Items[0].Price(cents)=100,Coupon.Off(cents)=500}")
	require.NoError(t, err)
	require.Equal(t, int64(200), o.Total())
	require.Zero(t, Checkout(o))
}
