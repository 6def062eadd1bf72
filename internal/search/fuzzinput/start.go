package fuzzinput

import (
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/seed"
)

// startTags is long enough that few mutations hit the seed, and so change everything.
const startTags = 128

// Starts returns the inputs that fuzzing starts from. They are few, as the fuzzer
// gives each a turn in every round.
func Starts(s seed.Seed) [][]byte {
	r := mix.Split(s)
	return [][]byte{
		// Here every mutation goes to the text of strings, and in the next to tags.
		{},
		appendHeader(nil, &r, startTags),
		// This decodes to the value of the first, but has room for tags to vary it.
		append([]byte{partMark}, make([]byte, seedSize+startTags)...),
	}
}

// AppendRandom appends a random input to data. Most have few tags, so that most
// choices keep the profile of the input's seed.
func AppendRandom(data []byte, s seed.Seed) []byte {
	r := mix.Split(s)
	data = appendNoise(data, &r, r.Below(12))
	data = appendHeader(data, &r, 1<<r.Below(6))
	for range r.Below(3) {
		data = appendNoise(append(data, partMark), &r, r.Below(24))
	}
	return data
}

func appendHeader(data []byte, r *mix.Split, tags int) []byte {
	data = appendNoise(append(data, partMark), r, seedSize+tags)
	for range minHeader - seedSize - tags {
		data = append(data, data[len(data)-1]) // padding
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
