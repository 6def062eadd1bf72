package plan

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
)

// part compiles the part at a step, from spec or, if that is nil, by the rules.
func (c *compiler) part(at site, step pathStep, t reflect.Type, spec Spec) *part {
	next := at.step(step, t)
	if spec == nil {
		return c.newPart(t, c.resolve(next))
	}
	return c.newPart(t, c.override(next, spec, next.scope.layers))
}

// parts are the elements, keys or values of a collection.
type parts struct {
	*part
	kind choice.StepKind
	// special holds those that a path singles out by index.
	special map[int]*part
}

// parts compiles those of a collection that has at most longest of them.
func (c *compiler) parts(at site, kind choice.StepKind, t reflect.Type, spec Spec, longest int) parts {
	all := parts{part: c.part(at, pathStep{Kind: kind, Index: anyIndex}, t, spec), kind: kind}
	for _, i := range at.indexes(kind) {
		if i >= longest {
			c.block(at, fmt.Sprintf("has at most %d elements; use a lower index, or allow more", longest))
			break
		}
		if all.special == nil {
			all.special = map[int]*part{}
		}
		all.special[i] = c.part(at, pathStep{Kind: kind, Index: i}, t, spec)
	}
	return all
}

func (p *parts) at(i int) *part {
	if p.special != nil && p.special[i] != nil {
		return p.special[i]
	}
	return p.part
}

func (p *parts) step(i int) choice.Step { return choice.Step{Kind: p.kind, Index: i} }

// unfillable reports whether the parts are funcs or channels that no rule makes.
func (p *parts) unfillable() (*zeroNode, bool) {
	zero, ok := p.node.(*zeroNode)
	return zero, ok && p.special == nil && zero.unmade
}

func (p *parts) describe(d *describer) {
	d.visit(spellStep(p.step(anyIndex)), p.node)
	for _, i := range slices.Sorted(maps.Keys(p.special)) {
		d.visit(spellStep(p.step(i)), p.special[i])
	}
}

// heightOf returns the height of the first count parts.
func (p *parts) heightOf(count int) int {
	height, plain := 0, count
	for i, special := range p.special {
		if i < count {
			height, plain = max(height, special.height()), plain-1
		}
	}
	if plain > 0 {
		height = max(height, p.height())
	}
	return height
}
