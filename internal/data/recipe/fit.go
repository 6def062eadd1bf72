package recipe

import (
	"slices"
	"strconv"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/seed"
)

// maxSimplestDraws is how many draws of one name get the simplest value because the tree
// has no node for them. Later ones are sampled. Otherwise a Func that draws until it
// gets a value that it likes would never end.
const maxSimplestDraws = 4096

// retryLengths bounds the lengths that retries try, which go round from 0. Longer ones
// would make each retry slower than the last.
const retryLengths = 12

// Fitter is the lenient [choice.Chooser]. It builds the nearest valid case from a
// full tree that has been edited without regard for the generator:
//
//   - Elements count by position, and draws by name and order, so an edit need not
//     renumber them.
//   - A value that does not fit is clamped, or else is the simplest. One of a list
//     of options that has changed keeps its position.
//   - A pointer or a variant may be missing or extra, so that a node can replace
//     an ancestor of the same shape.
//   - What the tree lacks is the simplest, or is sampled under [Node.Reseed].
type Fitter struct {
	tree   *Node
	frames []fitFrame
}

// fitFrame is how far the builder has come at one path.
type fitFrame struct {
	choices []Choice // those not given yet
	kids    []*Node
	reseed  seed.Seed
	entries int                     // map keys entered so far
	inOrder int                     // named kids that were asked for in the tree's own order
	byName  map[choice.Step][]*Node // built when that order breaks
}

// Reset readies f for one build from r. It keeps the memory of earlier builds.
func (f *Fitter) Reset(r *Recipe) { f.tree, f.frames = r.Tree, append(f.frames[:0], fitFrame{}) }

func (f *Fitter) top() *fitFrame { return &f.frames[len(f.frames)-1] }

// Enter implements [choice.Chooser].
func (f *Fitter) Enter(step choice.Step) {
	next := fitFrame{reseed: f.top().reseed}
	if step.Kind == choice.Shared {
		next.reseed = 0 // it belongs to the whole case, not to the part that needs it first
	}
	switch node := f.find(step); {
	case node != nil:
		next.choices, next.kids = node.Choices, node.Kids
		if node.Reseed != 0 {
			next.reseed = node.Reseed
		}
	case step.Kind == choice.Param && step.Index >= maxSimplestDraws && next.reseed == 0:
		next.reseed = 1
	}
	f.frames = append(f.frames, next)
}

// find returns the tree's node for a step from the current path, or nil.
func (f *Fitter) find(step choice.Step) *Node {
	parent := f.top()
	switch step.Kind {
	case choice.Root:
		return f.tree.Kids[0]
	case choice.Shared:
		i := slices.IndexFunc(f.tree.Kids, func(n *Node) bool { return n.Step.Kind == step.Kind && n.Step.Name == step.Name })
		return kidAt(f.tree.Kids, i)
	case choice.Elem:
		return kidAt(parent.kids, step.Index)
	case choice.MapKey:
		// Counted here, since a dropped duplicate puts the builder's index behind.
		parent.entries++
		return kidAt(parent.kids, 2*parent.entries-2)
	case choice.MapValue:
		return kidAt(parent.kids, 2*parent.entries-1)
	default:
		return parent.named(step)
	}
}

func kidAt(kids []*Node, i int) *Node {
	if i < 0 || i >= len(kids) {
		return nil
	}
	return kids[i]
}

// named returns the kid for a field or a draw. Usually they are asked for in the tree's
// own order, which needs no index.
func (p *fitFrame) named(step choice.Step) *Node {
	if p.byName == nil {
		if len(p.kids) == 0 {
			return nil
		}
		if kid := kidAt(p.kids, p.inOrder); kid != nil && kid.Step == step {
			p.inOrder++
			return kid
		}
		p.byName = make(map[choice.Step][]*Node, len(p.kids))
		for _, kid := range p.kids {
			name := choice.Step{Kind: kid.Step.Kind, Name: kid.Step.Name}
			p.byName[name] = append(p.byName[name], kid)
		}
	}
	namesakes := p.byName[choice.Step{Kind: step.Kind, Name: step.Name}]
	if step.Kind == choice.Field {
		return kidAt(namesakes, 0)
	}
	return kidAt(namesakes, step.Index)
}

