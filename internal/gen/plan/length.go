package plan

import (
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/seed"
)

// chooseLength returns the number of elements of a collection, or -1 for nil, and
// charges the size budget for them.
func (b *builder) chooseLength(d *choice.Domain, s seed.Seed, weight int) int {
	count := -1
	if b.chooser == nil {
		count = d.SampleLength(b.place(s))
	} else if v := b.choose(d, s); v.Kind != choice.Nil {
		count = int(v.Bits)
	}
	if count > 0 {
		b.required(int(d.Min))
		b.charge(count, optional(d, count), weight)
	}
	return count
}

// captureLength records the length of a slice or a map.
func (c *capturer) captureLength(d *choice.Domain, isNil bool, count int) error {
	if isNil {
		return c.choose(d, choice.Value{})
	}
	return c.choose(d, choice.LengthValue(count))
}
