// Package fake gives fields realistic values, chosen by their names.
//
// The values come from github.com/brianvoe/gofakeit/v7. They look real, and an
// address or a number may happen to be: do not send to them.
package fake

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/brianvoe/gofakeit/v7"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/gen/spec"
)

// ByName returns a rule for the string fields with names such as Email,
// FirstName, City, Phone and URL, and the number fields with names such as Age
// and Latitude. It reads a name's last words, so BillingEmail and Emails count,
// and it reaches behind pointers and into slices and the values of maps.
// docs/built-ins.md lists the names.
//
// A value depends only on the seed and its position, and stays realistic while
// shrinking and under -fuzz. A recipe pins the value itself, so a saved case does
// not depend on gofakeit. At, Field and When win over this rule, and so does a
// rule for a field's own named type.
func ByName() compose.Rule { return compose.Rule(byName) }

// A field's name says more about its value than the type string does, so it wins over
// a user's rule for every string. It says less than a named type, whose rule wins.
var byName = spec.Join(
	provide(spec.ByField, func(t reflect.Type) bool { return t.PkgPath() == "" }),
	provide(spec.ByType, func(t reflect.Type) bool { return t.PkgPath() != "" && !hasOwnRules(t) }),
)

func provide(reach spec.Reach, takes func(reflect.Type) bool) spec.Rule {
	return spec.Provide("fake.ByName()", reach, func(site spec.Site) spec.Advice {
		if site.Owner == nil || hasOwnRules(site.Owner) || !takes(site.Type) {
			return spec.Advice{}
		}
		d := domainOf(site)
		if d == nil {
			return spec.Advice{}
		}
		d.Wider = spec.DomainOf(site.Type)
		given := spec.Scalar(site.Type, d)
		if d.Options != nil { // Describe would list them as if they were all the values
			given = spec.Described(given, "a string such as "+strconv.Quote(d.Simplest().Text))
		}
		return spec.Advice{Spec: given}
	})
}

// hasOwnRules reports whether a built-in or protox keeps values of t valid.
func hasOwnRules(t reflect.Type) bool {
	path := t.PkgPath()
	return path == "net/url" || path == "time" || path == "encoding/json" || strings.HasPrefix(path, "google.golang.org/protobuf/")
}

func domainOf(site spec.Site) *choice.Domain {
	if site.Type.Kind() == reflect.String {
		if fake, ok := lookUp(texts, site); ok {
			return textDomain(site.Type, fake)
		}
	} else if span, ok := lookUp(numbers, site); ok && !isBytes(site.Field.Type) {
		return span.domain(site.Type)
	}
	return nil
}

func isBytes(t reflect.Type) bool {
	return (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && t.Elem().Kind() == reflect.Uint8
}

// source lets gofakeit draw from a position's own stream.
type source struct{ *mix.Split }

func (s source) Uint64() uint64 { return s.Next() }

// shrinkTargets is how many values a string can shrink to. With several, a
// failure that needs distinct ones still shrinks.
const shrinkTargets = 32

// textDomain returns the domain of a fake string. Nothing can check that an edited
// string is still realistic, so its Options are a few fixed samples for the shrinker
// to choose from. Its Sampler gives many other strings, which its Wider admits.
func textDomain(t reflect.Type, fake func(*gofakeit.Faker) string) *choice.Domain {
	d := spec.DomainOf(t)
	d.Sampler = func(r *mix.Split, _ *choice.Place) choice.Value {
		return choice.TextValue(fake(gofakeit.NewFaker(source{r}, false)))
	}
	for i := range shrinkTargets {
		r := mix.Split(i)
		d.Options = append(d.Options, d.Sampler(&r, nil))
	}
	slices.SortFunc(d.Options, func(a, b choice.Value) int {
		return cmp.Or(cmp.Compare(len(a.Text), len(b.Text)), cmp.Compare(a.Text, b.Text))
	})
	d.Options = slices.Compact(d.Options)
	return d
}

// A span is the realistic range of a number.
type span struct {
	lo, hi int64
	// decimals is 0 for a whole number. Others are only for floats, since an
	// integer field would hold them in some unit that the name does not give.
	decimals int
}

// domain returns nil if t cannot hold the span.
func (s span) domain(t reflect.Type) *choice.Domain {
	d, scale := spec.DomainOf(t), math.Pow10(s.decimals)
	switch {
	case d.Kind == choice.Float:
		d.Min, d.Max, d.NonFinite = math.Float64bits(float64(s.lo)), math.Float64bits(float64(s.hi)), false
		d.Sampler = func(r *mix.Split, _ *choice.Place) choice.Value {
			steps := int64(scale)
			f := float64(s.lo*steps+int64(r.UpTo(uint64((s.hi-s.lo)*steps)))) / scale
			if d.Width == 32 {
				f = float64(float32(f))
			}
			return choice.FloatValue(f)
		}
	case d.Kind.Integer() && s.decimals == 0 && uint64(s.hi) <= d.Max:
		d.Min, d.Max = uint64(s.lo), uint64(s.hi)
		d.Sampler = func(r *mix.Split, _ *choice.Place) choice.Value {
			return choice.Value{Kind: d.Kind, Bits: d.Min + r.UpTo(d.Max-d.Min)}
		}
	default:
		return nil
	}
	return d
}
