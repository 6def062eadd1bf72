package compile

import (
	"errors"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/data/pattern"
	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/spec"
)

// sizedMatches returns the strings of a Matching that are within the site's Len.
// It fails for any other domain, and with [pattern.ErrNoMatch] if there are none.
func (l limits) sizedMatches(d *choice.Domain) (choice.Language, error) {
	if !l.sized || d.Language == nil || d.Sampler != nil || d.Wider != nil {
		return nil, errors.ErrUnsupported
	}
	return pattern.Sized(d.Language, l.length.Min, min(l.length.Max, choice.MaxLength))
}

// canAim reports whether a candidate is a Matching that has strings within the Len.
func (l limits) canAim(k candidate) bool {
	given, ok := k.fill.(*spec.Choice)
	if !ok {
		return false
	}
	_, err := l.sizedMatches(given.Domain)
	return err == nil
}

// sizedMatch compiles a Matching whose site has a Len, so that seeds, the shrinker
// and the fuzzer all choose among matches of the right length.
func sizedMatch(at site, all *choice.Domain, matches choice.Language) build.Node {
	d := limited(at, all)
	d.Language = matches
	pinnable := *d
	d.Wider, pinnable.Language = &pinnable, withDefault{matches, silentMatch(all, d)}
	if at.limits.overrules {
		// Version 1 recipes may pin any string here, from when such a Len replaced the Matching.
		pinnable.Language = nil
	}
	if !d.Fixture {
		return build.NewScalar(at.typ, d)
	}
	// A seed's fixture must not change. It is the first sample that has the right
	// length: of the fixture values, and then, through Wider, of the ordinary ones.
	// Only the last attempt aims at the length.
	ordinary, aimed := *all, *d
	ordinary.Fixture = false
	sampler := func(from *choice.Domain) func(*mix.Split, *choice.Place) choice.Value {
		return func(_ *mix.Split, place *choice.Place) choice.Value {
			if place.Attempt >= build.MaxAttempts-1 || at.limits.overrules {
				return aimed.Sample(place)
			}
			return from.Sample(place)
		}
	}
	d.Sampler, pinnable.Sampler = sampler(all), sampler(&ordinary)
	return enforce(at, build.NewScalar(at.typ, d))
}

// silentMatch returns what a version 1 recipe means if it has no pin for a sized
// match: the first of the pattern's simple strings that has the right length.
func silentMatch(all, sized *choice.Domain) string {
	const simpleStrings = 16
	for k := range simpleStrings + 1 {
		if v := all.Nth(k); sized.Allows(v) {
			return v.Text
		}
	}
	return sized.Language.Simplest()
}

// withDefault is a language with another simplest string.
type withDefault struct {
	choice.Language
	simplest string
}

func (l withDefault) Simplest() string { return l.simplest }
