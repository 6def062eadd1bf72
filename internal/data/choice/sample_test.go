package choice_test

import (
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/seed"
)

func ints(lo, hi int64) *choice.Domain {
	return &choice.Domain{Kind: choice.Int, Min: uint64(lo), Max: uint64(hi), Width: 64}
}

func floats(lo, hi float64, width int) *choice.Domain {
	return &choice.Domain{Kind: choice.Float, Min: math.Float64bits(lo), Max: math.Float64bits(hi), Width: width}
}

func allFloats() *choice.Domain {
	d := floats(-math.MaxFloat64, math.MaxFloat64, 64)
	d.NonFinite = true
	return d
}

func domains() map[string]*choice.Domain {
	return map[string]*choice.Domain{
		"int64": ints(math.MinInt64, math.MaxInt64), "int8": ints(-128, 127), "one": ints(7, 7), "negative": ints(-1000, -10),
		"lopsided": ints(-1, 40), "top": ints(math.MaxInt64-2, math.MaxInt64), "bottom": ints(math.MinInt64, math.MinInt64+1<<30),
		"uint64":      {Kind: choice.Uint, Max: math.MaxUint64, Width: 64},
		"high uint":   {Kind: choice.Uint, Min: 1 << 63, Max: math.MaxUint64, Width: 64},
		"two":         ints(0, 1),
		"seventeen":   {Kind: choice.Uint, Min: math.MaxUint64 - 16, Max: math.MaxUint64, Width: 64},
		"bool":        {Kind: choice.Bool},
		"float":       allFloats(),
		"unit":        floats(0, 1, 64),
		"narrow":      floats(0.25, 0.5, 32),
		"huge":        floats(1e300, math.MaxFloat64, 64),
		"below zero":  floats(-math.MaxFloat32, -0.5, 32),
		"text":        {Kind: choice.Text, Max: choice.MaxLength},
		"short text":  {Kind: choice.Text, Min: 2, Max: 3},
		"empty text":  {Kind: choice.Text},
		"bytes":       {Kind: choice.Bytes, Max: choice.MaxLength, Nilable: true},
		"array":       {Kind: choice.Bytes, Min: 16, Max: 16},
		"pointer":     {Kind: choice.Pointer, Nilable: true},
		"length":      {Kind: choice.Length, Min: 2, Max: 500},
		"free length": {Kind: choice.Length, Max: choice.MaxLength, Nilable: true, Cyclic: true},
		"variant":     {Kind: choice.Variant, Cyclic: true, Variants: []choice.Alternative{{Name: "Add", Height: 1, Cyclic: true}, {Name: "Lit"}}},
	}
}

func samples(d *choice.Domain, count int) []choice.Value {
	values := make([]choice.Value, count)
	for i := range values {
		bias := choice.BiasOf(seed.Seed(i))
		values[i] = d.Sample(&choice.Place{Seed: seed.Seed(i).Fork(seed.Elem(0)), Bias: bias, Budget: bias.Budget() >> (i % 7), Depth: i % 3, Item: i % 5 * i, Spine: bias.Spine()})
	}
	return values
}

func TestEveryAnswerIsInItsDomain(t *testing.T) {
	all := domains()
	for name, d := range all {
		fixture := *d
		fixture.Fixture = true
		answers := append(samples(d, 3000), samples(&fixture, 300)...)
		for k := range 300 {
			answers = append(answers, d.Nth(k))
		}
		for _, other := range all {
			for _, v := range samples(other, 20) {
				if near, ok := d.Nearest(v); ok {
					answers = append(answers, near)
				}
			}
		}
		for _, v := range answers {
			if !d.Allows(v) {
				t.Fatalf("%s gave %+v", name, v)
			}
		}
	}
}

func TestNthCountsFromTheSimplest(t *testing.T) {
	var numbers []int64
	var texts []string
	for k := range 6 {
		numbers, texts = append(numbers, ints(-1, 40).Nth(k).Int()), append(texts, domains()["text"].Nth(k*13).Text)
	}
	require.Equal(t, []int64{0, 1, -1, 2, 3, 4}, numbers)
	require.Equal(t, []string{"", "m", "z", "am", "az", "bm"}, texts)
}

func TestNearestClamps(t *testing.T) {
	near, _ := ints(1, 99).Nearest(choice.Value{Kind: choice.Uint, Bits: math.MaxUint64})
	require.Equal(t, choice.IntValue(99), near)
	near, _ = domains()["uint64"].Nearest(choice.IntValue(-5))
	require.Equal(t, choice.Value{Kind: choice.Uint}, near)
	near, _ = domains()["short text"].Nearest(choice.TextValue("x世界"))
	require.Equal(t, choice.TextValue("xa"), near)
	_, ok := ints(1, 99).Nearest(choice.TextValue("5"))
	require.False(t, ok)
}

func TestTheDistributionHuntsBugs(t *testing.T) {
	type wanted struct {
		domain string
		is     func(choice.Value) bool
	}
	for what, w := range map[string]wanted{
		"zero":           {"int64", func(v choice.Value) bool { return v.Int() == 0 }},
		"minus one":      {"int64", func(v choice.Value) bool { return v.Int() == -1 }},
		"the least":      {"int64", func(v choice.Value) bool { return v.Int() == math.MinInt64 }},
		"the most":       {"uint64", func(v choice.Value) bool { return v.Bits == math.MaxUint64 }},
		"a power of two": {"int64", func(v choice.Value) bool { return v.Int() > 1<<20 && v.Bits&(v.Bits-1) == 0 }},
		"NaN":            {"float", func(v choice.Value) bool { return math.IsNaN(v.Float()) }},
		"an infinity":    {"float", func(v choice.Value) bool { return math.IsInf(v.Float(), -1) }},
		"-0":             {"float", func(v choice.Value) bool { return v.Bits == 1<<63 }},
		"empty":          {"text", func(v choice.Value) bool { return v.Text == "" }},
		"whitespace":     {"text", func(v choice.Value) bool { return v.Text != "" && strings.TrimSpace(v.Text) == "" }},
		"Unicode":        {"text", func(v choice.Value) bool { return utf8.RuneCountInString(v.Text) < len(v.Text) }},
		"a long string":  {"text", func(v choice.Value) bool { return len(v.Text) > 50 }},
		"invalid UTF-8":  {"bytes", func(v choice.Value) bool { return !utf8.ValidString(v.Text) }},
		"nil bytes":      {"bytes", func(v choice.Value) bool { return v.Kind == choice.Nil }},
		"a stated bound": {"length", func(v choice.Value) bool { return v.Bits == 500 }},
	} {
		count := 0
		for _, v := range samples(domains()[w.domain], 2000) {
			if w.is(v) {
				count++
			}
		}
		require.GreaterOrEqual(t, count, 10, "%s in 2,000 samples", what)
	}
}
