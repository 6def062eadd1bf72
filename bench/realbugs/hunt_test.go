package realbugs

import (
	"flag"
	"fmt"
	"io"
	"strconv"
	"syscall"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/seed"
)

// The groups of bugs.
const (
	groupListed   = "known before the search was built"
	groupTuned    = "added, and used in tuning"
	groupHeldOut  = "added, and held out"
	groupRestated = "restated"
)

// A bug is a property that a library breaks.
type bug struct {
	name, group string
	// hunt makes one run, and returns its first failure.
	hunt func(t *testing.T, lib library, root int, l limit) error
	// shrink makes one run, and returns the failure that it reports.
	shrink func(t *testing.T, lib library, root int) ending
}

type library string

const (
	compono    library = "Compono"
	rapidCheck library = "rapid"
)

// newBug states a property's input for each library.
func newBug[T any](name, group string, property func(T) error, ours *compose.Gen[T], theirs *rapid.Generator[T]) bug {
	return bug{name, group, func(t *testing.T, lib library, root int, l limit) error {
		t.Setenv("COMPONO_SAVE", "0")
		var failure error
		runs, over, start := 0, false, cpuTime()
		// Once the run is decided every case fails at once, which leaves nothing to shrink.
		ends := func(v T) bool {
			over = over || runs == l.cases || l.cpu > 0 && runs%16 == 0 && cpuTime()-start > l.cpu
			if !over {
				runs++
				failure = verdict(property, v)
				over = failure != nil
			}
			return over
		}
		if lib == compono {
			fuzz.Check(quiet{t}, ours, func(t testing.TB, v T) {
				if ends(v) {
					t.Fail()
				}
			}, fuzz.Cases(l.cases), fuzz.Seed(seed.Seed(root)))
		} else {
			checkWithRapid(t, root, l.cases, func(t *rapid.T) {
				if ends(theirs.Draw(t, "input")) {
					t.Fail()
				}
			})
		}
		if !over && runs < l.cases {
			t.Errorf("%s: %s ended after %d cases", name, lib, runs)
		}
		return failure
	}, shrinking(property, ours, theirs)}
}

// verdict runs a property, and takes a panic for a failure.
func verdict[T any](property func(T) error, v T) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v", r)
		}
	}()
	return property(v)
}

func checkWithRapid(t *testing.T, root, cases int, property func(*rapid.T)) {
	// Its cases have consecutive seeds, so those of two runs must lie far apart.
	flags := map[string]string{"seed": strconv.Itoa(root << 48), "checks": strconv.Itoa(cases), "nofailfile": "true", "shrinktime": "0s"}
	for name, value := range flags {
		if err := flag.Set("rapid."+name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(quiet{t}, property)
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// quiet keeps the failure of a property, and its report, from the real test.
type quiet struct{ testing.TB }

func (quiet) Errorf(string, ...any) {}
func (quiet) Logf(string, ...any)   {}
func (quiet) Output() io.Writer     { return io.Discard }
func (quiet) Fail()                 {}
func (quiet) FailNow()              {}
