package fuzzinput

import (
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/search/dictionary"
	"github.com/compono-go/compono/seed"
)

// Root is the seed to build with. The seeds that fork from it name the positions,
// and it allows the most room that an input may want.
var Root = func() (s seed.Seed) {
	for choice.BiasOf(s).Budget() != rootRoom {
		s++
	}
	return s
}()

const rootRoom = 64

// What a value may have beyond one element and one byte for each byte of input.
// Past that, collections are as short and recursion as shallow as they can be.
const (
	spareElements = 2048
	spareText     = 1 << 16
)

// Decoder is a [choice.Chooser] that answers from a fuzzer's bytes. Every input
// gives every choice an answer. It is not safe for concurrent use.
type Decoder struct {
	in   input
	size int
	// salted lets a few bytes give varied values. Where there are [Starts] that does
	// harm: such an input earns a step by luck, and has no room for the tags of the next.
	salted   bool
	position position
	names    names
	// history has the leaves so far, for later ones to copy.
	history []leaf
	lastPin int
	// recursions counts the choices that went on with a recursion.
	recursions int
	// elements and text are what is left of the allowances.
	elements, text int

	// The rest is the state of one choice, kept here to keep it off the heap.
	place   choice.Place
	dice    mix.Split
	temper  temper
	scratch []byte
}

// NewDecoder returns a decoder that offers the words of dict. An input decodes alike
// in all decoders whose dictionaries are equal. A nil dict is for inputs from outside
// Go's engine, such as libFuzzer's, which have neither words nor [Starts].
func NewDecoder(dict *dictionary.Dictionary) *Decoder {
	return &Decoder{in: input{pinIndex: map[uint64]int{}}, salted: dict == nil, names: newNames(dict)}
}

// Reset makes data the input of the builds that follow. The decoder reads data
// during them, but never writes to it, and no value shares memory with it.
func (d *Decoder) Reset(data []byte) {
	d.size = min(len(data), MaxInput)
	d.in.parse(data[:d.size])
}

// Enter implements [choice.Chooser].
func (d *Decoder) Enter(step choice.Step) {
	if step.Kind == choice.Root {
		d.position, d.history, d.lastPin, d.recursions = position{}, d.history[:0], -1, 0
		d.names.reset()
		d.elements, d.text = spareElements+d.size, spareText+d.size
	}
	d.names.enter(step)
}

// Leave implements [choice.Chooser].
func (d *Decoder) Leave() error {
	d.names.leave()
	return nil
}

// Pinned implements [choice.Chooser]. A mutated pin binds nobody, so a rejected
// value is always tried again.
func (d *Decoder) Pinned() bool { return false }

// Choose implements [choice.Chooser].
func (d *Decoder) Choose(dom *choice.Domain, at *choice.Place) (choice.Value, error) {
	key := d.position.key(at)
	v, ok := d.pinned(key, dom)
	if !ok {
		d.roll(key, dom, at)
		if v = d.invent(dom); v.Kind == choice.Instant && !at.SimplestOnly {
			v = d.retime(v, key, dom)
		}
	}
	if dom.Cyclic && v.Kind != choice.Nil {
		d.recursions++
	}
	switch v.Kind {
	case choice.Length:
		if int(v.Bits) > d.elements {
			v.Bits = max(dom.Min, uint64(max(0, d.elements)))
		}
		d.elements -= int(v.Bits)
	case choice.Pointer, choice.Variant:
		if dom.Cyclic {
			d.elements--
		}
	case choice.Nil, choice.Bool:
	default:
		d.text -= len(v.Text)
		d.remember(v)
	}
	return v, nil
}

// A position gives each choice a key that the choices elsewhere do not change.
type position struct {
	seed seed.Seed
	// nth tells apart the choices at one path, such as a pointer and its number.
	nth uint64
}

func (p *position) key(at *choice.Place) uint64 {
	if p.nth++; at.Seed != p.seed {
		p.seed, p.nth = at.Seed, 1
	}
	return hash(uint64(at.Seed), p.nth|uint64(at.Attempt)<<32)
}

// roll sets the dice, the temper and the place of a choice.
func (d *Decoder) roll(key uint64, dom *choice.Domain, at *choice.Place) {
	record := d.in.tagged(key)
	tagged := record != 0
	if d.salted && dom.Kind != choice.Text && dom.Kind != choice.Bytes {
		record ^= d.in.salt
	}
	if next := d.lastPin + 1; next < len(d.in.pins) {
		// If this choice has lost its pin to a mutation, the next pin is the wreck of
		// it. Thus each such mutation gives another value.
		record ^= littleEndian(d.in.pins[next][:keySize])
	}
	d.dice, d.place, d.temper = mix.Split(hash(key^d.in.seed, record)), *at, temperOf(d.in.seed)
	d.place.Bias = choice.Bias(d.in.seed)
	switch motif, repeats := motifOf(d.names.innermost(), d.in.seed); {
	case repeats && d.names.inCollection() && dom.Kind < choice.Pointer && at.Attempt == 0 && (!tagged || d.chance(12)):
		d.dice = motif
	case tagged:
		// No temperament may put a value out of a mutation's reach.
		d.temper = evenTemper
		if d.chance(8) {
			d.place.Bias = choice.Bias(d.dice.Next())
		}
	}
	d.place.Seed = seed.Seed(d.dice.Next())
}

// invent makes a choice that no pin makes.
func (d *Decoder) invent(dom *choice.Domain) choice.Value {
	at := &d.place
	if at.Attempt > 0 && d.chance(uint8(min(3+at.Attempt, 16))) {
		// Whatever was rejected may be the literal, which every attempt would take again.
		at.SimplestOnly = at.SimplestOnly || d.elements <= 0 || d.text <= 0
		return dom.Sample(at)
	}
	switch dom.Kind {
	case choice.Pointer, choice.Variant, choice.Length:
		at.SimplestOnly = at.SimplestOnly || d.elements <= 0
		if v, ok := d.structure(dom); ok {
			return v
		}
	case choice.Text, choice.Bytes:
		at.SimplestOnly = at.SimplestOnly || d.text <= 0
		return d.inventText(dom)
	case choice.Int, choice.Uint, choice.Instant, choice.Float:
		if v, ok := d.number(dom); ok {
			return v
		}
	}
	return dom.Sample(at)
}

// chance reports true in the given number of cases out of 16.
func (d *Decoder) chance(sixteenths uint8) bool { return uint8(d.dice.Next()>>60) < sixteenths }
