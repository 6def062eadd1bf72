package corpus

import (
	"errors"
	"fmt"
	"math"
	"unicode/utf8"
)

const (
	headerPrefix = "go test fuzz "
	header       = headerPrefix + "v1"
)

// Marshal returns the corpus file that holds args, byte for byte as Go writes it.
// It fails if there are none, or if one has a type that Go's fuzzer does not take.
func Marshal(args ...any) ([]byte, error) {
	if len(args) == 0 {
		return nil, errors.New("a corpus file needs at least one argument")
	}
	data := []byte(header + "\n")
	for i, arg := range args {
		line, ok := spell(arg)
		if !ok {
			return nil, fmt.Errorf("argument %d has type %T, which Go's fuzzer does not take; "+
				"convert it to []byte, string, bool or a built-in integer or float type", i+1, arg)
		}
		data = append(append(data, line...), '\n')
	}
	return data, nil
}

// spell must choose among equal spellings as Go does, since the content names the file.
func spell(arg any) (line string, ok bool) {
	switch v := arg.(type) {
	case []byte:
		return fmt.Sprintf("[]byte(%q)", v), true
	case string:
		return fmt.Sprintf("string(%q)", v), true
	case byte:
		return fmt.Sprintf("byte(%q)", v), true
	case rune:
		if utf8.ValidRune(v) {
			return fmt.Sprintf("rune(%q)", v), true
		}
	case float32:
		if bits := math.Float32bits(v); math.IsNaN(float64(v)) && bits != math.Float32bits(float32(math.NaN())) {
			return fmt.Sprintf("math.Float32frombits(%#x)", bits), true
		}
	case float64:
		if bits := math.Float64bits(v); math.IsNaN(v) && bits != math.Float64bits(math.NaN()) {
			return fmt.Sprintf("math.Float64frombits(%#x)", bits), true
		}
	case bool, int, int8, int16, int64, uint, uint16, uint32, uint64:
	default:
		return "", false
	}
	return fmt.Sprintf("%T(%[1]v)", arg), true
}
