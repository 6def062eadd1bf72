package gosyntax

import (
	"fmt"
	"reflect"
	"time"
)

var (
	timeType     = reflect.TypeFor[time.Time]()
	durationType = reflect.TypeFor[time.Duration]()
)

// clock spells the types of package time.
func clock(value any) (string, bool) {
	switch v := value.(type) {
	case time.Time:
		return instant(v), true
	case *time.Location:
		return location(v), v != nil
	case time.Location:
		return "*" + location(&v), true
	case time.Duration:
		return duration(v), true
	case time.Month:
		return "time." + v.String(), time.January <= v && v <= time.December
	case time.Weekday:
		return "time." + v.String(), time.Sunday <= v && v <= time.Saturday
	}
	return "", false
}

func instant(t time.Time) string {
	if t.IsZero() && t.Location() == time.UTC {
		return "time.Time{}"
	}
	if name, offset := t.Zone(); !isFixed(t.Location()) && !databaseAgrees(t) {
		return instant(t.In(time.FixedZone(name, offset))) + " " + Comment("in "+t.Location().String())
	}
	year, month, day := t.Date()
	hour, minute, second := t.Clock()
	// When clocks go back, one reading stands for two instants.
	if t.Location() != time.UTC && !time.Date(year, month, day, hour, minute, second, t.Nanosecond(), t.Location()).Equal(t) {
		return instant(t.UTC()) + ".In(" + location(t.Location()) + ")"
	}
	return fmt.Sprintf("time.Date(%d, time.%v, %d, %d, %d, %d, %d, %s)",
		year, month, day, hour, minute, second, t.Nanosecond(), location(t.Location()))
}

func location(l *time.Location) string {
	switch l {
	case nil, time.UTC:
		return "time.UTC"
	case time.Local:
		return "time.Local"
	}
	if isFixed(l) {
		name, offset := time.Time{}.In(l).Zone()
		return fmt.Sprintf("time.FixedZone(%q, %d)", name, offset)
	}
	return firstResult("*time.Location", fmt.Sprintf("time.LoadLocation(%q)", l), 2)
}

func isFixed(l *time.Location) bool {
	start, end := time.Unix(0, 0).In(l).ZoneBounds()
	return start.IsZero() && end.IsZero()
}

// databaseAgrees reports whether t's zone, loaded by its name, has t's offset. A
// composed zone applies today's rule to every year, and the real one does not.
func databaseAgrees(t time.Time) bool {
	loaded, err := time.LoadLocation(t.Location().String())
	const zone = "MST -07:00:00"
	return err == nil && t.In(loaded).Format(zone) == t.Format(zone)
}

func duration(d time.Duration) string {
	units := []struct {
		size time.Duration
		name string
	}{
		{time.Hour, "Hour"}, {time.Minute, "Minute"}, {time.Second, "Second"},
		{time.Millisecond, "Millisecond"}, {time.Microsecond, "Microsecond"},
	}
	for _, unit := range units {
		switch {
		case d == unit.size:
			return "time." + unit.name
		case d != 0 && d%unit.size == 0:
			return fmt.Sprintf("%d * time.%s", d/unit.size, unit.name)
		}
	}
	return fmt.Sprintf("time.Duration(%d)", d)
}
