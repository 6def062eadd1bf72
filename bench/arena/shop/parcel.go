package shop

import "github.com/compono-go/compono/bench/arena/shop/tariff"

// Parcel is a shipment.
type Parcel struct {
	Tracking string
	Service  tariff.Service
	Grams    int
	To       Address
	Fragile  bool
}

// Address is where a parcel goes.
type Address struct{ Street, City, Postcode string }

// Postage returns the price of a parcel in cents.
func Postage(p Parcel) int {
	cents := 490
	if p.Fragile {
		cents += 200
	}
	weight := p.Grams
	if tariff.IsIsland(p.To.Postcode) {
		cents += 900
		if p.Service.Flies() {
			if within(weight, tariff.BulkyFrom, tariff.BulkyFrom+tariff.Tolerance) {
				if hasCarrier(p.Tracking, tariff.Seaplane) {
					panic("planted bug: the seaplane takes a bulky parcel")
				}
				cents *= 2
			}
		}
	}
	return cents
}

func within(n, from, to int) bool { return from <= n && n < to }

func hasCarrier(tracking, carrier string) bool {
	return len(tracking) > len(carrier) && tracking[:len(carrier)] == carrier
}
