package stream

import (
	"github.com/compono-go/compono/internal/mix"
	"github.com/compono-go/compono/seed"
)

var StartHead, StartLit = 24, 1

// Starts returns the inputs that fuzzing starts from. They are few, as the fuzzer
// gives each one a turn in every round.
func Starts(s seed.Seed) [][]byte {
	r := mix.Split(s)
	starts := [][]byte{{}}
	for range StartLit {
		starts = append(starts, appendHead(nil, &r, StartHead))
	}
	return starts
}

// AppendRandom appends a random input to data.
func AppendRandom(data []byte, s seed.Seed) []byte {
	r := mix.Split(s)
	data = appendNoise(data, &r, r.Below(12))
	data = appendHead(data, &r, 2<<r.Below(5))
	for range r.Below(3) {
		data = appendNoise(append(data, partMark), &r, r.Below(24))
	}
	return data
}

func appendHead(data []byte, r *mix.Split, tags int) []byte {
	data = appendNoise(append(data, partMark), r, seedSize+tags)
	for range minHead - seedSize - tags {
		data = append(data, data[len(data)-1]) // a tag counts only once
	}
	return data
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

var X, MaxRoom = 3, 0
