package stateful

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
)

func leaseMachine(t testing.TB) {
	lease, end := &Lease{}, time.Now()
	fuzz.Machine{
		Actions: map[string]func(testing.TB){
			"renew": func(testing.TB) {
				lease.Renew()
				end = time.Now().Add(Term)
			},
			"wait": func(t testing.TB) {
				time.Sleep(time.Duration(fuzz.Draw(t, compose.Range(1, 120), "minutes")) * time.Minute)
				synctest.Wait() // for the timers that are due now
			},
		},
		Invariant: func(t testing.TB) { require.Equal(t, time.Now().Before(end), lease.Held()) },
	}.Run(t)
}

// In a bubble, hours pass at once.
func TestLease(t *testing.T) {
	expectReport(t, func(t testing.TB) {
		fuzz.Property(t, leaseMachine, fuzz.Bubble(), fuzz.Seed(1))
	}, "1. renew()", "2. wait(minutes: 1)", "3. renew()", "4. wait(minutes: 59)")
}
