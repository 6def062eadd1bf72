package recipe

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/compono-go/compono/internal/data/choice"
)

const (
	// ofMap is the Text of a parsed Length that was written map[n].
	ofMap = "map"
	// plainNaN is the NaN that both widths of float have.
	plainNaN = 0x7ff8 << 48
	// An Instant counts from the year 1. A date covers the years 1 to 9999.
	unixEpoch = 62135596800
	lastDate  = unixEpoch + 253402300799
)

// A form is one way to spell the last choice at a path. The text alone decides
// the form, so a pin keeps its kind when its field changes type.
type form uint8

const (
	bareForm    form = iota // DE
	markedForm              // ~42
	wordForm                // nil
	integerForm             // -7
	floatForm               // 0.5
	nanForm                 // NaN:7ff8000000000001
	dateForm                // 2006-01-02T15:04:05Z
	secondsForm             // seconds:-1
	bytesForm               // bytes:GET
	hexForm                 // hex:00ff
	lengthForm              // [3]
	mapForm                 // map[3]
)

var words = map[string]choice.Value{
	"nil":   {},
	"false": {Kind: choice.Bool},
	"true":  {Kind: choice.Bool, Bits: 1},
	"NaN":   {Kind: choice.Float, Bits: plainNaN},
	"Inf":   choice.FloatValue(math.Inf(1)),
	"+Inf":  choice.FloatValue(math.Inf(1)),
	"-Inf":  choice.FloatValue(math.Inf(-1)),
}

var prefixes = [...]struct {
	text string
	form form
}{
	{"~", markedForm}, {"NaN:", nanForm}, {"seconds:", secondsForm},
	{"bytes:", bytesForm}, {"hex:", hexForm}, {"[", lengthForm}, {"map[", mapForm},
}

// formOf returns the form of a literal, and the literal less its prefix.
func formOf(text string) (form, string) {
	if _, ok := words[text]; ok {
		return wordForm, text
	}
	for _, prefix := range prefixes {
		if body, ok := strings.CutPrefix(text, prefix.text); ok {
			return prefix.form, body
		}
	}
	switch {
	case text == "" || text[0] > '9': // most strings; spares them the patterns
		return bareForm, text
	case integerPattern.MatchString(text) && text != "-0":
		return integerForm, text
	case floatPattern.MatchString(text):
		return floatForm, text
	case datePattern.MatchString(text):
		return dateForm, text
	}
	return bareForm, text
}

