package corpus

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// converters maps what stands before the parenthesis to the reader of the literal inside it.
var converters = map[string]func(literal string) (any, error){
	"[]byte":  boxed(func(s string) ([]byte, error) { text, err := parseString(s); return []byte(text), err }),
	"string":  boxed(parseString),
	"bool":    boxed(parseBool),
	"byte":    boxed(parseByte),
	"rune":    boxed(parseRune),
	"int":     boxed(signed[int](64)), // on 32 bits Go wraps what a 64-bit machine saved
	"int8":    boxed(signed[int8](8)),
	"int16":   boxed(signed[int16](16)),
	"int32":   boxed(signed[int32](32)),
	"int64":   boxed(signed[int64](64)),
	"uint":    boxed(unsigned[uint](64)),
	"uint8":   boxed(unsigned[uint8](8)),
	"uint16":  boxed(unsigned[uint16](16)),
	"uint32":  boxed(unsigned[uint32](32)),
	"uint64":  boxed(unsigned[uint64](64)),
	"float32": boxed(float[float32](32)),
	"float64": boxed(float[float64](64)),
	"math.Float32frombits": func(s string) (any, error) {
		bits, err := unsigned[uint32](32)(s)
		return math.Float32frombits(bits), err
	},
	"math.Float64frombits": func(s string) (any, error) {
		bits, err := unsigned[uint64](64)(s)
		return math.Float64frombits(bits), err
	},
}

func boxed[T any](parse func(string) (T, error)) func(string) (any, error) {
	return func(s string) (any, error) { return parse(s) }
}

func parseString(s string) (string, error) {
	text, err := strconv.Unquote(s)
	if err != nil || s[0] == '\'' {
		return "", errors.New("want a Go string literal with valid escapes")
	}
	return text, nil
}

func parseBool(s string) (bool, error) {
	if s != "true" && s != "false" {
		return false, errors.New("want true or false")
	}
	return s == "true", nil
}

func parseRune(s string) (rune, error) {
	if s[0] != '\'' {
		return signed[rune](32)(s)
	}
	r, _, _, err := strconv.UnquoteChar(s[1:], '\'')
	return r, err
}

func parseByte(s string) (byte, error) {
	if s[0] != '\'' {
		return unsigned[byte](8)(s)
	}
	r, err := parseRune(s)
	if r > math.MaxUint8 {
		return 0, errRange
	}
	return byte(r), err
}

func signed[T int | int8 | int16 | int32 | int64](bits int) func(string) (T, error) {
	return func(s string) (T, error) {
		n, err := strconv.ParseInt(s, 0, bits)
		if s[0] == '+' {
			err = strconv.ErrSyntax
		}
		return T(n), explain(err, "an integer")
	}
}

func unsigned[T uint | uint8 | uint16 | uint32 | uint64](bits int) func(string) (T, error) {
	return func(s string) (T, error) {
		n, err := strconv.ParseUint(s, 0, bits)
		return T(n), explain(err, "an integer without a sign")
	}
}

func float[T float32 | float64](bits int) func(string) (T, error) {
	return func(s string) (T, error) {
		f, err := strconv.ParseFloat(s, bits)
		// ParseFloat also takes a plus sign and words such as "inf", which go test does not.
		if isNumber := strings.IndexAny(strings.TrimPrefix(s, "-"), ".0123456789") == 0; !isNumber && s != "NaN" && s != "+Inf" && s != "-Inf" {
			err = strconv.ErrSyntax
		}
		return T(f), explain(err, "a number, NaN, +Inf or -Inf")
	}
}

var errRange = errors.New("the value does not fit the type")

func explain(err error, want string) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, strconv.ErrRange):
		return errRange
	}
	return errors.New("want " + want)
}
