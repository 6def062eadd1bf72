package runner

import (
	"flag"
	"testing"
	"time"
)

// maxGrace is the most time that is set aside for reporting a hang.
const maxGrace = 5 * time.Second

// started is a little before go test starts its own clock.
var started = time.Now()

// deadline returns when to stop so that a report is out before -timeout ends the
// process, or zero. In a synctest bubble the clock is fake, and no limit holds.
func deadline(t testing.TB) (stop time.Time, fakeClock bool) {
	// Only a bubble's clock has no monotonic reading for Round to strip.
	if now := time.Now(); now == now.Round(0) { //nolint:staticcheck // Equal ignores that reading
		return stop, true
	}
	var end time.Time
	switch t := t.(type) {
	case interface{ Deadline() (time.Time, bool) }:
		end, _ = t.Deadline()
	case *testing.F:
		// An F does not know its deadline, and has none while it fuzzes.
		timeout, _ := flagValue("test.timeout").(time.Duration)
		if timeout > 0 && flagValue("test.fuzz") == "" {
			end = started.Add(timeout)
		}
	}
	if left := time.Until(end); left > 0 {
		stop = end.Add(-min(left/8, maxGrace))
	}
	return stop, false
}

func flagValue(name string) any {
	if f := flag.Lookup(name); f != nil {
		if getter, ok := f.Value.(flag.Getter); ok {
			return getter.Get()
		}
	}
	return nil
}

// timeLeft returns the limit that makes a run end by the deadline, or 0 for none.
func timeLeft(deadline time.Time) time.Duration {
	if deadline.IsZero() {
		return 0
	}
	return max(time.Until(deadline), time.Nanosecond)
}
