package shop

// Payout moves a seller's takings to a bank.
type Payout struct {
	Seller   Party
	Currency string
	Memo     string
	Legs     []Leg
	Urgent   bool
	Rate     float64
	Route    Route
}

// Party is a holder of an account.
type Party struct {
	Name    string
	Account int64
	Branch  int32
	Rating  uint8
}

// Leg is one instalment.
type Leg struct {
	Cents int64
	Day   uint16
}

// Route is the way through the banks.
type Route struct {
	Hops     uint8
	Swift    string
	Clearing struct {
		House    string
		Fee      int64
		Suspense int64
	}
}

// Settle returns the fee of a payout.
func Settle(p Payout) int64 {
	fee := p.Route.Clearing.Fee
	if p.Urgent && p.Currency != "EUR" {
		fee += 1500
	}
	if p.Seller.Rating > 200 {
		fee /= 2
	}
	if p.Seller.Account == p.Route.Clearing.Suspense {
		if p.Seller.Account > 1000 {
			if len(p.Legs) >= 8 {
				panic("planted bug: a batch is netted against itself")
			}
			return 0
		}
	}
	return fee + 20*int64(len(p.Legs))
}
