package literal

import (
	"fmt"
	"reflect"
	"time"
)

var durationType = reflect.TypeFor[time.Duration]()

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
	probe := time.Unix(0, 0).In(l)
	name, offset := probe.Zone()
	if start, end := probe.ZoneBounds(); start.IsZero() && end.IsZero() {
		return fmt.Sprintf("time.FixedZone(%q, %d)", name, offset)
	}
	return firstResult("*time.Location", fmt.Sprintf("time.LoadLocation(%q)", l), 2)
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
