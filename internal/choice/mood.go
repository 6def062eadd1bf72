package choice

import (
	"github.com/compono-go/compono/internal/mix"
	"github.com/compono-go/compono/seed"
)

// Mood is the temperament of one case: how large it is, which kinds of value it
// favours, and a small pool of values that its leaves may repeat. A bug that
// needs many things of one kind at once is rare under an even mixture, and
// common in the cases that favour that kind.
type Mood uint64

// MoodOf returns the temperament of the case that has the given root seed.
func MoodOf(root seed.Seed) Mood {
	r := mix.Split(root ^ 0x6d6f6f64)
	return Mood(r.Next())
}

// Room returns the size allowance of the root value.
func (m Mood) Room() int { return [8]int{8, 8, 32, 32, 32, 64, 64, 256}[m&7] }
