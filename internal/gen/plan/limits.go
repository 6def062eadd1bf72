package plan

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/seed"
)

// narrow adds a Len or a NotNil to a site's limits. The stronger Len comes first.
func (c *compiler) narrow(at site, r *rule) site {
	switch {
	case r.kind == forbidsNil && !canBeNil(at.typ):
		c.fail(at, "%s is for a %s, which is never nil; remove the rule", r.name, at.typ)
	case r.kind == forbidsNil:
		at.limits.notNil = true
	case !hasLength(pointee(at.typ)):
		c.fail(at, "%s is for a %s, whose length cannot vary; give the path of a slice, a map or a string", r.name, at.typ)
	case !at.limits.sized:
		at.limits.sized, at.limits.length = true, r.length
	}
	return at
}

func canBeNil(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface, reflect.Func, reflect.Chan:
		return true
	default:
		return false
	}
}

func hasLength(t reflect.Type) bool {
	return t.Kind() == reflect.Slice || t.Kind() == reflect.Map || t.Kind() == reflect.String
}

// admit reports whether a finished value is within the limits.
func (l limits) admit(v reflect.Value) bool {
	for v.Kind() == reflect.Pointer && !v.IsNil() && l.sized {
		v = v.Elem()
	}
	if l.notNil && canBeNil(v.Type()) && v.IsNil() {
		return false
	}
	return !l.sized || !hasLength(v.Type()) || l.length.min <= v.Len() && v.Len() <= l.length.max
}

// excludes reports whether a spec is certain to give nothing within the limits.
func (l limits) excludes(spec Spec) bool {
	switch spec := spec.(type) {
	case *valuesSpec:
		return !slices.ContainsFunc(spec.values, l.admit)
	case *scalarSpec:
		admit := func(v choice.Value) bool { return l.admit(reflect.ValueOf(v.Text)) }
		return spec.domain.Kind == choice.Text && spec.domain.Options != nil && !slices.ContainsFunc(spec.domain.Options, admit)
	case *sliceSpec:
		_, overlap := spec.length.intersect(l.length)
		return l.sized && !overlap
	default:
		return false
	}
}

// checkLimit reports a Len or a NotNil that leaves a rule of its own standing no value.
func (c *compiler) checkLimit(at site, limit, k candidate) {
	l := limits{limit.length, limit.kind == sizes, limit.kind == forbidsNil}
	if limit.narrows() && k.spec != nil && (l.sized || fits(k.spec, at.typ)) && l.excludes(k.spec) {
		c.mistake(fmt.Sprintf("%s: %s allows no value that %s gives; change one of them", at.path, limit.name, k.name))
	}
}

// reachable reports whether a candidate often gives a value within the limits, as
// far as that shows without building one.
func (l limits) reachable(k candidate) bool {
	switch spec := k.spec.(type) {
	case nil:
		return !l.notNil && l.length.min == 0
	case *valuesSpec:
		return !l.excludes(spec)
	case *scalarSpec:
		const samples, enough = 200, 4
		hits := 0
		for i := range seed.Seed(samples) {
			n := len(spec.domain.Sample(&choice.Place{Seed: i, Budget: 32}).Text)
			if !l.sized || l.length.min <= n && n <= l.length.max {
				hits++
			}
		}
		return hits >= enough
	default:
		return true
	}
}

var errOutsideLimits = errors.New("Len or NotNil does not allow it")

// enforce filters the values of a generator that cannot aim at the site's limits.
func enforce(at site, n node) node {
	l := layoutOf(at.typ)
	if !at.limits.sized && (!at.limits.notNil || !canBeNil(at.typ)) {
		return n
	}
	return &filterNode{n, l, func(s slot) bool { return at.limits.admit(l.value(s)) }, errOutsideLimits}
}

// lengthDomain returns the lengths of a slice or a map at a site. own is the
// collection's own rule, if it has one.
func lengthDomain(at site, kind choice.Kind, own *bounds) *choice.Domain {
	d := &choice.Domain{Kind: kind, Max: choice.MaxLength, Nilable: true}
	if own == nil {
		own = at.scope.collections
	} else if both, ok := own.intersect(at.limits.length); ok && at.limits.sized {
		at.limits.length = both
	}
	if own != nil {
		setLength(d, *own)
	}
	return defaultDomain(at, d)
}

// longest returns the most elements that a recipe may give a collection.
func longest(d *choice.Domain) int { return int(d.Widest().Max) }

func setLength(d *choice.Domain, length bounds) {
	d.Min, d.Max = uint64(length.min), uint64(min(length.max, choice.MaxLength))
	d.Nilable = d.Nilable && length.min == 0
}

// limited returns a copy of d within the site's limits.
func limited(at site, d *choice.Domain) *choice.Domain {
	narrowed := *d
	if at.limits.sized && (d.Kind == choice.Text || d.Kind == choice.Bytes || d.Kind == choice.Length) {
		narrowed.Nilable = d.Kind != choice.Text
		setLength(&narrowed, at.limits.length)
	}
	narrowed.Nilable = narrowed.Nilable && !at.limits.notNil
	return &narrowed
}

// defaultDomain is limited, and under Filled also narrows d to fixture values.
func defaultDomain(at site, d *choice.Domain) *choice.Domain {
	d = limited(at, d)
	if !at.scope.filled {
		return d
	}
	tame := *d
	tame.Fixture, tame.Wider, tame.Nilable, tame.NonFinite = true, d, false, false
	switch d.Kind {
	case choice.Int, choice.Uint:
		tame.Min, tame.Max = 1, choice.FixtureMax
		if d.Width == 8 {
			tame.Max = 100
		}
	case choice.Float:
		tame.Min, tame.Max = math.Float64bits(1), math.Float64bits(choice.FixtureMax)
	case choice.Text:
		tame.Min = min(max(choice.FixtureText, d.Min), d.Max)
		tame.Max = tame.Min
	case choice.Bytes, choice.Length:
		tame.Min = min(max(choice.FixtureLength, d.Min), d.Max)
		tame.Max = tame.Min
	default:
	}
	return &tame
}
