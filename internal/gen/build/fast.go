package build

import (
	"encoding/binary"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/seed"
)

// fastest returns what fills n's slot in the fewest steps when there is no
// chooser. It gives the very values that n gives.
func fastest(n Node) filler {
	switch n := n.(type) {
	case *Ruled:
		return fastest(n.Node)
	case *Link:
		if n.Cycle == nil {
			return fastest(n.Node)
		}
	case *Scalar:
		return n.fastest()
	}
	return n
}

type number Scalar

func (n *number) fill(b *builder, dst memory.Slot, s seed.Seed) {
	n.StoreBits(dst, n.Domain.SampleBits(b.place(s)))
}

type fixtureNumber struct {
	grid choice.Grid
	Scalar
}

func (n *fixtureNumber) fill(b *builder, dst memory.Slot, s seed.Seed) {
	switch {
	case b.at.SimplestOnly:
		n.Scalar.fill(b, dst, s)
	case n.Size == 8:
		*memory.Ref[uint64](dst) = n.grid.Sample(s)
	default:
		n.StoreBits(dst, n.grid.Sample(s))
	}
}

// Strings are cut from blocks, which saves an allocation for each. A string that
// is kept holds on to its block, so blocks are small.
const (
	textBlock   = 1024
	textReserve = 32
)

// block returns the unused rest of the current block.
func (b *builder) block() []byte {
	if len(b.text)-b.textUsed < textReserve {
		b.text, b.textUsed = make([]byte, textBlock), 0
	}
	return b.text[b.textUsed:]
}

type text Scalar

func (n *text) fill(b *builder, dst memory.Slot, s seed.Seed) {
	block := b.block()
	made := n.Domain.AppendText(block[:0], b.place(s))
	b.chargeBytes(len(made))
	if cap(made) == cap(block) { // otherwise it outgrew the block
		b.textUsed += len(made)
	}
	*memory.Ref[string](dst) = memory.Freeze(made)
}

type fixtureWord Scalar

func (n *fixtureWord) fill(b *builder, dst memory.Slot, s seed.Seed) {
	if b.at.SimplestOnly {
		(*Scalar)(n).fill(b, dst, s)
		return
	}
	word, r := b.block()[:choice.FixtureText], mix.Split(s)
	binary.LittleEndian.PutUint64(word, choice.FixtureWord(r.Next()))
	b.textUsed += choice.FixtureText
	*memory.Ref[string](dst) = memory.Freeze(word)
}
