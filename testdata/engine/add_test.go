package shop

import (
	"fmt"
	"os"
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/seed"
)

var amounts = compose.Range(0, 1<<40).Filter(func(n int) bool { return n%1000 > 100 && n > 1<<20 })

// blamed returns the seed and the value of the fourth composed entry.
func blamed(t testing.TB) (seed.Seed, int) {
	s := seed.Seed(1).ForkKey("CreateMany").ForkKey("2")
	n, err := amounts.Create(s)
	if err != nil {
		t.Fatal(err)
	}
	return s, n
}

func TestBlamed(t *testing.T) {
	s, n := blamed(t)
	fmt.Println("seed", s, "value", n)
}

func addAmounts(f *testing.F, misbehave func(*testing.T)) {
	f.Helper()
	_, bad := blamed(f)
	f.Add([]byte("own"))
	var buffer []byte // reused, as an encoder's may be
	fuzz.Add(f, amounts, 5, func(n int) []any {
		buffer = fmt.Append(buffer[:0], n)
		return []any{buffer}
	}, fuzz.Seed(1))
	f.Fuzz(func(t *testing.T, text []byte) {
		if string(text) == fmt.Sprint(bad) || string(text) == os.Getenv("ALSO_BAD") {
			misbehave(t)
		}
	})
}

func FuzzAddFails(f *testing.F)  { addAmounts(f, func(t *testing.T) { t.Error("refused") }) }
func FuzzAddPanics(f *testing.F) { addAmounts(f, func(*testing.T) { panic("refused") }) }
func FuzzAddExits(f *testing.F)  { addAmounts(f, func(*testing.T) { os.Exit(3) }) }

func FuzzAddFlaky(f *testing.F) {
	addAmounts(f, func(t *testing.T) {
		if once() {
			t.Error("refused")
		}
	})
}

func FuzzAddPasses(f *testing.F) {
	fuzz.Add(f, amounts.Examples(1<<30+500), 3, func(n int) []any { return []any{n, "text"} })
	f.Fuzz(func(t *testing.T, n int, _ string) { t.Log("got", n) })
}

func FuzzAddWrongType(f *testing.F) {
	fuzz.Add(f, orders, 3, func(o Order) []any { return []any{o} })
	f.Fuzz(func(*testing.T, []byte) {})
}

func FuzzAddNothing(f *testing.F) {
	fuzz.Add(f, amounts, 0, func(n int) []any { return []any{n} })
	f.Fuzz(func(*testing.T, int) {})
}
