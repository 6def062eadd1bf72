package build

import (
	"fmt"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/internal/gen/spec"
	"github.com/compono-go/compono/seed"
)

// A Depth rule bounds the most Ts on any one way down a value. The outermost T is
// measured once it is built, and rejected if it is out of bounds. That alone would
// seldom give a deep value, so the builder also steers the choices that lead to
// another T: away from it at the upper bound, and toward it while the value is too
// shallow and no later part could make up for that.
//
// Waiting for the last such part matters. It changes only choices that no valid
// value has, so every valid value can still be replayed, captured and fuzzed.

// A DepthSet has one bit for each Depth rule of a plan.
type DepthSet uint64

// Depth stands at each position of the type of a Depth rule.
type Depth struct {
	*Part
	Rule *spec.Clause
	Bit  DepthSet
	// IsLevel is false at a pointer to the type. That adds no level, but the pointer
	// must not be nil if it is the outermost and the least depth is above 0.
	IsLevel bool
	// Filled asks for a fixture, which is no deeper than it must be.
	Filled bool
}

// A descent is the state of a Depth rule inside an outermost T.
type descent struct {
	bit DepthSet
	// level counts the Ts around the current position. deepest is the greatest depth so far.
	level, deepest int
	// goal is the depth to steer toward, and limit the one to stop at.
	goal, limit int
	// chances counts the parts that may hold a T, and that the builder has yet to visit.
	chances int
	// slack is 1 while the innermost T is expected to be nil, and so no level.
	slack int
}

func (n *Depth) fill(b *builder, dst memory.Slot, s seed.Seed) {
	if i := slices.IndexFunc(b.descents, func(w descent) bool { return w.bit == n.Bit }); i >= 0 {
		n.fillLevel(b, i, dst, s)
		return
	}
	chooser := b.chooser
	if chooser == nil {
		b.chooser = seeded{} // the fast path does not steer
	}
	b.descents = append(b.descents, descent{})
	b.untilAccepted(n, dst, s)
	b.descents, b.chooser = b.descents[:len(b.descents)-1], chooser
}

func (n *Depth) attempt(b *builder, dst memory.Slot, s seed.Seed) error {
	bounds, i := n.Rule.Length, len(b.descents)-1
	w := descent{bit: n.Bit, goal: bounds.Min, limit: bounds.Max}
	if b.sampling() && !n.Filled {
		w.goal = b.sampleGoal(bounds, s)
	}
	// A generator's leaves may be nil or not, and only trying both tells which.
	if isNil(n.Value(dst)) && n.IsLevel {
		w.slack = b.at.Attempt % 2
	}
	b.descents[i] = w
	n.fillLevel(b, i, dst, s)
	if depth := b.descents[i].deepest; depth < bounds.Min || depth > bounds.Max {
		n.Value(dst).SetZero()
		return fmt.Errorf("%s does not allow a depth of %d", n.Rule.Name, depth)
	}
	return nil
}

func (n *Depth) fillLevel(b *builder, i int, dst memory.Slot, s seed.Seed) {
	if !n.IsLevel {
		n.Node.fill(b, dst, s)
		return
	}
	b.descents[i].level++
	n.Node.fill(b, dst, s)
	w := &b.descents[i]
	if !isNil(n.Value(dst)) {
		w.deepest = max(w.deepest, w.level)
	}
	w.level--
}

func (n *Depth) summary() summary {
	s := n.Node.summary()
	if n.IsLevel {
		s.nests |= n.Bit
	}
	return s
}

// Recurs reports whether a value of the node may contain another of its type.
func (n *Depth) Recurs() bool { return n.IsLevel && n.Node.summary().nests&n.Bit != 0 }

func (n *Depth) describe(d *describer) {
	if n.IsLevel {
		d.say("within " + n.Rule.Name)
	}
	n.Node.describe(d)
}

// sampling reports whether the seed makes the choices, so that steering may go
// further than it must.
func (b *builder) sampling() bool { return b.chooser == seeded{} }

