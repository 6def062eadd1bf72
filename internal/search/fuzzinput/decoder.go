package fuzzinput

import (
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/search/dictionary"
	"github.com/compono-go/compono/seed"
)

// Root is the seed to build with, for a [Decoder] and an [Encoder] alike. They use
// the seeds that fork from it only to tell positions apart. Its size budget is the
// largest that an input may want; an input's own bias can lower it.
var Root = func() (s seed.Seed) {
	for choice.BiasOf(s).Budget() != rootBudget {
		s++
	}
	return s
}()

const rootBudget = 64

// A value may have one element and one byte of text for each byte of its input, and
// this many more. Past that, collections are as short and recursion as shallow as they can be.
const (
	spareElements = 2048
	spareText     = 1 << 16
)

// Decoder is a [choice.Chooser] that answers from a fuzzer's bytes. Every input
// gives every choice an answer. A case starts at each Root step, and includes what
// a body draws after the root was left. It is not safe for concurrent use.
type Decoder struct {
	in     input
	size   int
	salted bool // see [NewLibFuzzerDecoder]

	// The state of one case.
	position   position
	names      names
	script     script
	history    []leaf // the leaves so far, for later ones to copy
	lastPin    int    // the index of the latest pin that a choice took
	recursions int    // how many choices went on with a recursion
	// elements and text are how many more the value may have.
	elements, text int

	// The state of one choice, kept here to keep it off the heap.
	place   choice.Place
	rng     mix.Split
	profile profile
	scratch []byte
}

// NewDecoder returns a decoder for Go's fuzzer, which begins with [Starts]. It offers
// the words of dict, which may be nil. An input decodes alike in all decoders whose
// dictionaries are equal.
func NewDecoder(dict *dictionary.Dictionary) *Decoder {
	return &Decoder{in: input{pinIndex: map[uint64]int{}}, names: newNames(dict)}
}

// NewLibFuzzerDecoder returns a decoder for a fuzzer that begins with a few random
// bytes, and lets those give varied values. Beside [Starts] that does harm: a tiny
// input earns coverage by luck, and then has no room for the tags of the next step.
func NewLibFuzzerDecoder() *Decoder {
	d := NewDecoder(nil)
	d.salted = true
	return d
}

// Reset makes data the input of the cases that follow. The decoder reads data
// during them, but never writes to it, and no value shares memory with it.
func (d *Decoder) Reset(data []byte) {
	d.size = min(len(data), MaxInput)
	d.in.parse(data[:d.size])
	d.startCase()
}

func (d *Decoder) startCase() {
	d.position, d.history, d.lastPin, d.recursions = position{}, d.history[:0], -1, 0
	d.elements, d.text = spareElements+d.size, spareText+d.size
	d.names.reset()
	d.script.reset()
}

// Enter implements [choice.Chooser].
func (d *Decoder) Enter(step choice.Step) {
	if step.Kind == choice.Root {
		d.startCase()
	}
	d.script.enter(step, d.names.depth(), d.in.script)
	d.names.enter(step)
}

// Leave implements [choice.Chooser].
func (d *Decoder) Leave() error {
	d.names.leave()
	d.script.leave(d.names.depth())
	return nil
}

// Pinned implements [choice.Chooser]. A mutation may have changed any pin, so none
// is binding, and a rejected value is always tried again.
func (d *Decoder) Pinned() bool { return false }

// Choose implements [choice.Chooser].
func (d *Decoder) Choose(dom *choice.Domain, at *choice.Place) (choice.Value, error) {
	key := d.position.key(at)
	v, ok := d.pinned(key, dom)
	if !ok {
		d.seedChoice(key, dom, at)
		if v = d.generate(dom); v.Kind == choice.Instant && !at.SimplestOnly {
			v = d.moveInstant(v, key, dom)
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
		if dom.Operations {
			d.script.begin(key, d.names.depth())
		}
	case choice.Pointer, choice.Variant:
		if dom.Cyclic {
			d.elements--
		}
	case choice.Nil, choice.Bool:
	default:
		if d.text -= len(v.Text); !dom.Position {
			d.remember(v)
		}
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
	return p.keyAt(uint64(at.Seed), at)
}

// keyAt returns the key that the latest choice would have at another path.
func (p *position) keyAt(path uint64, at *choice.Place) uint64 {
	return hash(path, p.nth|uint64(at.Attempt)<<32)
}

// seedChoice works out which bytes of the input decide a choice that has no pin: the
// header's seed, and either the choice's tags or its step of the script. From them it
// sets the random numbers, the profile, and the place for the default distribution.
func (d *Decoder) seedChoice(key uint64, dom *choice.Domain, at *choice.Place) {
	var mutated bool
	d.place, d.profile = *at, profiles[d.in.seed>>40%uint64(len(profiles))]
	d.place.Bias = choice.Bias(d.in.seed)
	if path, scripted := d.script.path(dom, at.Attempt); scripted {
		d.rng = mix.Split(d.position.keyAt(path, at) ^ d.in.seed)
		mutated = d.chance(mutatedStep) || d.profile == rawProfile
	} else {
		tags := d.in.tagged(key)
		d.rng, mutated = mix.Split(hash(key^d.in.seed, tags^d.extraEntropy(dom))), tags != 0
	}
	switch shared, repeats := repeatingRNG(d.names.innermost(), d.in.seed); {
	case repeats && d.names.inCollection() && dom.Kind < choice.Pointer && at.Attempt == 0 && (!mutated || d.chance(keepRepeating)):
		d.rng = shared
	case mutated:
		d.profile = mutatedProfile
		if d.chance(ownBias) {
			d.place.Bias = choice.Bias(d.rng.Next())
		}
	}
	d.place.Seed = seed.Seed(d.rng.Next())
}

// extraEntropy returns what varies a choice besides the header.
func (d *Decoder) extraEntropy(dom *choice.Domain) (bits uint64) {
	if d.salted && dom.Kind != choice.Text && dom.Kind != choice.Bytes {
		bits = d.in.salt
	}
	if next := d.lastPin + 1; next < len(d.in.pins) {
		// If a mutation has changed the key of this choice's pin, that pin is the next
		// one. Mixing its key in gives another value for each such mutation.
		bits ^= littleEndian(d.in.pins[next][:keySize])
	}
	return bits
}

// repeatingRNG returns random numbers that all leaves of one name may share, so that
// they are equal. In half of all inputs half of the names do so, which gives many
// different operations on one key.
func repeatingRNG(name string, seed uint64) (rng mix.Split, repeats bool) {
	if name == "" || seed>>43&1 == 0 {
		return 0, false
	}
	h := hash(uint64(len(name))<<16|uint64(name[0])<<8|uint64(name[len(name)-1]), seed)
	return mix.Split(h), h&1 == 0
}

// generate makes a choice that has no pin.
func (d *Decoder) generate(dom *choice.Domain) choice.Value {
	at := &d.place
	if at.Attempt > 0 && d.chance(retryDefault+odds(min(at.Attempt, int(always)))) {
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
		return d.generateText(dom)
	case choice.Int, choice.Uint, choice.Instant, choice.Float:
		if v, ok := d.number(dom); ok {
			return v
		}
	}
	return dom.Sample(at)
}
