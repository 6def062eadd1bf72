package spec

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/compono-go/compono/internal/data/choice"
)

// DescribeDomain puts a domain in words, for Describe and for messages.
func DescribeDomain(d *choice.Domain) string {
	text := describeNonNil(d)
	if d.Nilable {
		return "nil or " + text
	}
	return text
}

func describeNonNil(d *choice.Domain) string {
	switch {
	case d.Options != nil:
		return listOf(d.Options, DescribeValue)
	case d.Language != nil:
		return d.Language.String()
	case d.Sampler != nil:
		return d.Kind.String() + " from a distribution of its own"
	}
	switch d.Kind {
	case choice.Int, choice.Uint, choice.Instant, choice.Float:
		if d.NonFinite {
			return "any float"
		}
		if d.Width > 0 && d.Max-d.Min == math.MaxUint64>>(64-d.Width) && d.Kind != choice.Float {
			return fmt.Sprintf("any %s%d", map[bool]string{true: "int", false: "uint"}[d.Kind.Signed()], d.Width)
		}
		lo, hi := choice.Value{Kind: d.Kind, Bits: d.Min}, choice.Value{Kind: d.Kind, Bits: d.Max}
		return fmt.Sprintf("%s from %s to %s", d.Kind, DescribeValue(lo), DescribeValue(hi))
	case choice.Text:
		if d.Min == 0 && d.Max == choice.MaxLength {
			return "any UTF-8 string"
		}
		return "a UTF-8 string of " + describeCount(d) + " bytes"
	case choice.Bytes:
		return describeCount(d) + " bytes"
	case choice.Length:
		return describeCount(d) + " elements"
	case choice.Variant:
		return listOf(d.Variants, func(a choice.Alternative) string { return a.Name })
	default:
		return d.Kind.String()
	}
}

func describeCount(d *choice.Domain) string {
	switch {
	case d.Min == d.Max:
		return strconv.FormatUint(d.Min, 10)
	case d.Min == 0 && d.Max == choice.MaxLength:
		return "any number of"
	default:
		return fmt.Sprintf("%d to %d", d.Min, d.Max)
	}
}

// listOf spells the first few of some alternatives.
func listOf[E any](items []E, spell func(E) string) string {
	const longest = 12
	names := make([]string, min(len(items), longest))
	for i := range names {
		names[i] = spell(items[i])
	}
	if len(items) == 1 {
		return "always " + names[0]
	}
	if len(items) > longest {
		names = append(names, fmt.Sprintf("%d more", len(items)-longest))
	}
	return "one of {" + strings.Join(names, ", ") + "}"
}

// DescribeValue spells a choice for a message. It cuts long strings short.
func DescribeValue(v choice.Value) string {
	switch v.Kind {
	case choice.Bool:
		return strconv.FormatBool(v.Bits == 1)
	case choice.Int:
		return strconv.FormatInt(v.Int(), 10)
	case choice.Uint:
		return strconv.FormatUint(v.Bits, 10)
	case choice.Instant:
		return time.Unix(v.Int()+time.Time{}.Unix(), 0).UTC().Format(time.RFC3339)
	case choice.Float:
		return fmt.Sprint(v.Float())
	case choice.Text, choice.Bytes:
		return fmt.Sprintf("%.60q", v.Text)
	case choice.Length:
		return fmt.Sprintf("of length %d", v.Bits)
	default:
		return v.Kind.String()
	}
}
