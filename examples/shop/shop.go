// Package shop is the code under test in a tour of Compono. The tour is shop_test.go.
package shop

import (
	"errors"

	"github.com/compono-go/compono/examples/shop/money"
)

// Status is how far an order has come.
type Status int

// The statuses, in order.
const (
	Pending Status = iota
	Paid
	Shipped
)

// Order is a customer's order.
type Order struct {
	Country string
	Status  Status
	Items   []Item
	Coupon  *Coupon
}

// Item is one line of an order.
type Item struct {
	SKU   string
	Qty   int
	Price money.Money
}

// Coupon takes a fixed amount off an order.
type Coupon struct {
	Code string
	Off  money.Money
}

// Total returns the price of the items, in cents.
func (o Order) Total() int64 {
	var cents int64
	for _, item := range o.Items {
		cents += int64(item.Qty) * item.Price.Cents()
	}
	return cents
}

// Checkout returns what the customer pays, in cents.
func Checkout(o Order) int64 {
	due := o.Total()
	if o.Coupon != nil {
		due -= o.Coupon.Off.Cents()
	}
	return max(due, 0)
}

// Ship sends off a paid order.
func Ship(o *Order) error {
	switch {
	case o.Status != Paid:
		return errors.New("the order is not paid")
	case o.Country == "" || len(o.Items) == 0:
		return errors.New("nothing to send, or nowhere to send it")
	}
	o.Status = Shipped
	return nil
}
