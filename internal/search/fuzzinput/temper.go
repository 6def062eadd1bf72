package fuzzinput

import "github.com/compono-go/compono/internal/data/mix"

// A temper is how often, in 16ths, a choice departs from the ordinary
// distribution in each way. Inputs differ in it, since a bug that needs four
// words at once is common only where words are common.
type temper struct {
	words    uint8 // takes a word of the dictionary
	copies   uint8 // copies an earlier leaf
	literals uint8 // takes a literal of the input
	growth   uint8 // makes a long collection
	depth    uint8 // shapes a recursive value with no regard to its room
}

// evenTemper is that of a choice which a tag has reseeded.
var evenTemper = temper{words: 8, copies: 3, literals: 3, growth: 6, depth: 13}

// bareTemper is that of an input with no head, whose seed is zero.
var bareTemper = temper{words: 12, literals: 16}

var tempers = [8]temper{
	bareTemper,
	{growth: 8, depth: 16},
	{words: 4, copies: 1, literals: 1},
	{words: 8, copies: 2, growth: 8, depth: 12},
	{words: 12},
	{words: 14, copies: 1, growth: 12},
	{words: 15, growth: 4},
	{words: 8, copies: 8},
}

func temperOf(seed uint64) temper { return tempers[seed>>40%uint64(len(tempers))] }

// motifOf returns the dice that all leaves of a name may share. In half of all
// inputs half of the names do so, which gives many different operations on one key.
func motifOf(name string, seed uint64) (dice mix.Split, repeats bool) {
	if name == "" || seed>>43&1 == 0 {
		return 0, false
	}
	h := hash(uint64(len(name))<<16|uint64(name[0])<<8|uint64(name[len(name)-1]), seed)
	return mix.Split(h), h&1 == 0
}
