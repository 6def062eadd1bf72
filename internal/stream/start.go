package stream

import (
	"github.com/compono-go/compono/internal/mix"
	"github.com/compono-go/compono/seed"
)

// Starts returns the inputs that fuzzing starts from: one in which every mutation
// goes to the text of strings, and one in which it goes to tags. More would only
// thin out the turns that the fuzzer gives to each input.
func Starts(s seed.Seed) [][]byte {
	r := mix.Split(s)
	return [][]byte{{}, appendHead(nil, &r, startTags)}
}

// AppendRandom appends a random input to data. Most have few tags, so that the
// temper of their seed shows.
func AppendRandom(data []byte, s seed.Seed) []byte {
	r := mix.Split(s)
	data = appendNoise(data, &r, r.Below(12))
	data = appendHead(data, &r, 1<<r.Below(6))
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
