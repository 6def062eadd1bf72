// Package shop holds the fuzz targets that the scripts of internal/run/gofuzz run.
package shop

import (
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"testing"
	"time"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/stretchr/testify/require"
)

type Order struct {
	Country string
	Note    []byte
	Items   []Item
}

type Item struct{ Qty int }

var orders = compose.Of[Order](compose.At[Order]("Items[*].Qty", compose.Range(0, 1000)))

// faulty holds for so few orders that the engine, and not its starting inputs, finds one.
func faulty(o Order) bool {
	for _, item := range o.Items {
		if item.Qty >= 700 && item.Qty < 720 {
			return true
		}
	}
	return false
}

func whenFaulty(f *testing.F, misbehave func(testing.TB, Order)) {
	f.Helper()
	fuzz.Run(f, orders, func(t testing.TB, o Order) {
		if faulty(o) {
			misbehave(t, o)
		}
	}, fuzz.Seed(1), fuzz.Cases(10_000))
}

func FuzzRequire(f *testing.F) {
	whenFaulty(f, func(t testing.TB, o Order) { require.Empty(t, o.Items, "left in the cart") })
}

func FuzzPanic(f *testing.F) {
	whenFaulty(f, func(_ testing.TB, o Order) { _ = o.Items[len(o.Items)] })
}

func FuzzGoexit(f *testing.F) {
	whenFaulty(f, func(testing.TB, Order) { runtime.Goexit() })
}

func FuzzGoroutine(f *testing.F) {
	whenFaulty(f, func(t testing.TB, _ Order) {
		var wg sync.WaitGroup
		wg.Go(func() { t.Fatal("from a goroutine") })
		wg.Wait()
	})
}

func FuzzCleanup(f *testing.F) {
	whenFaulty(f, func(t testing.TB, _ Order) { t.Cleanup(func() { t.Error("from a cleanup") }) })
}

func FuzzOuter(f *testing.F) {
	whenFaulty(f, func(testing.TB, Order) { f.Errorf("on the wrong test") })
}

func FuzzEscapes(f *testing.F) {
	whenFaulty(f, func(t testing.TB, _ Order) { t.Error("\x1b[2Jcleared") })
}

func FuzzChangesInput(f *testing.F) {
	fuzz.Run(f, orders, func(t testing.TB, o Order) {
		wasFaulty := faulty(o)
		clear(o.Items)
		clear(o.Note[:cap(o.Note)])
		if wasFaulty {
			t.Error("wiped")
		}
	}, fuzz.Seed(1))
}

func FuzzExit(f *testing.F) {
	whenFaulty(f, func(testing.TB, Order) { log.Fatal("giving up") })
}

func FuzzExitZero(f *testing.F) {
	whenFaulty(f, func(testing.TB, Order) { os.Exit(0) })
}

func descend(n int) int { return descend(n+1) + 1 }

func FuzzOverflow(f *testing.F) {
	debug.SetMaxStack(16 << 20) // spares the machine a gigabyte
	whenFaulty(f, func(testing.TB, Order) { descend(0) })
}

func FuzzStrayPanic(f *testing.F) {
	whenFaulty(f, func(testing.TB, Order) {
		go func() { panic("stray") }()
		time.Sleep(time.Hour)
	})
}

func FuzzHang(f *testing.F) {
	whenFaulty(f, func(testing.TB, Order) { time.Sleep(time.Hour) })
}

// FuzzDeadlyNeighbour fails in the ordinary way, but a smaller case kills the process.
func FuzzDeadlyNeighbour(f *testing.F) {
	fuzz.Run(f, orders.Examples(Order{Items: []Item{{Qty: 710}}}), func(t testing.TB, o Order) {
		if len(o.Items) == 0 {
			os.Exit(3)
		}
		require.False(t, faulty(o))
	})
}

// once reports true to the first of all processes that asks.
func once() bool { return os.Mkdir("once", 0o777) == nil }

func FuzzFlaky(f *testing.F) {
	whenFaulty(f, func(t testing.TB, _ Order) {
		if once() {
			t.Error("just this time")
		}
	})
}

func FuzzFlakyExit(f *testing.F) {
	whenFaulty(f, func(testing.TB, Order) {
		if once() {
			os.Exit(3)
		}
	})
}

// FuzzLate fails a faulty case while the next one runs.
func FuzzLate(f *testing.F) {
	var earlier testing.TB
	fuzz.Run(f, orders, func(t testing.TB, o Order) {
		if earlier != nil {
			earlier.Error("too late")
		} else if faulty(o) {
			earlier = t
		}
	}, fuzz.Seed(1))
}

func FuzzSkips(f *testing.F) {
	fuzz.Run(f, orders, func(t testing.TB, _ Order) { t.SkipNow() })
}

func FuzzNoCases(f *testing.F) {
	fuzz.Run(f, orders, func(testing.TB, Order) {}, fuzz.Cases(0))
}

func FuzzBadGenerator(f *testing.F) {
	fuzz.Run(f, compose.Map(orders, func(o Order) Order {
		if faulty(o) {
			panic("in the generator")
		}
		return o
	}), func(testing.TB, Order) {}, fuzz.Seed(1))
}

func FuzzIsolated(f *testing.F) {
	home, err := os.Getwd()
	require.NoError(f, err)
	fuzz.Run(f, orders, func(t testing.TB, _ Order) {
		dir, err := os.Getwd()
		require.NoError(t, err)
		require.Equal(t, home, dir)
		require.Empty(t, os.Getenv("LEFT_OVER"))
		require.NoError(t, t.Context().Err())
		t.Setenv("LEFT_OVER", "1")
		t.Chdir(t.TempDir())
		require.NoError(t, os.Mkdir("left-over", 0o777))
		fmt.Println("a body may print")
	})
}
