package stream

import (
	"github.com/compono-go/compono/internal/mix"
	"github.com/compono-go/compono/seed"
)

var StartHead, StartLit = 24, 4

// Starts returns the inputs that fuzzing starts from. They are few, as the fuzzer
// gives each one a turn in every round.
func Starts(s seed.Seed) [][]byte {
	r := mix.Split(s)
	start := func(want temper, tags int) []byte {
		for {
			head := appendHead(nil, seed.Seed(r.Next()), tags)
			if temperOf(seedOf(head)) == want {
				return appendNoise(append(head, literalMark), &r, StartLit)
			}
		}
	}
	// In the first, nearly every mutation goes to the text of every string.
	return [][]byte{start(literalTemper, 0), start(tempers[3], StartHead)}
}

// AppendRandom appends a random input to data.
func AppendRandom(data []byte, s seed.Seed) []byte {
	r := mix.Split(s)
	data = appendHead(data, seed.Seed(r.Next()), 2<<r.Below(5))
	for range r.Below(3) {
		data = appendNoise(append(data, literalMark), &r, r.Below(16))
	}
	return data
}

func appendHead(data []byte, s seed.Seed, tags int) []byte {
	r := mix.Split(s)
	return appendNoise(data, &r, seedSize+tags)
}

// appendNoise appends n random bytes that are not marks.
func appendNoise(data []byte, r *mix.Split, n int) []byte {
	for n > 0 {
		if b := byte(r.Next()); !isMark(b) {
			data, n = append(data, b), n-1
		}
	}
	return data
}
