// Package money has a type that only its constructor can make.
package money

import "fmt"

// Max is the largest amount, in cents.
const Max = 1_000_000_000_000

// Money is an amount that is never negative.
type Money struct{ cents int64 }

// New returns an amount from 0 to Max cents.
func New(cents int64) (Money, error) {
	if cents < 0 || cents > Max {
		return Money{}, fmt.Errorf("%d cents is out of range", cents)
	}
	return Money{cents}, nil
}

// Cents returns the amount.
func (m Money) Cents() int64 { return m.cents }
