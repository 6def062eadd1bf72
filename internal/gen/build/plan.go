package build

import (
	"reflect"
	"sync"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/seed"
)

// Replay builds exactly the case r with p, a plan for a T, and returns its full tree.
func Replay[T any](p *Plan, r *recipe.Recipe) (v T, full *recipe.Recipe, err error) {
	full, _, err = p.replay(r, memory.Of(&v), false)
	return v, full, err
}

// Inspect builds the full tree r afresh, and pairs each of its nodes with its Go value.
func (p *Plan) Inspect(r *recipe.Recipe) (*View, error) {
	_, view, err := p.replay(r, p.root.Alloc(), true)
	return view, err
}

// build fills the slot that a pooled builder owns, so that v stays off the heap.
func Value[T any](p *Plan, o *Request) (v T, full *recipe.Recipe, err error) {
	if p.err != nil {
		return v, nil, p.err
	}
	b := p.builder()
	if err = b.build(o, b.scratch); err == nil {
		scratch := memory.Ref[T](b.scratch)
		v, *scratch = *scratch, v
		full = b.recorded()
	}
	p.release(b)
	return v, full, err
}

// Plan is a compiled generator. Its exported methods serve types that are known
// only at run time; [Gen] is its typed face.
type Plan struct {
	root     *Part
	err      error
	builders sync.Pool
}

// NewPlan returns the plan whose values root makes. If err is not nil, every build fails with it.
func NewPlan(root *Part, err error) *Plan { return &Plan{root: root, err: err} }

// Err returns all of the generator's mistakes, or nil.
func (p *Plan) Err() error { return p.err }

// Record returns the seed's own value and its full tree.
func (p *Plan) Record(s seed.Seed) (reflect.Value, *recipe.Recipe, error) {
	dst := p.root.Alloc()
	full, _, err := p.run(&Request{Seed: s, Record: true}, dst)
	return p.root.Value(dst), full, err
}

// Replay is [Gen.Replay].
func (p *Plan) Replay(r *recipe.Recipe) (reflect.Value, *recipe.Recipe, error) {
	dst := p.root.Alloc()
	full, _, err := p.replay(r, dst, false)
	return p.root.Value(dst), full, err
}

// Capture is [Gen.Capture].
func (p *Plan) Capture(v reflect.Value) (*recipe.Recipe, error) { return p.capture(p.root.Hold(v)) }

func (p *Plan) builder() *builder {
	if b, ok := p.builders.Get().(*builder); ok {
		return b
	}
	return &builder{plan: p, scratch: p.root.Alloc()}
}

func (p *Plan) release(b *builder) {
	b.chooser, b.trace = nil, nil
	p.builders.Put(b)
}

func (p *Plan) run(o *Request, dst memory.Slot) (*recipe.Recipe, *trace, error) {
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

func (p *Plan) replay(r *recipe.Recipe, dst memory.Slot, inspect bool) (*recipe.Recipe, *View, error) {
	var base *recipe.Recipe
	if !r.Pinned {
		var err error
		if _, base, err = p.Record(r.Seed); err != nil {
			return nil, nil, err
		}
	}
	replayer := recipe.NewReplayer(r, base)
	full, traced, err := p.run(&Request{Seed: r.Seed, Chooser: replayer, Record: true, inspect: inspect}, dst)
	if err == nil {
		err = replayer.Finish()
	}
	if err != nil {
		p.root.Value(dst).SetZero()
		return nil, nil, err
	}
	if !inspect {
		return full, nil, nil
	}
	return full, traced.viewOf(full, r), nil
}
