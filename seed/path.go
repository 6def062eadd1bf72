package seed

import (
	"strconv"
	"strings"

	"github.com/compono-go/compono/internal/data/mix"
)

// Segment is one step from a value to a part of it. Its name is for display and
// never enters a hash.
type Segment struct {
	tag   mix.Tag
	index int
	name  string
}

// Param is the step to a constructor's parameter, or to a draw in a Func.
func Param(ordinal int, name string) Segment { return Segment{mix.Param, ordinal, name} }

// Field is the step to a struct member. The ordinal is its place in the declaration.
func Field(ordinal int, name string) Segment { return Segment{mix.Field, ordinal, name} }

// Elem is the step to an element of a slice or an array.
func Elem(index int) Segment { return Segment{tag: mix.Elem, index: index} }

// MapKey is the step to the key of a map's entry, in the order of composition.
func MapKey(index int) Segment { return Segment{tag: mix.MapKey, index: index} }

// MapValue is the step to the value of a map's entry, in the order of composition.
func MapValue(index int) Segment { return Segment{tag: mix.MapValue, index: index} }

// Path is the chain of segments from the root of a value to one of its parts.
type Path []Segment

// String gives the path as reports show it, such as Items[2].Qty, Tags.Key[0],
// Tags.Value[0] or Price(cents).
func (p Path) String() string {
	var text strings.Builder
	for _, seg := range p {
		index := "[" + strconv.Itoa(seg.index) + "]"
		switch seg.tag {
		case mix.Param:
			text.WriteString("(" + seg.name + ")")
		case mix.Field:
			text.WriteString("." + seg.name)
		case mix.MapKey:
			text.WriteString(".Key" + index)
		case mix.MapValue:
			text.WriteString(".Value" + index)
		default:
			text.WriteString(index)
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}
