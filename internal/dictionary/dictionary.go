// Package dictionary reads the constants that the code under test compares its
// inputs with, and files them under the names of those inputs. Go's fuzzer gets
// no feedback from comparisons, so without them it cannot meet x.Code == "GOLD".
//
// The reading is lexical. A type checker would be exact, but linking one slows
// the fuzzer by a quarter, and a wrong word costs only a wasted run.
package dictionary

import "strings"

// Dictionary maps the name of a field, a parameter or a draw to its words. A nil
// Dictionary has none.
type Dictionary struct{ words map[string]*Words }

// Words is what the source suggests for the values of one name.
type Words struct {
	Ints   []int64
	Floats []float64
	// Lengths are compared with the value's len.
	Lengths []int64
	// Instants are in seconds since Go's zero time.
	Instants []int64
	// Texts are compared with the whole value, and Pieces with a part of it.
	Texts, Pieces []string
	// Peers are the names, as [Key] gives them, that this one is compared with.
	Peers []string
}

// Key folds the spellings of one thing, such as the field cents and the method
// Cents, or the draw "user_id" and the field UserID.
func Key(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// Lookup returns the words for a [Key], or nil. The key "" has the words of all names.
func (d *Dictionary) Lookup(key string) *Words {
	if d == nil {
		return nil
	}
	return d.words[key]
}
