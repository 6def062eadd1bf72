// Package oracle has fuzz targets that print what the go tool hands them.
package oracle

import (
	"fmt"
	"math"
	"testing"
)

func describe(arg any) string {
	switch v := arg.(type) {
	case float32:
		return fmt.Sprintf("float32 %x", math.Float32bits(v))
	case float64:
		return fmt.Sprintf("float64 %x", math.Float64bits(v))
	}
	return fmt.Sprintf("%T %#v", arg, arg)
}

func echo[T any](f *testing.F) {
	f.Fuzz(func(_ *testing.T, v T) { fmt.Printf("<%s>\n", describe(v)) })
}

func Fuzz_bytes(f *testing.F)   { echo[[]byte](f) }
func Fuzz_string(f *testing.F)  { echo[string](f) }
func Fuzz_bool(f *testing.F)    { echo[bool](f) }
func Fuzz_float32(f *testing.F) { echo[float32](f) }
func Fuzz_float64(f *testing.F) { echo[float64](f) }
func Fuzz_int(f *testing.F)     { echo[int](f) }
func Fuzz_int8(f *testing.F)    { echo[int8](f) }
func Fuzz_int16(f *testing.F)   { echo[int16](f) }
func Fuzz_int32(f *testing.F)   { echo[int32](f) }
func Fuzz_int64(f *testing.F)   { echo[int64](f) }
func Fuzz_uint(f *testing.F)    { echo[uint](f) }
func Fuzz_uint8(f *testing.F)   { echo[uint8](f) }
func Fuzz_uint16(f *testing.F)  { echo[uint16](f) }
func Fuzz_uint32(f *testing.F)  { echo[uint32](f) }
func Fuzz_uint64(f *testing.F)  { echo[uint64](f) }

// FuzzAll fails once the fuzzer has changed several arguments from zero.
func FuzzAll(f *testing.F) {
	f.Fuzz(func(t *testing.T, a []byte, b string, c bool, d float32, e float64,
		g int, h int8, i int16, j int32, k int64, l uint, m uint8, n uint16, o uint32, p uint64,
	) {
		changed, text := 0, ""
		for _, arg := range []any{a, b, c, d, e, g, h, i, j, k, l, m, n, o, p} {
			if s := fmt.Sprint(arg); s != "[]" && s != "" && s != "false" && s != "0" {
				changed++
			}
			text += "<" + describe(arg) + ">"
		}
		if changed >= 4 {
			t.Fatal(text)
		}
	})
}
