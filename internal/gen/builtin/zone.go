package builtin

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/compono-go/compono/internal/gen/spec"
)

func init() {
	generateWith[*time.Location](locationSpec)
	printPointerWith(locationSource)
}

// daylightZones are built from their rules, so they are the same whatever zone
// database a machine has. Recipes pin them by name: never change an entry.
var daylightZones = []struct {
	name, standard string
	offset         int
	rule           string // in the syntax of POSIX's TZ
}{
	{"America/New_York", "EST", -5 * hour, "EST5EDT,M3.2.0,M11.1.0"},
	{"Europe/Berlin", "CET", hour, "CET-1CEST,M3.5.0,M10.5.0/3"},
	{"Europe/London", "GMT", 0, "GMT0BST,M3.5.0/1,M10.5.0"},
	{"Australia/Sydney", "AEST", 10 * hour, "AEST-10AEDT,M10.1.0,M4.1.0/3"},
	// Its clocks skip midnight.
	{"America/Havana", "CST", -5 * hour, "CST5CDT,M3.2.0/0,M11.1.0/1"},
	// Its clocks move by half an hour.
	{"Australia/Lord_Howe", "+1030", 10*hour + hour/2, "<+1030>-10:30<+11>-11,M10.1.0,M4.1.0"},
}

// zoneNames are the zones that are generated, simplest first. "" is UTC.
var zoneNames = func() []string {
	names := []string{"", "+01:00", "-08:00", "+05:45", "NST-03:30", "+14:00", "-12:00"}
	for _, zone := range daylightZones {
		names = append(names, zone.name)
	}
	return names
}()

var knownZones = sync.OnceValue(func() map[string]*time.Location {
	known := map[string]*time.Location{"": time.UTC}
	for _, name := range zoneNames {
		if abbreviation, offset, ok := parseFixed(name); ok {
			known[name] = time.FixedZone(abbreviation, offset)
		}
	}
	for _, zone := range daylightZones {
		location, err := time.LoadLocationFromTZData(zone.name, zoneFile(zone.standard, zone.offset, zone.rule))
		if err != nil {
			panic(err) // the table above is wrong
		}
		known[zone.name] = location
	}
	return known
})

// zoneFile returns TZif data (RFC 8536) for standard time until 1970 and a rule from then on.
func zoneFile(standard string, offset int, rule string) []byte {
	data := append([]byte("TZif"), make([]byte, 28)...) // version 1, with no indicators or leap seconds
	// One transition, one type of local time, and the size of its name; then that transition.
	for _, n := range []int{1, 1, len(standard) + 1, 0} {
		data = binary.BigEndian.AppendUint32(data, uint32(n))
	}
	data = binary.BigEndian.AppendUint32(append(data, 0), uint32(offset))
	return append(data, "\x00\x00"+standard+"\x00\n"+rule+"\n"...)
}

// These spell the zones that only a captured value has.
const (
	noZone       = "none"
	localZone    = "Local"
	databaseZone = "tzdb:"
)

func locationSpec(at spec.Site) spec.Spec {
	join := func(parts []reflect.Value) (*time.Location, error) {
		if parts[0].String() == noZone {
			return nil, nil
		}
		return parseZone(parts[0].String())
	}
	split := func(location *time.Location) ([]any, error) {
		if location == nil {
			return []any{noZone}, nil
		}
		name, err := formatZone(location)
		return []any{name}, err
	}
	return form(at.Type, []spec.Part{{Spec: oneOf(chance(2).orAlways(at.Filled), zoneNames...)}}, join, split)
}

func locationSource(p Printer, location *time.Location) string {
	switch {
	case location == time.UTC:
		return "time.UTC"
	case location == time.Local:
		return "time.Local"
	case isFixed(location):
		name, offset := time.Time{}.In(location).Zone()
		return fmt.Sprintf("time.FixedZone(%q, %d)", name, offset)
	}
	return firstResult(p, "*time.Location", fmt.Sprintf("time.LoadLocation(%q)", location))
}

// isFixed reports whether a zone's clocks never change.
func isFixed(location *time.Location) bool {
	start, end := time.Unix(0, 0).In(location).ZoneBounds()
	return start.IsZero() && end.IsZero()
}

// zoneOf spells the zone of a time. For Local it adds the offset, so that a
// machine in another zone replays the same wall clock.
func zoneOf(moment time.Time) (string, error) {
	if moment.Location() == time.Local {
		return localZone + ":" + formatFixed(moment.Zone()), nil
	}
	return formatZone(moment.Location())
}

// inZone is the inverse of [zoneOf].
func inZone(moment time.Time, name string) (time.Time, error) {
	name, isLocal := strings.CutPrefix(name, localZone+":")
	if isLocal && name == formatFixed(moment.Local().Zone()) {
		return moment.Local(), nil
	}
	location, err := parseZone(name)
	if err != nil {
		return time.Time{}, err
	}
	return moment.In(location), nil
}

func parseZone(name string) (*time.Location, error) {
	if location, ok := knownZones()[name]; ok {
		return location, nil
	}
	if abbreviation, offset, ok := parseFixed(name); ok {
		return time.FixedZone(abbreviation, offset), nil
	}
	if name == localZone {
		return time.Local, nil
	}
	if name, ok := strings.CutPrefix(name, databaseZone); ok {
		return time.LoadLocation(name)
	}
	return nil, fmt.Errorf("%.60q is not a zone: write an offset such as +05:30, or %sEurope/Paris for the machine's zone database", name, databaseZone)
}

// formatZone returns the first spelling that gives an equal zone back.
func formatZone(location *time.Location) (string, error) {
	switch location {
	case time.UTC:
		return "", nil
	case time.Local:
		return localZone, nil
	}
	for _, name := range []string{location.String(), formatFixed(time.Time{}.In(location).Zone()), databaseZone + location.String()} {
		if again, err := parseZone(name); err == nil && reflect.DeepEqual(again, location) {
			return name, nil
		}
	}
	return "", fmt.Errorf("the zone %q is neither fixed nor in the zone database: move the time to a time.FixedZone", location)
}

// formatFixed gives a name such as "CEST+02:00", with seconds only if there are any.
func formatFixed(abbreviation string, offset int) string {
	sign := "+"
	if offset < 0 {
		sign, offset = "-", -offset
	}
	name := fmt.Sprintf("%s%s%02d:%02d", abbreviation, sign, offset/hour, offset/60%60)
	if offset%60 != 0 {
		name += fmt.Sprintf(":%02d", offset%60)
	}
	return name
}

func parseFixed(name string) (abbreviation string, offset int, ok bool) {
	sign := strings.LastIndexAny(name, "+-")
	if sign < 0 {
		return "", 0, false
	}
	var hours, minutes, seconds int
	if _, err := fmt.Sscanf(name[sign+1:]+":0", "%d:%d:%d", &hours, &minutes, &seconds); err != nil {
		return "", 0, false
	}
	if offset = hours*hour + minutes*60 + seconds; name[sign] == '-' {
		offset = -offset
	}
	return name[:sign], offset, name == formatFixed(name[:sign], offset)
}