// These are narrower than what strconv and time parse, so that 0x10 and 1. are strings.
var (
	integerPattern = regexp.MustCompile(`^-?\d+$`)
	floatPattern   = regexp.MustCompile(`^-?\d+(\.\d+)?(e[+-]?\d+)?$`)
	datePattern    = regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$`)
)

func parseLiteral(text string) (choice.Value, error) {
	switch form, body := formOf(text); form {
	case wordForm:
		return words[body], nil
	case integerForm:
		return parseInteger(body)
	case floatForm:
		f, err := strconv.ParseFloat(body, 64)
		return choice.FloatValue(f), errorIf(err != nil, "the number is too large for a float64")
	case nanForm:
		bits, err := strconv.ParseUint(body, 16, 64)
		v := choice.Value{Kind: choice.Float, Bits: bits}
		return v, errorIf(err != nil || !math.IsNaN(v.Float()), "NaN: takes the 64 bits of a NaN in hex")
	case dateForm:
		t, err := time.Parse(time.RFC3339, body)
		return instant(t.Unix() + unixEpoch), errorIf(err != nil, "there is no such date")
	case secondsForm:
		n, err := strconv.ParseInt(body, 10, 64)
		return instant(n), errorIf(err != nil, "seconds: takes a 64-bit integer")
	case lengthForm, mapForm:
		return parseLength(body, form)
	case hexForm:
		return parseHex(body)
	case bytesForm:
		return parseText(choice.Bytes, body)
	default:
		return parseText(choice.Text, body)
	}
}

// errorIf returns an error with the cause, or nil.
func errorIf(failed bool, cause string) error {
	if failed {
		return errors.New(cause)
	}
	return nil
}

func instant(seconds int64) choice.Value {
	return choice.Value{Kind: choice.Instant, Bits: uint64(seconds)}
}

// parseInteger gives a Uint only for what no Int can hold.
func parseInteger(text string) (choice.Value, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return choice.IntValue(n), nil
	}
	n, err := strconv.ParseUint(text, 10, 64)
	return choice.Value{Kind: choice.Uint, Bits: n},
		errorIf(err != nil, "the integer needs more than 64 bits; end a float with .0, or begin a string with ~")
}

func parseLength(text string, form form) (choice.Value, error) {
	count, closed := strings.CutSuffix(text, "]")
	if !closed {
		return choice.Value{}, errors.New("a length is written [3]; begin a string like this one with ~")
	}
	if count == "" {
		count = "0"
	}
	n, err := parseCount(count)
	v := choice.LengthValue(n)
	if form == mapForm && n > 0 {
		v.Text = ofMap
	}
	return v, err
}

func parseText(kind choice.Kind, escaped string) (choice.Value, error) {
	text, err := unescape(escaped)
	if err != nil {
		return choice.Value{}, err
	}
	return sized(kind, text)
}

func parseHex(digits string) (choice.Value, error) {
	data, err := hex.DecodeString(digits)
	if err != nil {
		return choice.Value{}, errors.New("hex: takes two hex digits for each byte")
	}
	return sized(choice.Bytes, string(data))
}

func sized(kind choice.Kind, text string) (choice.Value, error) {
	if len(text) > choice.MaxLength {
		return choice.Value{}, errLength
	}
	return choice.Value{Kind: kind, Text: text}, nil
}

// appendChoice spells one choice, without the colon that may follow a variant.
func appendChoice(buf []byte, v choice.Value) []byte {
	switch v.Kind {
	case choice.Bool:
		return strconv.AppendBool(buf, v.Bits != 0)
	case choice.Int:
		return strconv.AppendInt(buf, v.Int(), 10)
	case choice.Uint:
		return strconv.AppendUint(buf, v.Bits, 10)
	case choice.Instant:
		if v.Bits > lastDate {
			return strconv.AppendInt(append(buf, "seconds:"...), v.Int(), 10)
		}
		return time.Unix(v.Int()-unixEpoch, 0).UTC().AppendFormat(buf, time.RFC3339)
	case choice.Float:
		return appendFloat(buf, v)
	case choice.Text:
		return appendText(buf, v.Text)
	case choice.Bytes:
		return appendBytes(buf, v.Text)
	case choice.Pointer:
		return append(buf, '&')
	case choice.Length:
		if v.Bits == 0 {
			return append(buf, "[]"...)
		}
		return appendCount(append(buf, v.Text...), int(v.Bits))
	case choice.Variant:
		return appendEscaped(append(buf, '@'), v.Text, plainInVariant)
	default:
		return append(buf, "nil"...)
	}
}

func appendFloat(buf []byte, v choice.Value) []byte {
	if math.IsNaN(v.Float()) && v.Bits != plainNaN {
		return fmt.Appendf(buf, "NaN:%016x", v.Bits)
	}
	text := strconv.FormatFloat(v.Float(), 'g', -1, 64)
	if !strings.ContainsAny(text, ".eIN") {
		text += ".0"
	}
	return append(buf, text...)
}

func appendText(buf []byte, text string) []byte {
	escaped := string(appendEscaped(nil, text, plainInText))
	if form, _ := formOf(escaped); form != bareForm || text == "" || text[0] == '@' {
		buf = append(buf, '~')
	}
	return append(buf, escaped...)
}

// appendBytes takes the shorter of the two forms.
func appendBytes(buf []byte, data string) []byte {
	escaped := appendEscaped(nil, data, plainInText)
	if len(escaped) > 2*len(data) {
		return fmt.Appendf(buf, "hex:%x", data)
	}
	return append(append(buf, "bytes:"...), escaped...)
}

// spell returns a choice as a message shows it.
func spell(v choice.Value) string { return clip(string(appendChoice(nil, v))) }
