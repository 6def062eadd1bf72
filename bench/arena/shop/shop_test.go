package shop

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/compono-go/compono/bench/arena/shop/tariff"
)

// A target that nobody hits must not be one that nobody can.
func TestEachBugCanBeReached(t *testing.T) {
	payout := Payout{Seller: Party{Account: 1001}, Legs: make([]Leg, 8)}
	payout.Route.Clearing.Suspense = 1001
	var config Config
	config.Stock.Retry.Jitter, config.Web.Pool.Idle, config.Billing.Queue.Batch, config.Search.Retry.Cap = 80, 176, 20480, 144
	pickup := stocktakeStart.Add(time.Hour)

	for name, witness := range map[string]func(){
		"order": func() {
			Checkout(Order{Customer: Customer{ID: 70412958}, Country: "NO", Coupon: &Coupon{Code: "FJORD-15"}, Items: []Item{{}, {Qty: 144}}})
		},
		"ops": func() {
			RunCache([]Op{{Kind: Put}, {Kind: Pin}, {Kind: Delete}, {Kind: Put}, {Kind: Unpin}, {Kind: Get}})
		},
		"equal":  func() { Settle(payout) },
		"config": func() { Plan(config) },
		"tree":   func() { Simplify(Mul{Add{Mul{Var{}, Num{}}, Neg{Var{}}}, Neg{Add{Num{}, Num{}}}}) },
		"machine": func() {
			Serve([]Command{{"HELLO", 3}, {"LOGIN", 9000}, {"COUNT", 0}, {"SCAN", 0}, {"HOLD", 0}, {"DONE", 0}})
		},
		"parser": func() { Print(Upload{Body: []byte("LB\x01{\\u}")}) },
		"window": func() { Days(Rental{Pickup: pickup, Return: pickup.Add(73 * time.Hour), Insurance: true}) },
		"helper": func() {
			Postage(Parcel{Tracking: "SPL-1", Service: tariff.Airmail, Grams: 31500, To: Address{Postcode: "ZE1"}})
		},
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.HasPrefix(got, "planted bug") {
					t.Errorf("recovered %s, want the planted bug", got)
				}
			}()
			witness()
		})
	}
}
