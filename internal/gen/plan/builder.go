package plan

import (
	"errors"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/seed"
)

// An order says what to build.
type order struct {
	seed seed.Seed
	// chooser is nil for the seed's own value.
	chooser choice.Chooser
	record  bool
	// lenient drops a pinned map key that is a duplicate, instead of failing.
	lenient bool
	inspect bool
}

// A builder walks a plan to make one value at a time. With no chooser it samples
// directly and keeps no path: that is the fast path that every passing case
// takes. A build ends early by a panic, which [builder.attempt] recovers.
type builder struct {
	plan *Plan
	// home is where a root value is built.
	home slot

	at      choice.Place
	chooser choice.Chooser
	lenient bool
	// steps is the current path. It is kept only when there is a chooser.
	steps []choice.Step
	trace *trace
	root  seed.Seed

	allowance
	// wide lets a fixture take any value of its type, after many rejections.
	wide   bool
	shared []sharedValue
	source *Source
	// text is the block that strings are cut from. It outlives one value.
	text     []byte
	textUsed int
}

// seeded answers as the fast path does, for a build that needs paths.
type seeded struct{}

func (seeded) Enter(choice.Step) {}
func (seeded) Leave() error      { return nil }
func (seeded) Pinned() bool      { return false }

func (seeded) Choose(d *choice.Domain, at *choice.Place) (choice.Value, error) {
	return d.Sample(at), nil
}

func (b *builder) build(o *order, dst slot) error {
	for halvings := 0; ; halvings++ {
		err := b.attempt(o, dst, halvings)
		switch {
		case err == nil:
			return nil
		case errors.Is(err, errOverCap):
			continue
		case o.chooser == nil && !o.record:
			// The fast path does not know where it was, so fail again with a path.
			again := order{seed: o.seed, record: true}
			if located := b.attempt(&again, b.plan.root.alloc(), halvings); located != nil && !errors.Is(located, errOverCap) {
				return located
			}
		}
		return err
	}
}

func (b *builder) attempt(o *order, dst slot, halvings int) (err error) {
	b.start(o, halvings)
	done := false
	defer func() {
		if !done {
			b.plan.root.value(dst).SetZero()
			err = b.recovered(recover())
		}
	}()
	b.visit(choice.Step{}, b.plan.root, dst, o.seed)
	done = true
	return nil
}

func (b *builder) start(o *order, halvings int) {
	mood := choice.BiasOf(o.seed)
	b.at = choice.Place{Bias: mood, Budget: mood.Budget() >> halvings}
	b.root, b.chooser, b.lenient, b.wide = o.seed, o.chooser, o.lenient, false
	b.steps, b.shared, b.source, b.trace = b.steps[:0], b.shared[:0], nil, nil
	b.reset(halvings, o.chooser == nil && b.at.Budget > 0)
	if o.record {
		b.trace = newTrace(o.inspect)
		if o.chooser == nil {
			b.chooser = seeded{}
		}
	}
}

// recorded returns the tree of the last build, if it was recorded.
func (b *builder) recorded() *recipe.Recipe {
	if b.trace == nil {
		return nil
	}
	return &recipe.Recipe{Seed: b.root, Pinned: true, Tree: b.trace.finish(b.shared)}
}

// visit fills the part at a step from the current path.
func (b *builder) visit(step choice.Step, p *part, dst slot, s seed.Seed) {
	if b.chooser == nil {
		p.fast.fill(b, dst, s)
		return
	}
	b.enter(step, p.shape)
	p.node.fill(b, dst, s)
	if b.trace != nil {
		b.trace.keep(&p.layout, dst)
	}
	b.leave()
}

func (b *builder) enter(step choice.Step, shape string) {
	if b.chooser == nil {
		return
	}
	b.steps = append(b.steps, step)
	b.chooser.Enter(step)
	if b.trace != nil {
		b.trace.enter(step, shape)
	}
}

func (b *builder) leave() {
	if b.chooser == nil {
		return
	}
	if err := b.chooser.Leave(); err != nil {
		panic(abort{err})
	}
	b.steps = b.steps[:len(b.steps)-1]
	if b.trace != nil {
		b.trace.leave()
	}
}

// place returns where a choice with the seed s is made.
func (b *builder) place(s seed.Seed) *choice.Place {
	b.at.Seed = s
	return &b.at
}

func (b *builder) choose(d *choice.Domain, s seed.Seed) choice.Value {
	if b.chooser == nil {
		return d.Sample(b.place(s))
	}
	asked := d
	if b.wide && d.Fixture {
		asked = untamed(d)
	}
	v, err := b.chooser.Choose(asked, b.place(s))
	if err != nil {
		panic(abort{err})
	}
	if b.trace != nil {
		b.trace.choose(v, d)
	}
	return v
}
