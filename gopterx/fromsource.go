package gopterx

import (
	"math"
	"runtime"
	"sync"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/gen/build"
)

// A drawnSource is a [rand.Source] whose numbers are draws.
//
// Its callers use different bits: Intn takes the high half, Int63n the low bits, and
// gopter's NextUint64 mixes two numbers into one. Raw bits would therefore shrink
// badly, since a smaller number seldom gives a smaller result. A source is told nothing
// about its caller, so this one looks at the stack. It draws the result that the caller
// is after, and returns the bits that give that result. Any number is a valid answer,
// so a caller that it does not know only shrinks less well.
//
// The draws' names and meanings are in saved cases, and must not change.
type drawnSource struct {
	*build.Source
	// second is the next answer, if the caller makes one result from two numbers.
	second    int64
	hasSecond bool
}

// A purpose is the kind of result that a random number is for.
type purpose uint8

const (
	forBits purpose = iota
	forIndex
	forFraction
	forBool
	forInt64
	forUint64
)

// purposes has the functions that ask for numbers, directly or through others.
var purposes = map[string]purpose{
	"math/rand.(*Rand).Int31":                                 forIndex, // Intn and Int31n
	"math/rand.(*Rand).Float64":                               forFraction,
	"github.com/leanovate/gopter.(*GenParameters).NextBool":   forBool,
	"github.com/leanovate/gopter.(*GenParameters).NextInt64":  forInt64,
	"github.com/leanovate/gopter.(*GenParameters).NextUint64": forUint64,
}

var (
	anyBits     = compose.Range[int64](0, math.MaxInt64)
	anyIndex    = compose.Range[int64](0, math.MaxInt32)
	anyFraction = compose.Range(0, math.Nextafter(1, 0))
	anyBool     = compose.Of[bool]()
	anyInt64    = compose.Range[int64](-math.MaxInt64, math.MaxInt64)
	anyUint64   = compose.Of[uint64]()
)

// Seed is ignored: the case decides the numbers.
func (*drawnSource) Seed(int64) {}

func (s *drawnSource) Int63() int64 {
	if s.hasSecond {
		s.hasSecond = false
		return s.second
	}
	source := (*compose.Source)(s.Source)
	switch callersPurpose() {
	case forIndex:
		return anyIndex.Draw(source, "index") << 32
	case forFraction:
		return int64(anyFraction.Draw(source, "fraction") * (1 << 63))
	case forBool:
		return boolBits(anyBool.Draw(source, "bool"))
	case forInt64: // a magnitude, then whether it is negative
		n := anyInt64.Draw(source, "int")
		s.second, s.hasSecond = boolBits(n < 0), true
		return max(n, -n)
	case forUint64: // first<<1 ^ second
		n := anyUint64.Draw(source, "uint")
		s.second, s.hasSecond = int64(n&1), true
		return int64(n >> 1)
	default:
		return anyBits.Draw(source, "bits")
	}
}

// boolBits returns the number from which NextBool makes b.
func boolBits(b bool) int64 {
	if b {
		return 0
	}
	return 1
}

// knownCallers caches the purpose of each program counter, since naming one is slow.
var knownCallers sync.Map

// callersPurpose returns what the function that called Rand.Int63 wants.
func callersPurpose() purpose {
	const skip = 4 // runtime.Callers, this function, drawnSource.Int63 and Rand.Int63
	var pc [1]uintptr
	runtime.Callers(skip, pc[:])
	known, ok := knownCallers.Load(pc[0])
	if !ok {
		frame, _ := runtime.CallersFrames([]uintptr{pc[0]}).Next()
		known, _ = knownCallers.LoadOrStore(pc[0], purposes[frame.Function])
	}
	return known.(purpose)
}
