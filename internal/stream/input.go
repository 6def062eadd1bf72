// Package stream turns a fuzzer's bytes into choices, and a recipe into bytes.
//
// The format is private, and made for a mutator that knows nothing of it. No
// choice depends on how many bytes the choices before it took, so a mutation
// changes a few choices and leaves the others alone, even when it inserts bytes
// or makes a list longer. Marks cut an input into three kinds of part:
//
//	literal  text: the bytes before the head, or those after a later partMark
//	head     the bytes after the first partMark
//	pin      the bytes after a pinMark: the key of one choice, then its exact value
//
// The head starts with a seed, which decides every choice that nothing else
// does. Each later byte of it is a tag. A choice answers to a few of the 256
// tags, picked by its position in the value, and the bytes that follow the first
// of them reseed it. So a mutation reaches any one choice equally often, in a
// type of ten leaves or of a thousand.
//
// A choice's seed may tell it to take a literal as it stands, which puts a string
// in the hands of the mutator. An input with no head is one literal, which the
// strings take just as a raw target would. Pins come from [Encode].
package stream

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/compono-go/compono/internal/mix"
)

const (
	// The marks never occur in UTF-8, and the mutator has no liking for them.
	pinMark  = 0xc0
	partMark = 0xc1

	seedSize = 3
	// minHead keeps inputs with a stub of a head out of the corpus. They earn their
	// first steps by luck with the seed, and then have no room for tags.
	minHead = 32
	// An input with no head has tags too, or it could not follow up the coverage that
	// it earns. They start past the bytes in which a parser looks for magic numbers.
	untagged = 16
	// With these, one mutation reseeds about one choice in twenty. More would spoil
	// too many of the choices that an input has right already.
	tagsPerChoice = 8
	recordSize    = 3
	startTags     = 56

	// A key has seven bits in each byte, which keeps the marks out of it.
	keySize = 5
	keyMask = 0x7f7f7f7f7f

	// MaxInput is how many bytes of an input count. The rest are ignored.
	MaxInput = 1 << 20

	absent = math.MaxInt32
)

// An input is an index of the parts of a fuzzer's bytes.
type input struct {
	seed     uint64
	tags     []byte
	first    [256]int32 // where in tags each tag first occurs
	literals [][]byte
	pins     [][]byte
	pinIndex map[uint64]int
}

func (in *input) parse(data []byte) {
	in.literals, in.pins = in.literals[:0], in.pins[:0]
	clear(in.pinIndex)
	literal, rest, _ := bytes.Cut(data, []byte{partMark})
	head, rest := cutAtMark(rest)
	if len(head) < minHead {
		literal, rest = data, nil
		in.index(0, data[min(len(data), untagged):])
	} else {
		in.index(hash(littleEndian(head[:seedSize]), 0), head[seedSize:])
	}
	in.literals = append(in.literals, literal)
	for len(rest) > 0 {
		mark := rest[0]
		var part []byte
		switch part, rest = cutAtMark(rest[1:]); {
		case mark == partMark:
			in.literals = append(in.literals, part)
		case len(part) >= keySize:
			in.pinIndex[littleEndian(part[:keySize])] = len(in.pins)
			in.pins = append(in.pins, part)
		}
	}
}

func cutAtMark(data []byte) (part, rest []byte) {
	for i, b := range data {
		if isMark(b) {
			return data[:i], data[i:]
		}
	}
	return data, nil
}

func isMark(b byte) bool { return b&^1 == pinMark }

var noTags = func() (first [256]int32) {
	for i := range first {
		first[i] = absent
	}
	return first
}()

func (in *input) index(seed uint64, tags []byte) {
	in.seed, in.tags, in.first = seed, tags, noTags
	for i := len(in.tags) - 1; i >= 0; i-- {
		in.first[in.tags[i]] = int32(i)
	}
}

// tagged returns the first tag that a choice answers to, with the bytes after it.
// The seed picks the tags too, so two choices that share one do not in every input.
func (in *input) tagged(key uint64) (record uint64, ok bool) {
	tags, at := hash(key, in.seed), int32(absent)
	for range tagsPerChoice {
		at, tags = min(at, in.first[byte(tags)]), tags>>8
	}
	if at == absent {
		return 0, false
	}
	return littleEndian(in.tags[at:min(int(at)+recordSize, len(in.tags))]), true
}

// littleEndian reads up to eight bytes as a number.
func littleEndian(b []byte) uint64 {
	var word [8]byte
	copy(word[:], b)
	return binary.LittleEndian.Uint64(word[:])
}

func hash(a, b uint64) uint64 {
	r := mix.Split(a ^ b*0xd1342543de82ef95)
	return r.Next()
}
