// Package tariff holds the carrier's price list.
package tariff

import "strings"

// Service is a product code of the carrier.
type Service int

// The services.
const (
	Economy Service = iota + 4100
	Standard
	Registered
	Airmail
	Freight
)

const kilogram = 1000

// The limits of weight, in grams.
const (
	BulkyFrom = 31*kilogram + 500
	Tolerance = 40
)

// The carriers, as the start of a tracking number.
const (
	Van      = "VN-"
	Ferry    = "FY-"
	Seaplane = "SPL-"
)

var islands = []string{"HS2", "ZE1", "KW17"}

// Flies reports whether the service goes by air.
func (s Service) Flies() bool { return s == Airmail }

// IsIsland reports whether a postcode is off the mainland.
func IsIsland(code string) bool {
	normal := strings.ToUpper(strings.TrimSpace(code))
	for _, prefix := range islands {
		if strings.HasPrefix(normal, prefix) {
			return true
		}
	}
	return false
}
