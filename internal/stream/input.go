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
// in the hands of the mutator. An input with no head is one literal that every
// string takes, just as a raw target would. Pins come from [Encode].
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
	minHead = 16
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
	head     []byte
	first    [256]int32 // where in head each tag first occurs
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
		literal, head, rest = data, nil, nil
	}
	in.literals = append(in.literals, literal)
	in.indexHead(head)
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

func (in *input) indexHead(head []byte) {
	in.seed, in.head, in.first = 0, nil, noTags
	if head != nil {
		in.seed, in.head = hash(littleEndian(head[:seedSize]), 0), head[seedSize:]
	}
	for i := len(in.head) - 1; i >= 0; i-- {
		in.first[in.head[i]] = int32(i)
	}
}

// tagged returns the first tag that a choice answers to, with the bytes after it.
// The seed picks the tags too, so two choices that share one do not in every input.
func (in *input) tagged(key uint64) (record uint64, ok bool) {
	tags, at := hash(key, in.seed), int32(absent)
	for range Tags {
		at, tags = min(at, in.first[byte(tags)]), tags>>8
	}
	if at == absent {
		return 0, false
	}
	return littleEndian(in.head[at:min(int(at)+Record, len(in.head))]), true
}

var Tags, Record = 4, 3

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
