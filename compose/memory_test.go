package compose_test

import (
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/seed"
)

func allocations[T any](g *compose.Gen[T]) float64 {
	var s seed.Seed
	return testing.AllocsPerRun(500, func() {
		s++
		_, _ = g.Create(s)
	})
}

func TestCreateAllocatesOnlyWhatTheValueHolds(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); ok && strings.Contains(info.String(), "-race=true") {
		t.Skip("under the race detector sync.Pool drops what it is given")
	}
	type flat struct {
		ID          int64
		Price       float64
		Paid        bool
		Name, Email string
	}
	require.Zero(t, allocations(compose.Of[flat](compose.Filled())), "strings share blocks")
	require.Zero(t, allocations(compose.Of[flat]()))
	require.Zero(t, allocations(compose.OneOf(Pending, Paid).Filter(func(s Status) bool { return s == Paid })))
	// A slice, two pointers, and a map with its slots.
	require.InDelta(t, 5, allocations(compose.Of[Order](compose.Filled())), 0)
}

// The builder writes through raw pointers, so a value that the collector did not
// see in full would be damaged by the collections that run while it is built.
func TestValuesSurviveTheCollector(t *testing.T) {
	calls := 0
	collect := compose.Of[int]().Filter(func(int) bool {
		if calls++; calls%40 == 0 {
			runtime.GC()
		}
		return true
	})
	calm := everythings().With(compose.Filled())
	stormy := calm.With(compose.Type(collect))
	values, err := stormy.CreateMany(root, 60)
	require.NoError(t, err)
	runtime.GC()
	require.Greater(t, calls, 400)
	require.Equal(t, many(t, calm)[:len(values)], values)
}
