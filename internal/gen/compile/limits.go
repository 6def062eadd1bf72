package compile

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/pattern"
	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/internal/gen/spec"
	"github.com/compono-go/compono/seed"
)

// narrow adds a Len or a NotNil to a site's limits. The stronger Len comes first.
func (c *compiler) narrow(at site, r *spec.Clause) site {
	switch {
	case r.Kind == spec.ForbidsNil && !canBeNil(at.typ):
		c.fail(at, "%s is for a %s, which is never nil; remove the rule", r.Name, at.typ)
	case r.Kind == spec.ForbidsNil:
		at.limits.notNil = true
	case !hasLength(spec.Deref(at.typ)):
		c.fail(at, "%s is for a %s, whose length cannot vary; give the path of a slice, a map or a string", r.Name, at.typ)
	case !at.limits.sized:
		at.limits.sized, at.limits.length = true, r.Length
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
	return !l.sized || !hasLength(v.Type()) || l.length.Min <= v.Len() && v.Len() <= l.length.Max
}

// excludes reports whether a spec is certain to give nothing within the limits.
func (l limits) excludes(given spec.Spec) bool {
	switch given := given.(type) {
	case *spec.Listed:
		for _, v := range given.Values.Seq2() {
			if l.admit(v) {
				return false
			}
		}
		return true
	case *spec.Choice:
		if _, err := l.sizedMatches(given.Domain); errors.Is(err, pattern.ErrNoMatch) {
			return true
		}
		admit := func(v choice.Value) bool { return l.admit(reflect.ValueOf(v.Text)) }
		return given.Domain.Kind == choice.Text && given.Domain.Options != nil && !slices.ContainsFunc(given.Domain.Options, admit)
	case *spec.Slice:
		_, overlap := given.Length.Intersect(l.length)
		return l.sized && !overlap
	case *spec.Map:
		_, overlap := given.Length.Intersect(l.length)
		return l.sized && !overlap
	default:
		return false
	}
}

// checkLimit reports a Len or a NotNil that allows none of the values of k, a rule of
// the same standing.
func (c *compiler) checkLimit(at site, limit, k candidate) {
	l := limits{length: limit.Length, sized: limit.Kind == spec.BoundsLength, notNil: limit.Kind == spec.ForbidsNil}
	if limit.narrows() && k.fill != nil && (l.sized || fits(k.fill, at.typ)) && l.excludes(k.fill) {
		c.mistake(fmt.Sprintf("%s: %s allows no value that %s gives; change one of them", at.path, limit.Name, k.Name))
	}
}

// reachable reports whether a candidate often gives a value within the limits, as
// far as that shows without building one.
func (l limits) reachable(k candidate) bool {
	switch given := k.fill.(type) {
	case nil:
		return !l.notNil && l.length.Min == 0
	case *spec.Listed:
		return !l.excludes(given)
	case *spec.Choice:
		const samples, enough = 200, 4
		hits := 0
		for i := range seed.Seed(samples) {
			n := len(given.Domain.Sample(&choice.Place{Seed: i, Budget: 32}).Text)
			if !l.sized || l.length.Min <= n && n <= l.length.Max {
				hits++
			}
		}
		return hits >= enough
	default:
		return true
	}
}

var errOutsideLimits = errors.New("its Len or NotNil does not allow it")

// enforce wraps n in a filter for the site's limits, if it has any. It serves the
// generators whose domains cannot be narrowed, such as a Map.
func enforce(at site, n build.Node) build.Node {
	l := memory.LayoutOf(at.typ)
	if !at.limits.sized && (!at.limits.notNil || !canBeNil(at.typ)) {
		return n
	}
	return &build.Filter{Node: n, Layout: l, Keep: func(s memory.Slot) bool { return at.limits.admit(l.Value(s)) }, Rejection: errOutsideLimits}
}

// lengthDomain returns the lengths of a slice or a map at a site. own is the
// collection's own rule, if it has one.
func lengthDomain(at site, kind choice.Kind, own *spec.Bounds) *choice.Domain {
	d := &choice.Domain{Kind: kind, Max: choice.MaxLength, Nilable: true}
	if own == nil {
		own = at.scope.collections
	} else if both, ok := own.Intersect(at.limits.length); ok && at.limits.sized {
		at.limits.length = both
	}
	if own != nil {
		own.Restrict(d)
	}
	return defaultDomain(at, d)
}

// longest returns the most elements that a recipe may give a collection.
func longest(d *choice.Domain) int { return int(d.Widest().Max) }

// limited returns a copy of d within the site's limits.
func limited(at site, d *choice.Domain) *choice.Domain {
	narrowed := *d
	if at.limits.sized && (d.Kind == choice.Text || d.Kind == choice.Bytes || d.Kind == choice.Length) {
		narrowed.Nilable = d.Kind != choice.Text
		at.limits.length.Restrict(&narrowed)
	}
	narrowed.Nilable = narrowed.Nilable && !at.limits.notNil
	return &narrowed
}

// defaultDomain returns d within the site's limits. Under Filled it also narrows d to
// fixture values, and keeps the rest as Wider, for recipes to pin.
func defaultDomain(at site, d *choice.Domain) *choice.Domain {
	d = limited(at, d)
	if !at.scope.filled {
		return d
	}
	fixture := *d
	fixture.Fixture, fixture.Wider, fixture.Nilable, fixture.NonFinite = true, d, false, false
	switch d.Kind {
	case choice.Int, choice.Uint:
		fixture.Min, fixture.Max = 1, choice.FixtureMax
		if d.Width == 8 {
			fixture.Max = 100
		}
	case choice.Float:
		fixture.Min, fixture.Max = math.Float64bits(1), math.Float64bits(choice.FixtureMax)
	case choice.Text:
		fixture.Min = min(max(choice.FixtureText, d.Min), d.Max)
		fixture.Max = fixture.Min
	case choice.Bytes, choice.Length:
		fixture.Min = min(max(choice.FixtureLength, d.Min), d.Max)
		fixture.Max = fixture.Min
	default:
	}
	return &fixture
}
