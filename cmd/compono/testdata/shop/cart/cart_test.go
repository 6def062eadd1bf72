package cart

import (
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
)

var orders = compose.Of[Order]()

func FuzzDiscount(f *testing.F) {
	fuzz.Run(f, orders, func(t testing.TB, o Order) {
		if percent := Discount(o); percent > 100 {
			t.Fatalf("discount of %d%%", percent)
		}
	})
}

func FuzzShipping(f *testing.F) {
	fuzz.Run(f, orders, func(t testing.TB, o Order) {
		if Shipping(o) < 0 {
			t.Fatal("negative shipping")
		}
	})
}
