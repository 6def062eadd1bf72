package shop

import "time"

// Rental is the hire of a tool.
type Rental struct {
	Tool      string
	Booked    time.Time
	Pickup    time.Time
	Return    time.Time
	Deposit   int64
	Insurance bool
}

const day = 24 * time.Hour

var (
	stocktakeStart = time.Date(2027, time.February, 26, 0, 0, 0, 0, time.UTC)
	stocktakeEnd   = time.Date(2027, time.March, 2, 0, 0, 0, 0, time.UTC)
)

// Days returns how many days of a rental are billed.
func Days(r Rental) int {
	if !r.Return.After(r.Pickup) {
		return 0
	}
	length := r.Return.Sub(r.Pickup)
	if r.Pickup.After(stocktakeStart) && r.Pickup.Before(stocktakeEnd) {
		if length > 3*day && length < 3*day+6*time.Hour {
			if r.Insurance {
				panic("planted bug: the grace period is billed as insured")
			}
			return 3
		}
	}
	return int(length/day) + 1
}
