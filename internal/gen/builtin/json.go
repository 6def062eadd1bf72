package builtin

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/gen/plan"
)

// The JSON here is what encoding/json writes back unchanged and can read into an
// any: it is compact, escapes what HTML would notice, and its numbers fit a float64.

const (
	maxJSONDepth = 100
	escapedRunes = "<>&\u2028\u2029"
)

var numberSyntax = matches(`-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?`)

func isJSONNumber(s string) bool {
	_, err := strconv.ParseFloat(s, 64)
	return err == nil && numberSyntax(s)
}

func jsonNumbers(tame bool) *language {
	return &language{
		name: "a JSON number", simplest: "0", contains: isJSONNumber,
		sample: func(r *mix.Split, _ int) string {
			if tame {
				return strconv.Itoa(1 + r.Below(choice.FixtureMax))
			}
			return sampleJSONNumber(r)
		},
	}
}

func sampleJSONNumber(r *mix.Split) string {
	text := pick(r, "", "", "", "-")
	switch r.Below(8) {
	case 0:
		return text + pick(r, "0", "1", "0.0", "1.0", "1E2", "1e-7", "2147483648", "9007199254740993",
			"9223372036854775807", "9223372036854775808", "18446744073709551616", "1.7976931348623157e308", "5e-324")
	case 1, 2:
		return text + strconv.Itoa(r.Below(1000)) + "." + spell(r, digits, 1+r.Below(pick(r, 2, 2, 20)))
	case 3:
		return text + strconv.FormatFloat(math.Ldexp(r.Fraction(), r.Below(200)-100), 'e', -1, 64)
	default:
		return text + strconv.FormatUint(r.Next()>>r.Below(64), 10)
	}
}

// rawMessageSpec makes a json.RawMessage from a string, which a recipe spells
// more readably than bytes. No text is nil, unless it is marked as empty.
func rawMessageSpec(t reflect.Type, tame bool) plan.Spec {
	parts := []plan.Part{{Spec: within(stringType, documents(tame))}, {Name: "empty", Spec: flag(0)}}
	join := func(parts []reflect.Value) (reflect.Value, error) {
		if parts[0].Len() == 0 && !parts[1].Bool() {
			return reflect.Zero(t), nil
		}
		return parts[0].Convert(t), nil
	}
	split := func(v reflect.Value) ([]reflect.Value, error) {
		return values(string(v.Bytes()), v.Len() == 0 && !v.IsNil()), nil
	}
	return plan.Form(t, parts, join, split)
}

func documents(tame bool) *language {
	return &language{
		name: "compact JSON", simplest: "0",
		contains: func(s string) bool {
			rest, ok := skipJSON(s, maxJSONDepth)
			return ok && rest == "" && utf8.ValidString(s) && !strings.ContainsAny(s, escapedRunes)
		},
		sample: func(r *mix.Split, room int) string {
			if tame {
				return `{"` + spell(r, letters, 8) + `":"` + spell(r, letters, 8) + `"}`
			}
			return string(appendJSON(nil, r, max(room, 8)))
		},
	}
}

func appendJSON(buf []byte, r *mix.Split, room int) []byte {
	kinds := 5
	if room > 1 {
		kinds = 10
	}
	switch kind := r.Below(kinds); {
	case kind == 0:
		return append(buf, pick(r, "null", "true", "false")...)
	case kind < 3:
		return append(buf, sampleJSONNumber(r)...)
	case kind < 5:
		return appendJSONString(buf, sampleText(r, room))
	case kind < 7:
		return appendMembers(buf, r, room, "[]")
	default:
		return appendMembers(buf, r, room, "{}")
	}
}

func appendMembers(buf []byte, r *mix.Split, room int, brackets string) []byte {
	buf = append(buf, brackets[0])
	var keys []string
	for i := range r.Below(5) {
		if i > 0 {
			buf = append(buf, ',')
		}
		if brackets == "{}" {
			key := sampleWord(r, room)
			for slices.Contains(keys, key) {
				key += "a"
			}
			keys = append(keys, key)
			buf = append(appendJSONString(buf, key), ':')
		}
		buf = appendJSON(buf, r, room/4)
	}
	return append(buf, brackets[1])
}

func appendJSONString(buf []byte, s string) []byte {
	buf = append(buf, '"')
	for _, c := range s {
		switch {
		case c == '"' || c == '\\':
			buf = append(buf, '\\', byte(c))
		case c == '\n':
			buf = append(buf, `\n`...)
		case c < ' ' || strings.ContainsRune(escapedRunes, c):
			buf = fmt.Appendf(buf, `\u%04x`, c)
		default:
			buf = utf8.AppendRune(buf, c)
		}
	}
	return append(buf, '"')
}

// skipJSON returns what follows the value at the start of s.
func skipJSON(s string, depth int) (rest string, ok bool) {
	switch {
	case s == "" || depth == 0:
		return "", false
	case s[0] == '"':
		return skipJSONString(s)
	case s[0] == '[':
		return skipMembers(s[1:], "]", depth)
	case s[0] == '{':
		return skipMembers(s[1:], "}", depth)
	}
	end := strings.IndexAny(s, ",]}")
	if end < 0 {
		end = len(s)
	}
	word := s[:end]
	return s[end:], word == "null" || word == "true" || word == "false" || isJSONNumber(word)
}

func skipMembers(s, closing string, depth int) (rest string, ok bool) {
	for more := !strings.HasPrefix(s, closing); more; s, more = strings.CutPrefix(s, ",") {
		if closing == "}" {
			if s, ok = skipJSONString(s); !ok || !strings.HasPrefix(s, ":") {
				return "", false
			}
			s = s[1:]
		}
		if s, ok = skipJSON(s, depth-1); !ok {
			return "", false
		}
	}
	return strings.CutPrefix(s, closing)
}

func skipJSONString(s string) (rest string, ok bool) {
	for s, ok = strings.CutPrefix(s, `"`); ok && s != "" && s[0] >= ' '; {
		switch {
		case s[0] == '"':
			return s[1:], true
		case s[0] != '\\':
			s = s[1:]
		case len(s) > 1 && strings.IndexByte(`"\/bfnrt`, s[1]) >= 0:
			s = s[2:]
		case len(s) > 5 && s[1] == 'u' && only(s[2:6], digits+"abcdefABCDEF"):
			s = s[6:]
		default:
			return "", false
		}
	}
	return "", false
}
