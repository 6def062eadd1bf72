// Package property holds the generator and the body that go test and libFuzzer share.
// They are not in a test file, because a libFuzzer binary cannot import one.
package property

import (
	"testing"

	"github.com/compono-go/compono/compose"
	ledger "github.com/compono-go/compono/examples/libfuzzer"
	"github.com/compono-go/compono/fuzz"
)

var histories = compose.Of[[]ledger.Entry](
	compose.CollectionSize(0, 8),
	compose.Type(compose.Range(ledger.Deposit, ledger.Thaw)),
	compose.At[ledger.Entry]("Cents", compose.Range(1, 1000)),
)

func neverOverdrawn(t testing.TB, history []ledger.Entry) {
	var account ledger.Account
	for _, entry := range history {
		if account.Apply(entry); account.Available() < 0 {
			t.Fatalf("overdrawn by %d cents", -account.Available())
		}
	}
}

// Fuzz is the entry point for libFuzzer.
var Fuzz = fuzz.LibFuzzer(histories, neverOverdrawn)
