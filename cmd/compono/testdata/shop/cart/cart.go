// Package cart has two targets that call fuzz.Run.
package cart

// Order is the input of both.
type Order struct {
	Country string
	Qty     []int
	Express bool
}

// Shipping is never negative.
func Shipping(o Order) int {
	cents := 500
	for _, qty := range o.Qty {
		switch {
		case qty == 0:
			continue
		case qty > 100:
			cents += 900
		default:
			cents += 10
		}
	}
	if o.Express {
		cents *= 2
	}
	return cents
}

// Discount is too large from the fourth line on.
func Discount(o Order) (percent int) { return 30 * len(o.Qty) }
