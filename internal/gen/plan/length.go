package plan

import (
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/seed"
)

// A length is the outcome of a collection's Length choice.
type length struct {
	domain *choice.Domain
	seed   seed.Seed
	// count is -1 for nil. If open is set the chooser decides element by element,
	// and count is the least number of them.
	count  int
	open   bool
	weight int
}

// chooseLength also charges for the elements that are certain.
func (b *builder) chooseLength(d *choice.Domain, s seed.Seed, weight int) length {
	l := length{domain: d, seed: s, weight: weight}
	if b.chooser == nil {
		l.count = d.SampleLength(b.place(s))
	} else if v := b.choose(d, s); v == choice.Open {
		l.count, l.open = int(d.Min), true
	} else if l.count = int(v.Bits); v.Kind == choice.Nil {
		l.count = -1
	}
	if l.count > 0 {
		b.required(int(d.Min))
		b.charge(l.count, optional(d, l.count), weight)
	}
	return l
}

// has reports whether the collection has an element at index i, given that it
// has those before. room is the collection's own, not its elements'.
func (l *length) has(b *builder, i, room int) bool {
	return i < l.count || l.open && l.extends(b, i, room)
}

func (l *length) extends(b *builder, i, room int) bool {
	if uint64(i) >= l.domain.Max {
		return false
	}
	inner := b.at.Room
	b.setRoom(room)
	more := b.chooser.More(l.domain, b.place(l.seed), i)
	if b.at.Room = inner; more {
		b.charge(1, 1, l.weight)
	}
	return more
}

// captureLength records the length of a slice or a map.
func (c *capturer) captureLength(d *choice.Domain, isNil bool, count int) error {
	if isNil {
		return c.choose(d, choice.Value{})
	}
	return c.choose(d, choice.LengthValue(count))
}