// sampleGoal picks a depth as the length of a list is picked, so that the whole range occurs.
func (b *builder) sampleGoal(bounds spec.Bounds, s seed.Seed) int {
	depths := choice.Domain{Kind: choice.Length}
	bounds.Restrict(&depths)
	return min(depths.SampleLength(b.place(ownSeed(s))), spec.MaxDepth)
}

// expectParts announces that the builder is about to visit p count times.
func (b *builder) expectParts(p *Part, count int) {
	for i := range b.descents {
		if w := &b.descents[i]; p.least.nests&w.bit != 0 {
			w.chances += count
		}
	}
}

func (b *builder) expectMembers(members []Member) {
	for i := 0; i < len(members) && len(b.descents) > 0; i++ {
		b.expectParts(members[i].Part, 1)
	}
}

// fillNested fills a part inside the value of a Depth rule. Half the time, a seed
// treats the part as the last chance. Otherwise only last parts would ever be deep.
func (b *builder) fillNested(p *Part, dst memory.Slot, s seed.Seed) {
	held, coin := make([]int, len(b.descents)), mix.Split(ownSeed(s))
	for i := range b.descents {
		if w := &b.descents[i]; p.least.nests&w.bit != 0 {
			if w.chances = max(w.chances-1, 0); b.sampling() && coin.Next()&1 == 0 {
				held[i], w.chances = w.chances, 0
			}
		}
	}
	p.Node.fill(b, dst, s)
	for i, chances := range held {
		b.descents[i].chances += chances
	}
}

// chooseWay is [builder.choose] for a pointer, a length or a variant, which Depth
// rules steer. ways are the variants, or else what the pointer or the collection holds.
func (b *builder) chooseWay(d *choice.Domain, s seed.Seed, ways ...*Part) choice.Value {
	if len(b.descents) == 0 {
		return b.choose(d, s)
	}
	pinned := b.chooser.Pinned()
	// A recipe's silence stands for the zero value or the seed's own, neither of which is too deep.
	_, replaying := b.chooser.(*recipe.Replayer)
	free := !pinned && (!replaying || b.at.Attempt > 0)
	v := b.choose(d, s)
	for _, w := range b.descents {
		nests := func(v choice.Value) bool { return nestedBy(v, ways)&w.bit != 0 }
		switch level := w.level - w.slack; {
		case max(w.deepest, level) < w.goal && w.chances == 0 && (!pinned || b.lenient):
			v = b.prefer(d, v, nests)
		case level > w.limit && d.Nilable && free:
			v = choice.Value{}
		case level >= w.limit && free:
			v = b.prefer(d, v, func(v choice.Value) bool { return !nests(v) })
			if nests(v) {
				v = d.Simplest()
			}
		}
	}
	b.trace.amend(v)
	return v
}

// nestedBy returns the rules whose types may occur behind the choice v.
func nestedBy(v choice.Value, ways []*Part) (nests DepthSet) {
	switch {
	case v.Kind == choice.Variant:
		return ways[v.Bits].least.nests
	case v.Kind == choice.Nil, v == choice.LengthValue(0):
		return 0
	}
	for _, p := range ways {
		nests |= p.least.nests
	}
	return nests
}

// prefer returns a value of d that is wanted. It is v if that is wanted, or if none is.
func (b *builder) prefer(d *choice.Domain, v choice.Value, wanted func(choice.Value) bool) choice.Value {
	if wanted(v) {
		return v
	}
	options := []choice.Value{{}, {Kind: choice.Pointer}, choice.LengthValue(0), choice.LengthValue(max(1, int(d.Min)))}
	for i := range d.Variants {
		options = append(options, d.Variant(i))
	}
	options = slices.DeleteFunc(options, func(o choice.Value) bool { return !d.Allows(o) || !wanted(o) })
	switch r := mix.Split(ownSeed(b.at.Seed)); {
	case len(options) == 0:
		return v
	case b.sampling():
		return options[r.Below(len(options))]
	default:
		return options[0]
	}
}
