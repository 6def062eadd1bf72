// Package composed holds the targets whose binary links Compono.
package composed

import (
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
)

// Order has the shape of the speed benchmark's.
type Order struct {
	ID       int64
	Customer Customer
	Coupon   *Coupon
	Items    []Item
	Tags     map[string]string
	Total    float64
	Paid     bool
}

type Customer struct {
	ID      int64
	Name    string
	Address Address
}

type Address struct {
	Street, City string
	Zip          int32
}

type Coupon struct {
	Code    string
	Percent int
}

type Item struct {
	SKU   string
	Qty   int
	Price float64
}

func FuzzOrder(f *testing.F) {
	fuzz.Run(f, compose.Of[Order](), func(testing.TB, Order) {})
}

// FuzzBytes uses nothing of Compono, and so shows what linking it costs.
func FuzzBytes(f *testing.F) {
	f.Add([]byte{})
	f.Fuzz(func(*testing.T, []byte) {})
}
