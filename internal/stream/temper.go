package stream

// A temper is how often, in 16ths, a choice departs from the ordinary
// distribution in each way. Inputs differ in it, since a bug that needs four
// words at once is common only where words are common.
type temper struct {
	words    uint8 // takes a word of the dictionary
	copies   uint8 // copies an earlier leaf
	literals uint8 // takes a literal of the input
	growth   uint8 // goes on with a recursion as if it were at the top
}

// evenTemper is that of a choice which a tag has reseeded.
var evenTemper = temper{words: 8, copies: 3, literals: 3, growth: 4}

var tempers = [8]temper{
	{},
	{words: 4, copies: 1, literals: 1},
	{words: 8, copies: 2},
	{words: 12},
	{words: 14, copies: 1},
	{words: 15},
	{words: 8, copies: 12},
	literalTemper,
}

var literalTemper = temper{literals: 16}

func temperOf(seed uint64) temper { return tempers[seed>>40%uint64(len(tempers))] }
