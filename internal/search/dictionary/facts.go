package dictionary

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/compono-go/compono/internal/data/choice"
)

// A fact says that an input is compared with an atom, or that it receives one.
type fact struct {
	verb        verb
	input, with atom
}

type verb uint8

const (
	compared verb = iota
	// receives says that the input is a field or a type, and the other is put in it.
	receives
)

// A function is a summary that each call fills in with its own arguments. So a
// helper such as within(n, lo, hi) does not mix up the bounds of its callers.
type function struct {
	facts  []fact // those that involve a parameter
	known  map[fact]bool
	result value
	// declarations counts the methods that have this name.
	declarations int
}

func newFunction() *function { return &function{known: map[fact]bool{}} }

const (
	maxFunctionFacts = 256
	// maxReach bounds the fields that one field takes words from, nearest first.
	maxReach = 6
	// maxHeld is the most constants that a field can hold and still count as a
	// setting, such as Config.Max, whose values are words for what it is compared with.
	maxHeld = 4
)

// facts is what the passes over the source have learned.
type facts struct {
	// globals and functions are keyed by import path and name, methods by name alone.
	globals   map[string]value
	functions map[string]*function
	// pass counts from 1. Only the last one fills the rest.
	pass  int
	words *Dictionary
	keys  []string            // in the order of their first mention
	flows map[string][]string // the fields and types that a field's value goes into
	holds map[string]value    // the constants that are put in a field
}

func newFacts() *facts {
	return &facts{
		globals: map[string]value{}, functions: map[string]*function{},
		words: newDictionary(), flows: map[string][]string{}, holds: map[string]value{},
	}
}

// relate records a fact for each pair of an input and an atom.
func (r *reader) relate(v verb, inputs, with value) {
	for _, a := range inputs {
		for _, b := range with {
			r.note(r.function, fact{v, a, b})
		}
	}
}

func (r *reader) compare(x, y value) {
	r.relate(compared, x, y)
	r.relate(compared, y, x)
}

// note records a fact that is met in the function in. One about a parameter goes into
// the function's summary, to be noted again for the arguments of each call.
func (k *facts) note(in *function, f fact) {
	switch {
	case !f.input.isInput() || f.input == f.with:
	case f.input.kind == parameter || f.with.kind == parameter:
		if len(in.facts) < maxFunctionFacts && !in.known[f] {
			in.known[f] = true
			in.facts = append(in.facts, f)
		}
	case k.pass < passes, f.verb == receives && !isField(f.input.text):
	case f.verb == compared:
		k.mention(f.input.text)
		file := func(role Role, word choice.Value) { k.words.add(f.input.text, role, word) }
		suggest(f.input, f.with, file)
	case !f.with.isInput():
		k.holds[f.input.text] = addTo(k.holds[f.input.text], f.with, maxAtoms)
	case f.with.view <= part:
		k.mention(f.with.text)
		k.flows[f.with.text] = addTo(k.flows[f.with.text], f.input.text, maxReach)
	}
}

func (k *facts) mention(key string) {
	if k.words.words[key] == nil {
		k.words.words[key] = new(Words)
		k.keys = append(k.keys, key)
	}
}

// dictionary gives each key its own words, those of the fields and types that it
// flows into, and the constants that its peers hold.
func (k *facts) dictionary() *Dictionary {
	d := newDictionary()
	for _, key := range k.keys {
		file := func(role Role, word choice.Value) {
			d.add(key, role, word)
			d.add("", role, word)
		}
		reached := []string{key}
		for i := 0; i < len(reached); i++ {
			for _, next := range k.flows[reached[i]] {
				reached = addTo(reached, next, maxReach)
			}
			k.export(reached[i], file)
		}
	}
	return d
}

// export files the words of one key, and the constants that its peers hold.
func (k *facts) export(key string, file func(Role, choice.Value)) {
	words := k.words.Lookup(key)
	if words == nil {
		return
	}
	for role, list := range words {
		for _, word := range list {
			file(Role(role), word)
		}
	}
	for _, peer := range words[Peer] {
		if held := k.holds[peer.Text]; len(held) <= maxHeld {
			for _, constant := range held {
				suggest(nameAtom(key), constant, file)
			}
		}
	}
}

// unixEpoch is 1970 in seconds since Go's zero time.
const unixEpoch = 62135596800

// suggest files the words that would make an input meet what it is compared with.
func suggest(input, with atom, file func(Role, choice.Value)) {
	switch {
	case with.isInput():
		if input.view <= element && with.view <= element && isField(input.text) == isField(with.text) {
			file(Peer, choice.TextValue(with.text))
		}
	case with.kind == typeConstant:
		file(Type, choice.TextValue(with.text))
	case with.kind == textConstant && input.view == part:
		if with.text != "" {
			file(Piece, choice.TextValue(with.text))
		}
	case with.kind == textConstant:
		file(Whole, choice.TextValue(with.text))
	case with.kind == instantConstant:
		file(Instant, instantValue(with.n))
	case input.scale != 1 || input.offset != 0:
		suggestNumber(input.view, with.withNumber(with.float()*input.scale+input.offset), file)
	default:
		suggestNumber(input.view, with, file)
	}
}

func suggestNumber(through view, c atom, file func(Role, choice.Value)) {
	if c.kind == floatConstant && c.f == math.Trunc(c.f) && math.Abs(c.f) < 1<<63 {
		c = integerAtom(int64(c.f))
	}
	switch {
	case through == seconds:
		file(Span, choice.IntValue(int64(c.float())))
		file(Number, choice.IntValue(int64(c.float()*1e9)))
	case c.kind == floatConstant:
		file(Number, choice.FloatValue(c.f))
	case through == length:
		file(Length, choice.IntValue(c.n))
	case through == decimal:
		file(Piece, choice.TextValue(strconv.FormatInt(c.n, 10)))
	case through == year:
		file(Instant, instantValue(time.Date(int(c.n), 1, 1, 0, 0, 0, 0, time.UTC).Unix()))
		file(Instant, instantValue(time.Date(int(c.n)+1, 1, 1, 0, 0, -1, 0, time.UTC).Unix()))
	case through == unix:
		file(Instant, instantValue(c.n))
	case c.kind == durationConstant:
		file(Span, choice.IntValue(c.n/1e9))
		file(Number, choice.IntValue(c.n))
	case c.kind == charConstant:
		file(Piece, choice.TextValue(string(rune(c.n))))
		file(Number, choice.IntValue(c.n))
	default:
		file(Number, choice.IntValue(c.n))
		if through != whole && c.n >= 0 {
			suggestBytes(uint64(c.n), file)
		}
	}
}

// suggestBytes files a number as a binary format may hold it, in both byte orders.
func suggestBytes(n uint64, file func(Role, choice.Value)) {
	size := 1
	for size < 8 && n>>(8*size) != 0 {
		size *= 2
	}
	packed := binary.LittleEndian.AppendUint64(nil, n)[:size]
	file(Piece, choice.TextValue(string(packed)))
	slices.Reverse(packed)
	file(Piece, choice.TextValue(string(packed)))
}

func instantValue(unix int64) choice.Value {
	return choice.Value{Kind: choice.Instant, Bits: uint64(unix + unixEpoch)}
}
