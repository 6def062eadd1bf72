package validatex

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/gen/builtin"
	"github.com/compono-go/compono/internal/gen/spec"
)

// reach returns the measures that generated values of t can have. Floats are finite,
// and times are of the years 1 to 9999, since a request has to pass through JSON.
func reach(t reflect.Type) spans {
	switch class := classOf(t); {
	case class == boolean:
		return spans{{0, 1}}
	case class == signed:
		return spans{{math.MinInt64 >> (64 - t.Bits()), math.MaxInt64 >> (64 - t.Bits())}}
	case class == unsigned:
		return spans{{unsignedMeasure(0), unsignedMeasure(math.MaxUint64 >> (64 - t.Bits()))}}
	case class == float:
		largest := floatMeasure(math.Inf(1), t.Bits()) - 1
		return spans{{-largest, largest}}
	case class == instant:
		return spans{{time.Time{}.Unix(), time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC).Unix()}}
	case t.Kind() == reflect.Array:
		return compared("eq", int64(t.Len()))
	default:
		return spans{{0, choice.MaxLength}}
	}
}

// numberAt returns the number or bool of type t that has a measure.
func numberAt(t reflect.Type, measure int64) choice.Value {
	switch classOf(t) {
	case boolean:
		return choice.Value{Kind: choice.Bool, Bits: uint64(measure)}
	case unsigned:
		return choice.Value{Kind: choice.Uint, Bits: uint64(measure) ^ 1<<63}
	case float:
		return choice.FloatValue(floatAt(measure, t.Bits()))
	default:
		return choice.IntValue(measure)
	}
}

// numbers returns the spec of the numbers or bools of a union.
func (g generator) numbers(t reflect.Type, u union) spec.Spec {
	all := numberDomain(t, u.measures(), false)
	if !g.Filled {
		return describedNumbers(t, all)
	}
	// A fixture is not empty, and is as near to one with no tags as they allow.
	usual := numbersBetween(t, 1, choice.FixtureMax)
	if t == durationType {
		usual = spans{{int64(time.Second), int64(time.Hour)}}
	}
	measures := u.measures()
	for _, nicer := range []spans{present(t).measures, usual} {
		if both := measures.and(nicer); len(both) > 0 {
			measures = both
		}
	}
	d := numberDomain(t, measures, true)
	if d.Wider = all; t == durationType && d.Sampler != nil {
		sample := d.Sampler
		d.Sampler = func(r *mix.Split, at *choice.Place) choice.Value {
			v := sample(r, at)
			if part := measures[r.Below(len(measures))]; uint64(part.hi-part.lo) >= uint64(time.Second) {
				v = choice.IntValue(part.lo + int64(r.UpTo(min(uint64(part.hi-part.lo)/uint64(time.Second), 3600)))*int64(time.Second))
			}
			return v
		}
	}
	return describedNumbers(t, d)
}

// describedNumbers makes Describe give the bounds, which it leaves out where there is a sampler.
func describedNumbers(t reflect.Type, d *choice.Domain) spec.Spec {
	if d.Sampler == nil {
		return spec.Scalar(t, d)
	}
	bounds := *d
	bounds.Sampler = nil
	return spec.Described(spec.Scalar(t, d), spec.DescribeDomain(&bounds))
}

// numberDomain lists the numbers if they are few. Otherwise its bounds take in any gaps
// between them, and only its samples keep out of those.
func numberDomain(t reflect.Type, measures spans, fixture bool) *choice.Domain {
	const few = 16
	if len(measures) > 1 && !slices.ContainsFunc(measures, func(s span) bool { return uint64(s.hi-s.lo) >= few }) || classOf(t) == boolean {
		var listed []int64
		for _, s := range measures {
			for i := range s.hi - s.lo + 1 {
				listed = append(listed, s.lo+i)
			}
		}
		if classOf(t) != unsigned {
			slices.SortFunc(listed, func(a, b int64) int {
				return cmp.Or(cmp.Compare(uint64(max(a, -a)), uint64(max(b, -b))), cmp.Compare(b, a))
			})
		}
		d := spec.DomainOf(t)
		for _, n := range listed {
			d.Options = append(d.Options, numberAt(t, n))
		}
		return d
	}
	parts := make([]*choice.Domain, len(measures))
	for i, s := range measures {
		parts[i] = rangeDomain(t, s)
		parts[i].Fixture = fixture
	}
	d, whole := rangeDomain(t, measures.hull()), reach(t)[0]
	d.Sampler = func(r *mix.Split, at *choice.Place) choice.Value {
		i := r.Below(len(measures))
		if measures[i].lo == measures[i].hi { // such as the zero of omitempty, which one case in four will do for
			i = r.Below(len(measures))
		}
		if edge := [2]int64{measures[i].lo, measures[i].hi}[r.Below(2)]; !fixture && r.Below(4) == 0 && edge != whole.lo && edge != whole.hi {
			return numberAt(t, edge)
		}
		return parts[i].Sample(at)
	}
	return d
}

func rangeDomain(t reflect.Type, s span) *choice.Domain {
	d := spec.DomainOf(t)
	d.Min, d.Max, d.NonFinite = numberAt(t, s.lo).Bits, numberAt(t, s.hi).Bits, false
	return d
}

// times returns the spec of the times of a union, which are in UTC if it bounds them.
func (g generator) times(t reflect.Type, u union) spec.Spec {
	if !u.isShaped() {
		return spec.Default(t)
	}
	seconds := u.measures().hull()
	from, to := time.Unix(seconds.lo, 0), time.Unix(seconds.hi, 1e9-1)
	if s := u[0]; len(u) == 1 {
		from = slices.MaxFunc(append([]time.Time{from}, s.notBefore...), time.Time.Compare)
		to = slices.MinFunc(append([]time.Time{to}, s.notAfter...), time.Time.Compare)
	}
	if g.Filled && from.Year() >= 2030 { // past the years of other fixtures
		to = slices.MinFunc([]time.Time{to, from.AddDate(10, 0, 0)}, time.Time.Compare)
	}
	return builtin.Between(from.UTC(), to.UTC())
}
