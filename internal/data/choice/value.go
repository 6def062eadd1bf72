// Package choice defines the typed choices that every value is made of: what
// may be chosen ([Domain]), what was chosen ([Value]), who chooses ([Chooser]),
// and the default distribution ([Domain.Sample]).
package choice

import "math"

// Kind is the type of a choice.
type Kind uint8

// The kinds, with what a [Value] of each one holds.
const (
	Nil     Kind = iota // nothing; only a Value has this kind, in a Nilable domain
	Bool                // Bits is 0 or 1
	Int                 // Bits is an int64
	Uint                // Bits
	Instant             // Bits is an int64: seconds since Go's zero time; spelled as a date
	Float               // Bits is a float64, also for a float32
	Text                // Text
	Bytes               // Text
	Pointer             // nothing: the pointer is not nil
	Length              // Bits is the number of elements
	Variant             // Bits is an index into Domain.Variants, and Text that variant's name
)

// Value is the outcome of one choice. Values are comparable, floats by their bits.
type Value struct {
	Kind Kind
	Bits uint64
	Text string
}

// IntValue returns n as a choice.
func IntValue(n int64) Value { return Value{Kind: Int, Bits: uint64(n)} }

// FloatValue returns f as a choice.
func FloatValue(f float64) Value { return Value{Kind: Float, Bits: math.Float64bits(f)} }

// TextValue returns s as a choice.
func TextValue(s string) Value { return Value{Kind: Text, Text: s} }

// LengthValue returns a length of n as a choice.
func LengthValue(n int) Value { return Value{Kind: Length, Bits: uint64(n)} }

// Int returns the number of an Int or an Instant.
func (v Value) Int() int64 { return int64(v.Bits) }

// Float returns the number of a Float.
func (v Value) Float() float64 { return math.Float64frombits(v.Bits) }

// Signed reports whether values of the kind hold an int64.
func (k Kind) Signed() bool { return k == Int || k == Instant }

// Integer reports whether values of the kind are whole numbers.
func (k Kind) Integer() bool { return k.Signed() || k == Uint }

// String names the kind in a message, with its article.
func (k Kind) String() string {
	return [...]string{
		Nil: "nil", Bool: "a bool", Int: "an integer", Uint: "an integer", Instant: "a date", Float: "a float",
		Text: "a string", Bytes: "bytes", Pointer: "a pointer", Length: "a slice or a map", Variant: "a variant",
	}[k]
}
