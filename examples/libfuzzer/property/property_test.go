package property

import (
	"testing"

	"github.com/compono-go/compono/fuzz"
)

// The fixed seed keeps this example green until a crash is imported: its 100 cases
// miss the planted bug, as nearly any 100 do.
func FuzzLedger(f *testing.F) {
	fuzz.Run(f, histories, neverOverdrawn, fuzz.Seed(1))
}
