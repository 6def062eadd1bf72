package stateful

import (
	"sync/atomic"
	"time"
)

// Term is how long a lease lasts.
const Term = time.Hour

// Lease is a right that lapses unless it is renewed. The zero Lease is not held.
type Lease struct{ held atomic.Bool }

// Renew holds the lease for a Term from now. The bug: the last renewal's timer still runs.
func (l *Lease) Renew() {
	l.held.Store(true)
	time.AfterFunc(Term, func() { l.held.Store(false) })
}

// Held reports whether the lease has not lapsed.
func (l *Lease) Held() bool { return l.held.Load() }
