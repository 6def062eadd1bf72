package plan

import (
	"encoding/binary"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/seed"
)

// fastest returns what fills n's slot in the fewest steps when there is no
// chooser. It gives the very values that n gives.
func fastest(n node) filler {
	switch n := n.(type) {
	case *ruledNode:
		return fastest(n.node)
	case *link:
		if !n.vertex.cyclic {
			return fastest(n.node)
		}
	case *scalarNode:
		return n.fastest()
	}
	return n
}

func (n *scalarNode) fastest() filler {
	switch d := n.domain; {
	case d.Options != nil || d.Language != nil || d.Sampler != nil || d.Kind == choice.Bytes:
		return n
	case d.Kind == choice.Text && d.Fixture && d.FixtureSize() == choice.FixtureText:
		return (*tameWord)(n)
	case d.Kind == choice.Text:
		return (*text)(n)
	case d.Fixture:
		if steps, ok := d.Grid(); ok {
			return &tameNumber{steps, *n}
		}
	}
	return (*number)(n)
}

type number scalarNode

func (n *number) fill(b *builder, dst slot, s seed.Seed) {
	n.storeBits(dst, n.domain.SampleBits(b.place(s)))
}

type tameNumber struct {
	steps choice.Grid
	scalarNode
}

func (n *tameNumber) fill(b *builder, dst slot, s seed.Seed) {
	switch {
	case b.at.SimplestOnly:
		n.scalarNode.fill(b, dst, s)
	case n.size == 8:
		*ref[uint64](dst) = n.steps.Sample(s)
	default:
		n.storeBits(dst, n.steps.Sample(s))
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

type text scalarNode

func (n *text) fill(b *builder, dst slot, s seed.Seed) {
	block := b.block()
	made := n.domain.AppendText(block[:0], b.place(s))
	if cap(made) == cap(block) { // otherwise it outgrew the block
		b.textUsed += len(made)
	}
	*ref[string](dst) = frozen(made)
}

type tameWord scalarNode

func (n *tameWord) fill(b *builder, dst slot, s seed.Seed) {
	if b.at.SimplestOnly {
		(*scalarNode)(n).fill(b, dst, s)
		return
	}
	word, r := b.block()[:choice.FixtureText], mix.Split(s)
	binary.LittleEndian.PutUint64(word, choice.FixtureWord(r.Next()))
	b.textUsed += choice.FixtureText
	*ref[string](dst) = frozen(word)
}
