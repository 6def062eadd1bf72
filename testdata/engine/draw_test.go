package shop

import (
	"crypto/rand"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
)

// vault runs a machine over a store with random ids, and misbehaves when it is asked to
// open a box whose label the source compares with.
func vault(f *testing.F, misbehave func(t testing.TB, id string), opts ...fuzz.Option) {
	f.Helper()
	fuzz.Property(f, func(t testing.TB) {
		var ids, cursed []string
		fuzz.Machine{MaxSteps: 20, Actions: map[string]func(testing.TB){
			"store": func(t testing.TB) {
				ids = append(ids, rand.Text())
				if label := fuzz.Draw(t, compose.Of[string](), "label"); label == "Pandora" {
					cursed = append(cursed, ids[len(ids)-1])
				}
			},
			"open": func(t testing.TB) {
				if len(ids) == 0 {
					t.Skip()
				}
				if id := fuzz.Draw(t, compose.Pick(ids), "id"); slices.Contains(cursed, id) {
					misbehave(t, id)
				}
			},
		}}.Run(t)
	}, append(opts, fuzz.Seed(1))...)
}

func FuzzVault(f *testing.F) { vault(f, func(t testing.TB, id string) { t.Fatal("opened", id) }) }

func FuzzVaultExits(f *testing.F) { vault(f, func(testing.TB, string) { log.Fatal("giving up") }) }

func FuzzVaultHangs(f *testing.F) { vault(f, func(testing.TB, string) { time.Sleep(time.Hour) }) }

func FuzzVaultLeaks(f *testing.F) {
	vault(f, func(t testing.TB, _ string) {
		t.Cleanup(func() { time.Sleep(time.Hour) })
		go func() { <-t.Context().Done() }()
		go func() { select {} }()
	}, fuzz.Bubble())
}

func FuzzBeside(f *testing.F) {
	fuzz.Run(f, orders, func(t testing.TB, o Order) {
		if faulty(o) && fuzz.Draw(t, compose.Matching("[a-z]{2,9}"), "code") > "k" {
			t.Error("refused")
		}
	}, fuzz.Seed(1))
}

// FuzzSpoils leaves behind what fails every later case.
func FuzzSpoils(f *testing.F) {
	spoiled := false
	fuzz.Run(f, orders, func(t testing.TB, o Order) {
		if spoiled = spoiled || faulty(o); spoiled {
			t.Error("spoiled")
		}
	}, fuzz.Seed(1))
}

// FuzzFixture fails only with the fixture that the first process to start has left in a file.
func FuzzFixture(f *testing.F) {
	own := compose.Of[string]().Fixture(f)
	if once() {
		_ = os.WriteFile("fixture", []byte(own), 0o666)
	}
	fuzz.Run(f, orders, func(t testing.TB, o Order) {
		if first, _ := os.ReadFile("fixture"); faulty(o) && string(first) == own {
			t.Error("with the fixture")
		}
	})
}

// FuzzInterrupts stops a subprocess of its own, which must not have inherited an ignored signal.
func FuzzInterrupts(f *testing.F) {
	fuzz.Run(f, compose.Const(1), func(t testing.TB, _ int) {
		cmd := exec.Command("sleep", "3")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		_ = cmd.Process.Signal(os.Interrupt)
		if cmd.Wait() == nil {
			t.Error("it slept on")
		}
	})
}

func FuzzCheckInside(f *testing.F) {
	f.Add(1)
	f.Fuzz(func(t *testing.T, limit int) {
		fuzz.Check(t, compose.Range(0, 9), func(t testing.TB, n int) {
			if limit == 7 && n > limit {
				t.Error(fmt.Sprint(n, " is over the limit"))
			}
		}, fuzz.Cases(20), fuzz.Seed(1))
	})
}

var spoiled bool

func FuzzVaultSpoils(f *testing.F) {
	fuzz.Property(f, func(t testing.TB) {
		count := 0
		fuzz.Machine{Actions: map[string]func(testing.TB){"add": func(t testing.TB) {
			if count++; count == 3 || spoiled {
				spoiled = true
				t.Fatal("spoiled")
			}
		}}}.Run(t)
	})
}
