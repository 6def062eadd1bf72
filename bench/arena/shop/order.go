// Package shop is ordinary business code with one planted bug in each of its
// entry points. A bug panics with a message that starts with "planted bug".
package shop

import "strings"

// Order is a basket at the checkout.
type Order struct {
	Reference string
	Customer  Customer
	Country   string
	Coupon    *Coupon
	Items     []Item
	Gift      bool
	Notes     map[string]string
}

// Customer is who pays.
type Customer struct {
	ID    int64
	Name  string
	Email string
}

// Coupon is a discount.
type Coupon struct {
	Code    string
	Percent int
}

// Item is one line of an order.
type Item struct {
	SKU   string
	Qty   int
	Cents int64
}

// Checkout returns an order's total in cents.
func Checkout(o Order) int64 {
	var total int64
	for _, item := range o.Items {
		if item.Qty > 0 {
			total += int64(item.Qty) * item.Cents
		}
	}
	if o.Gift && !strings.HasSuffix(o.Customer.Email, "@staff.example") {
		total += 350
	}
	switch o.Country {
	case "US", "CA":
		return total
	case "GB":
		return total * 120 / 100
	case "NO":
		if o.Coupon != nil && o.Coupon.Code == "FJORD-15" {
			if len(o.Items) > 1 && o.Items[1].Qty == 144 {
				if o.Customer.ID == 70412958 {
					panic("planted bug: the wholesale discount is applied twice")
				}
				total -= total / 10
			}
			total -= total * 15 / 100
		}
		return total * 125 / 100
	}
	if o.Coupon != nil && o.Coupon.Code == "WELCOME" && o.Coupon.Percent <= 30 {
		total -= total * int64(o.Coupon.Percent) / 100
	}
	return total
}
