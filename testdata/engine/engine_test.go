package shop

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
)

var region = flag.String("region", "", "a flag of the user's own")

func inWorker() bool { return flag.Lookup("test.fuzzworker").Value.String() == "true" }

func FuzzEmpty(f *testing.F) { fuzz.Run(f, orders, func(testing.TB, Order) {}) }

// FuzzLogged appends the country of each case to a file.
func FuzzLogged(f *testing.F) {
	fuzz.Run(f, orders, func(t testing.TB, o Order) {
		file, err := os.OpenFile("cases.log", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		fmt.Fprintf(file, "%q\n", o.Country)
		if o.Country == "failing-country" {
			t.Error("no such country")
		}
	})
}

func FuzzRegion(f *testing.F) {
	whenFaulty(f, func(t testing.TB, _ Order) { t.Errorf("in region %q, short %v", *region, testing.Short()) })
}

// FuzzMinimizeFlag shows the flag while the engine runs, and after the test.
func FuzzMinimizeFlag(f *testing.F) {
	minimize := flag.Lookup("test.fuzzminimizetime").Value
	f.Cleanup(func() { fmt.Println("after:", minimize) })
	fuzz.Run(f, orders, func(testing.TB, Order) {})
	fmt.Println("during:", minimize)
}

const passport = "a text that no generator would think of"

// nearPassport fails only for a mutation of a case that holds the passport.
func nearPassport(t testing.TB, o Order) {
	if o.Country == passport && len(o.Items) > 0 {
		t.Error("mutated")
	}
}

func FuzzFromExample(f *testing.F) {
	fuzz.Run(f, orders.Examples(Order{Country: passport}), nearPassport)
}

func FuzzFromSaved(f *testing.F) { fuzz.Run(f, orders, nearPassport) }

var sink int

// FuzzBranches has two loops, and the engine tells apart eight counts of turns in each.
func FuzzBranches(f *testing.F) {
	fuzz.Run(f, compose.Of[[2]uint8](), func(_ testing.TB, turns [2]uint8) {
		for range turns[0] {
			sink++
		}
		for range turns[1] {
			sink--
		}
	})
}

// FuzzHangsAtTheEnd is still in one case when -fuzztime runs out.
func FuzzHangsAtTheEnd(f *testing.F) {
	runs := 0
	fuzz.Run(f, compose.Const(1), func(testing.TB, int) {
		if runs++; inWorker() && runs > 10 {
			_ = os.WriteFile("stuck", nil, 0o666)
		}
		if _, err := os.Stat("stuck"); err == nil {
			time.Sleep(time.Hour)
		}
	})
}

// interrupt does what Ctrl-C does to a coordinator, once.
func interrupt() {
	if parent, err := os.FindProcess(os.Getppid()); err == nil && once() {
		_ = parent.Signal(os.Interrupt)
	}
}

// FuzzInterrupted is interrupted in the phase that $PHASE names.
func FuzzInterrupted(f *testing.F) {
	phase := os.Getenv("PHASE")
	fuzz.Run(f, orders, func(t testing.TB, o Order) {
		switch {
		case phase == "engine" && inWorker():
			interrupt()
		case phase == "opening", phase == "shrinking" && faulty(o) && !inWorker():
			interrupt()
			time.Sleep(time.Hour)
		case phase == "shrinking" && faulty(o):
			t.Error("found before Ctrl-C")
		}
	}, fuzz.Seed(1))
}

func FuzzOwnEntry(f *testing.F) {
	f.Add([]byte("v1:5{*,Country=" + strings.ReplaceAll(passport, " ", "%20") + ",Items=[1]}"))
	fuzz.Run(f, orders, nearPassport)
}
