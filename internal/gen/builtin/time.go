package builtin

import (
	"math"
	"reflect"
	"time"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/gen/plan"
)

var (
	timeType     = reflect.TypeFor[time.Time]()
	durationType = reflect.TypeFor[time.Duration]()
)

// An instant counts seconds from Go's zero time.
const (
	hour      = 3600
	day       = 24 * hour
	unixEpoch = 719162 * day
	// In any zone this is still in the year 9999, the last that JSON accepts.
	lastInstant = 3652059*day - 14*hour - 1
	year2020    = unixEpoch + 18262*day
	year2030    = unixEpoch + 21915*day
)

// landmarks are the limits of common representations of time.
var landmarks = []int64{
	0, lastInstant, unixEpoch,
	unixEpoch + math.MaxInt32, unixEpoch + math.MinInt32, unixEpoch + math.MaxUint32,
	unixEpoch + math.MaxInt64/int64(time.Second), unixEpoch + math.MinInt64/int64(time.Second),
	unixEpoch + 10957*day, // the year 2000
	unixEpoch - 25567*day, // the year 1900
}

const (
	usualUTC = 6
	zonePart = 2
)

func timeSpec(t reflect.Type, tame bool) plan.Spec {
	instant := between(int64Type, 0, lastInstant, sampleInstant)
	nanos := between(int64Type, 0, 999_999_999, sampleNanos)
	nanos.Wider = nil
	if tame {
		instant = between(int64Type, year2020, year2030-1, func(r *mix.Split, _ *choice.Place) int64 {
			return year2020 + int64(r.Below(year2030-year2020))
		})
		nanos = &choice.Domain{Kind: choice.Int, Width: 64, Wider: nanos}
	}
	instant.Kind, instant.Wider.Kind = choice.Instant, choice.Instant
	parts := []plan.Part{
		{Spec: plan.Scalar(int64Type, instant)},
		{Name: "nanos", Spec: plan.Scalar(int64Type, nanos)},
		zonePart: {Name: "zone", Spec: among(unless(tame, usualUTC), zoneNames...)},
	}
	join := func(parts []reflect.Value) (reflect.Value, error) {
		moment, err := inZone(time.Unix(parts[0].Int()-unixEpoch, parts[1].Int()), parts[zonePart].String())
		return reflect.ValueOf(moment).Convert(t), err
	}
	return plan.Form(t, parts, join, splitTime)
}

func splitTime(v reflect.Value) ([]reflect.Value, error) {
	moment := v.Convert(timeType).Interface().(time.Time)
	zone, err := zoneOf(moment)
	return values(moment.Unix()+unixEpoch, int64(moment.Nanosecond()), zone), err
}

func sampleInstant(r *mix.Split, at *choice.Place) int64 {
	zone := knownZones()[sampleAmong(foresee(at, zonePart), usualUTC, zoneNames)]
	var instant int64
	// In a quarter of all cases most times are near each other, and many are equal.
	shared := mix.Split(at.Bias)
	clustered := shared.Below(4) == 0 && r.Below(8) > 0
	switch style := r.Below(12); {
	case clustered:
		instant = year2020 + int64(shared.Below(year2030-year2020)) + int64(r.Below(5)-2)*pick[int64](r, 0, 0, 1, 60, hour, day, 30*day)
	case style < 6 && changesClocks(zone):
		// One change follows February and the other July, in both hemispheres.
		_, change := time.Date(2010+r.Below(28), pick(r, time.February, time.July), 1, 0, 0, 0, 0, zone).ZoneBounds()
		instant = change.Unix() + unixEpoch + pick[int64](r, 0, 0, -1, -1, 1, -hour/2, hour/2, -hour, hour, -day)
	case style < 6:
		instant = unixEpoch + int64(r.UpTo(math.MaxInt32))
	case style < 9:
		month := pick(r, time.January, time.March, time.Month(1+r.Below(12)))
		instant = time.Date(1996+r.Below(45), month, 1, 0, 0, 0, 0, zone).Unix() + unixEpoch - pick[int64](r, 0, 1, day)
	case style < 11:
		instant = pick(r, landmarks...) + pick[int64](r, 0, 0, 1, -1)
	default:
		instant = int64(r.UpTo(lastInstant))
	}
	return min(max(instant, 0), lastInstant)
}

// sampleNanos favours the precisions at which stores and formats cut a time off.
func sampleNanos(r *mix.Split, _ *choice.Place) int64 {
	n := int64(r.Below(1e9))
	return pick(r, 0, 0, 0, 0, n, n-n%1e3, n-n%1e6, pick[int64](r, 1, 5e8, 999_999_999))
}

func durationSpec(tame bool) plan.Spec {
	if tame {
		return plan.Scalar(durationType, between(durationType, int64(time.Second), int64(time.Hour), func(r *mix.Split, _ *choice.Place) int64 {
			return int64(1+r.Below(hour)) * int64(time.Second)
		}))
	}
	number := plan.DomainOf(durationType)
	return plan.Scalar(durationType, between(durationType, math.MinInt64, math.MaxInt64, func(r *mix.Split, at *choice.Place) int64 {
		unit := pick(r, 0, 0, 0, time.Microsecond, time.Millisecond, time.Second, time.Second, time.Minute, time.Hour, 24*time.Hour)
		if unit == 0 {
			return int64(number.SampleBits(at))
		}
		count := int64(r.Below(pick(r, 3, 61, 1001)))
		return pick[int64](r, 1, 1, 1, -1)*count*int64(unit) + pick[int64](r, 0, 0, 0, 0, 1, -1)
	}))
}

// calendarSpec makes a time.Month or a time.Weekday.
func calendarSpec(t reflect.Type, first, last int64) plan.Spec {
	return plan.Scalar(t, between(t, first, last, nil))
}
