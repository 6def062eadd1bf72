package stream

// A temper is how often, in 16ths, a choice departs from the ordinary
// distribution in each way. Inputs differ in it, since a bug that needs four
// words at once is common only where words are common.
type temper struct {
	words    uint8 // takes a word of the dictionary
	copies   uint8 // copies an earlier leaf
	literals uint8 // takes a literal of the input
	novelty  uint8 // is new, though its name [repeats]
	growth   uint8 // goes on with a recursion as if it were at the top
}

// evenTemper is that of a choice which a tag has reseeded.
var evenTemper = temper{words: 8, copies: 3, literals: 3, novelty: 7, growth: 4}

var tempers = [8]temper{
	{words: 12, literals: 16}, // that of an input with no head
	{},
	{words: 4, copies: 1, literals: 1},
	{words: 8, copies: 2},
	{words: 12},
	{words: 14, copies: 1},
	{words: 15},
	{words: 8, copies: 12},
}

// repeats reports whether the leaves of a name tend to repeat in the input of the
// given seed. That gives many different operations on one key.
func repeats(name string, seed uint64) bool {
	if name == "" || seed>>43&1 == 0 {
		return false
	}
	return hash(uint64(len(name))<<16|uint64(name[0])<<8|uint64(name[len(name)-1]), seed)&1 == 0
}

func temperOf(seed uint64) temper { return tempers[seed>>40%uint64(len(tempers))] }
