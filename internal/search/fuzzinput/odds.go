package fuzzinput

// This file has every probability of the decoder. bench/arena measures a change to one.

// odds are a probability in sixteenths.
type odds uint8

const always odds = 16

// roll returns one of the 16 odds below always, by the current choice's random numbers.
func (d *Decoder) roll() odds { return odds(d.rng.Next() >> 60) }

func (d *Decoder) chance(o odds) bool { return d.roll() < o }

// A profile says how often a choice departs from the default distribution in each
// way. Each input has one, as in swarm testing: a bug that needs four dictionary
// words at once is common only in inputs where words are common.
type profile struct {
	words    odds // takes a word of the dictionary
	copies   odds // copies an earlier leaf
	literals odds // takes a literal of the input
	long     odds // makes a long collection
	deep     odds // shapes a recursive value regardless of the size budget
}

var (
	// rawProfile is that of an input with no header. Its strings are the input's bytes.
	rawProfile = profile{words: 12, literals: always}
	// mutatedProfile is that of a choice which a tag has reseeded. It has some of
	// everything, so that no value is out of a mutation's reach.
	mutatedProfile = profile{words: 8, copies: 3, literals: 3, long: 6, deep: 13}
	// profiles are equally likely. The seed of an input with no header picks the first.
	profiles = [8]profile{
		rawProfile,
		{long: 8, deep: always},
		{words: 4, copies: 1, literals: 1},
		{words: 8, copies: 2, long: 8, deep: 12},
		{words: 12},
		{words: 14, copies: 1, long: 12},
		{words: 15, long: 4},
		{words: 8, copies: 8},
	}
)

// Each of these applies once the decision named by its group has been taken.
const (
	// Seeding a choice.
	ownBias       odds = 8  // a mutated choice drops the input's bias, which may exclude the value that it needs
	keepRepeating odds = 12 // a mutated leaf still repeats, or a long list would never stay on one key
	mutatedStep   odds = 8  // a choice in a scripted step counts as mutated; the rest show the input's profile
	retryDefault  odds = 3  // plus one for each rejection: use the default distribution, as a word or a literal would be rejected again

	// Picking a word.
	anyName       odds = 1 // from all names, in case the dictionary lost track of the value
	anyNameIfNone odds = 2 // the same, for a name that has no words
	earlyWord     odds = 8 // from the start of a long list, where the evidence is most direct

	// Copying an earlier leaf.
	copyPeer     odds = 12 // one that the source compares this leaf with
	copyNamesake odds = 12 // else one of the same name, such as the key of an earlier operation
	copyAnywhere odds = 8  // search from a random leaf; from the latest, a copy keeps its source when others come between

	// A number.
	nudgeCopy     odds = 4  // a copy is slightly off, for < and > between two leaves
	literalNumber odds = 4  // times half of profile.literals: the bytes of a literal, which mostly make huge numbers
	peerNumber    odds = 8  // in place of a word, a peer at some distance
	exactWord     odds = 8  // the word itself, for ==
	nudgedWord    odds = 4  // else beside it, for < and >
	betweenWords  odds = 3  // else between two words, for a range; the rest are a word plus a word
	inexactDate   odds = 8  // a date is beside or between words anyway, as dates are mostly bounds
	farNudge      odds = 4  // more than the least step
	shiftByWord   odds = 10 // the distance is a word, as in end.Sub(start) > time.Hour
	shiftDown     odds = 4  // and is subtracted; later fields are mostly the larger
	nudgeShifted  odds = 6  // the sum is slightly off
	unionOfFlags  odds = 8  // two words with no bit in common are joined

	// An instant that its second set of tags has reseeded. It mostly stays, as it may be exact.
	otherDay  odds = 2 // within a week, for a weekday
	otherHour odds = 4 // within its day

	// Text.
	parserLiteral odds = 14 // text that a parser may read is a literal: no mutation can take a sample one byte further
	laterLiteral  odds = 6  // take the next literal; most leaves share the first, so its mutations are rarely wasted
	peerText      odds = 4  // in place of a word, a peer
	sizedText     odds = 2  // else text of a length that the source asks for
	pieceInSized  odds = 8  // which starts with a piece, for a prefix and a length at once
	ownWhole      odds = 14 // a name with no pieces takes a whole word, and not another name's piece
	barePiece     odds = 3  // a piece with nothing beside it
	pieceFirst    odds = 8  // else it is a prefix
	pieceLast     odds = 4  // else a suffix; the rest have a piece at each end
	literalFiller odds = 14 // what goes beside a piece is a literal, which mutations can edit

	// A recursive value that is shaped regardless of the size budget.
	nilBranch odds = 6 // a pointer is nil, so that a binary tree is as likely to end as to explode
)
