package build

import (
	"cmp"

	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/seed"
)

// A Link stands for a node that may be reached twice, and that may not be compiled
// yet when it is referred to. Every cycle in a plan passes through one.
type Link struct {
	Node Node
	// Cycle is nil unless the node can contain itself. It then identifies the type
	// or generator that recurses, which several links may share.
	Cycle any
	// Unrolled marks a copy of a recursive type's node that has path rules of its own.
	// Describe shows it in full.
	Unrolled bool
	// Transparent marks a link that only saves compiling, and is no level of nesting.
	Transparent bool
	// known is the node's summary, once [SummarizeLinks] has run.
	known summary
}

// Endless reports whether each of the link's values would have to contain another.
func (l *Link) Endless() bool { return l.known.height >= endless }

func (l *Link) fill(b *builder, dst memory.Slot, s seed.Seed) {
	if l.Cycle != nil {
		b.recurse(l.Cycle, l.Node, dst, s)
	} else {
		l.Node.fill(b, dst, s)
	}
}

func (l *Link) capture(c *capturer, src memory.Slot) error {
	if l.Transparent {
		return l.Node.capture(c, src)
	}
	if c.nesting >= maxNesting {
		return c.errorf("it is nested more than %d deep, or points into itself; a recipe holds only trees", maxNesting)
	}
	c.nesting++
	defer func() { c.nesting-- }()
	return l.Node.capture(c, src)
}

func (l *Link) describe(d *describer) {
	var key any = l
	if l.Cycle != nil && !l.Unrolled {
		key = l.Cycle
	}
	switch {
	case d.open[key] != "":
		d.say("recursive, as " + d.open[key])
	case d.seen[l] != "" && len(d.lines) > fullDescription:
		d.say("as " + d.seen[l])
	default:
		d.open[key], d.seen[l] = d.path, cmp.Or(d.seen[l], d.path)
		l.Node.describe(d)
		delete(d.open, key)
	}
}

func (l *Link) summary() summary { return l.known }
