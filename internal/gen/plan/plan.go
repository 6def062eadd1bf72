package plan

import (
	"reflect"
	"sync"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/seed"
)

// Plan is a compiled generator. Its exported methods serve types that are known
// only at run time; [Gen] is its typed face.
type Plan struct {
	root     *part
	err      error
	builders sync.Pool
}

// New compiles the generator for a type and its rules.
func New(t reflect.Type, rules ...Rule) *Plan { return Compile(Of(t, rules...)) }

// Err returns all of the generator's mistakes, or nil.
func (p *Plan) Err() error { return p.err }

// Record returns the seed's own value and its full tree.
func (p *Plan) Record(s seed.Seed) (reflect.Value, *recipe.Recipe, error) {
	dst := p.root.alloc()
	full, _, err := p.run(&order{seed: s, record: true}, dst)
	return p.root.value(dst), full, err
}

// Replay is [Gen.Replay].
func (p *Plan) Replay(r *recipe.Recipe) (reflect.Value, *recipe.Recipe, error) {
	dst := p.root.alloc()
	full, _, err := p.replay(r, dst, false)
	return p.root.value(dst), full, err
}

// Capture is [Gen.Capture].
func (p *Plan) Capture(v reflect.Value) (*recipe.Recipe, error) { return p.capture(p.root.hold(v)) }

func (p *Plan) builder() *builder {
	if b, ok := p.builders.Get().(*builder); ok {
		return b
	}
	return &builder{plan: p, home: p.root.alloc()}
}

func (p *Plan) release(b *builder) {
	b.chooser, b.trace = nil, nil
	p.builders.Put(b)
}

func (p *Plan) run(o *order, dst slot) (*recipe.Recipe, *trace, error) {
	if p.err != nil {
		return nil, nil, p.err
	}
	b := p.builder()
	defer p.release(b)
	if err := b.build(o, dst); err != nil {
		return nil, nil, err
	}
	return b.recorded(), b.trace, nil
}

func (p *Plan) replay(r *recipe.Recipe, dst slot, inspect bool) (*recipe.Recipe, *View, error) {
	var base *recipe.Recipe
	if !r.Pinned {
		var err error
		if _, base, err = p.Record(r.Seed); err != nil {
			return nil, nil, err
		}
	}
	replayer := recipe.NewReplayer(r, base)
	full, traced, err := p.run(&order{seed: r.Seed, chooser: replayer, record: true, inspect: inspect}, dst)
	if err == nil {
		err = replayer.Finish()
	}
	if err != nil {
		p.root.value(dst).SetZero()
		return nil, nil, err
	}
	if !inspect {
		return full, nil, nil
	}
	return full, traced.viewOf(full, r), nil
}
