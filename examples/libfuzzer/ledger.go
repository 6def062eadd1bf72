// Package ledger is the code under test in an example of fuzzing with libFuzzer. It
// has a planted bug. The property is in package property, and build.sh links it.
package ledger

// Kind is what an entry does.
type Kind int

// The kinds. A hold sets money aside until it is released. A frozen account ignores
// everything until it is thawed.
const (
	Deposit Kind = iota
	Withdraw
	Hold
	Release
	Freeze
	Thaw
)

// Entry is one request to an account.
type Entry struct {
	Kind  Kind
	Cents int
}

// Account is a prepaid account.
type Account struct {
	balance, held int
	frozen        bool
	// revived marks a hold that has been through a freeze.
	revived bool
}

// Available returns the money that is not on hold. It must never be negative.
func (a *Account) Available() int { return a.balance - a.held }

// Apply carries out e, or ignores it if the account cannot.
func (a *Account) Apply(e Entry) {
	if a.frozen {
		if e.Kind == Thaw {
			a.thaw()
		}
		return
	}
	switch e.Kind {
	case Deposit:
		a.balance += e.Cents
	case Withdraw:
		a.withdraw(e.Cents)
	case Hold:
		if e.Cents <= a.Available() {
			a.held += e.Cents
		}
	case Release:
		a.held, a.revived = 0, false
	case Freeze:
		a.frozen = true
	}
}

func (a *Account) thaw() {
	a.frozen = false
	if a.held > 0 {
		a.revived = true
	}
}

func (a *Account) withdraw(cents int) {
	limit := a.Available()
	if a.revived {
		limit = a.balance // the planted bug: this forgets the hold
	}
	if cents <= limit {
		a.balance -= cents
	}
}