// Leave implements [choice.Chooser].
func (f *Fitter) Leave() error {
	f.frames = f.frames[:len(f.frames)-1]
	return nil
}

// Pinned implements [choice.Chooser].
func (f *Fitter) Pinned() bool { return f.top().holdsAny() }

func (p *fitFrame) holdsAny() bool { return len(p.choices) > 0 || len(p.kids) > 0 }

// Choose implements [choice.Chooser].
func (f *Fitter) Choose(d *choice.Domain, at *choice.Place) (choice.Value, error) {
	frame := f.top()
	if v, ok := frame.take(d); ok {
		return v, nil
	}
	switch {
	case frame.reseed != 0:
		place := *at
		place.Seed = (at.Seed ^ frame.reseed).Fork(seed.Elem(0))
		place.Bias = choice.BiasOf(frame.reseed)
		return d.Sample(&place), nil
	case d.Cyclic && at.Depth > 0: // on a retry too, or each level would ask for another
		return d.Simplest(), nil
	case d.Kind == choice.Length:
		return d.Nth(at.Attempt % retryLengths), nil
	default:
		return d.Nth(at.Attempt), nil
	}
}

// take returns the tree's answer to d, if it has one.
func (p *fitFrame) take(d *choice.Domain) (choice.Value, bool) {
	if !p.holdsAny() {
		return choice.Value{}, false
	}
	if d.Kind == choice.Pointer {
		if len(p.choices) > 0 {
			if v := p.choices[0].Value; d.Allows(v) || keepsWiderValue(p.choices[0], d) {
				p.choices = p.choices[1:]
				return v, true
			}
		}
		return choice.Value{Kind: choice.Pointer}, true
	}
	for i, c := range p.choices {
		if v, ok := fitted(c, d); ok {
			p.choices = p.choices[i+1:]
			return v, true
		}
	}
	if d.Kind != choice.Variant || p.reseed != 0 {
		return choice.Value{}, false
	}
	present := *d // what the tree holds here needs some variant around it
	present.Nilable = false
	return present.Simplest(), true
}

// fitted returns the value of d that stands for the choice c. It reports false if c is a
// choice of another kind, which the edit has left at this path.
func fitted(c Choice, d *choice.Domain) (choice.Value, bool) {
	switch v := c.Value; {
	case d.Allows(v) || keepsWiderValue(c, d):
		return v, true
	case v.Kind == choice.Variant:
		if i := slices.IndexFunc(d.Variants, func(a choice.Alternative) bool { return a.Name == v.Text }); i >= 0 {
			return d.Variant(i), true
		}
		if isByPosition(v) && len(d.Variants) > 0 && isByPosition(d.Variant(0)) {
			return d.Variant(min(int(v.Bits), len(d.Variants)-1)), true
		}
		return v, false
	case v.Kind == choice.Nil:
		return d.Simplest(), true
	case v.Kind == choice.Pointer || d.Kind == choice.Variant:
		return v, false
	case d.Options != nil && c.Domain != nil && slices.Contains(c.Domain.Options, v):
		// The options come from earlier draws, which the edit has changed.
		return d.Options[min(slices.Index(c.Domain.Options, v), len(d.Options)-1)], true
	default:
		return d.Nearest(v)
	}
}

// isByPosition reports whether a variant is named "index/count". That name changes
// when an edit takes an item from the list that a OneOf was given.
func isByPosition(v choice.Value) bool {
	return strings.HasPrefix(v.Text, strconv.FormatUint(v.Bits, 10)+"/")
}

// keepsWiderValue reports whether c is a value that only a recipe or an example can
// hold, such as 0 in a fixture, and that it held before the edit. Clamping it would
// change a part that no one edited. One that an edit has moved here from another domain
// does not count. Domains are compared by content, since a Func makes them anew.
func keepsWiderValue(c Choice, d *choice.Domain) bool {
	was := c.Domain
	return d.Admits(c.Value) && was != nil && !was.Allows(c.Value) &&
		was.Min == d.Min && was.Max == d.Max && was.Simplest() == d.Simplest()
}
