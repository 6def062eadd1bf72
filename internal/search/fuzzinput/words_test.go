package fuzzinput_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/search/fuzzinput"
	"github.com/compono-go/compono/seed"
)

func TestRandomInputsMeetTheSource(t *testing.T) {
	type account struct {
		ID, Far int64
		Plan    string
		Mail    string
		Rate    float32
		Seats   []bool
		Price   money
		Code    string
		Opened  time.Time
		Closed  time.Time
		Owner   int64
	}
	g := planOf(compose.Of[account](
		compose.Constructor(func(cents int) money { return money{cents} }, "cents"),
		compose.At[account]("Code", compose.Matching(`[A-Z]{8}`))))
	words := wordsOf(t, `_ = x.ID == 987654321987 || x.Far > 7000000 && x.Far < 7000900 || x.Plan == "platinum" || x.Rate == 0.37 ||
		strings.HasSuffix(x.Mail, "@corp") || len(x.Seats) == 333 || x.Price.Cents() == 123457 || strings.HasPrefix(x.Code, "QQQQ") ||
		x.Opened.After(time.Date(2041, 3, 4, 0, 0, 0, 0, time.UTC)) || x.Closed.Sub(x.Opened) > 77*time.Hour || x.Owner == x.ID`)
	wanted := map[string]func(account) bool{
		"word":        func(a account) bool { return a.ID == 987654321987 },
		"neighbour":   func(a account) bool { return a.ID == 987654321988 },
		"between":     func(a account) bool { return a.Far > 7000100 && a.Far < 7000800 },
		"float":       func(a account) bool { return a.Rate == 0.37 },
		"whole":       func(a account) bool { return a.Plan == "platinum" },
		"piece":       func(a account) bool { return len(a.Mail) > 5 && strings.HasSuffix(a.Mail, "@corp") },
		"length":      func(a account) bool { return len(a.Seats) == 333 },
		"constructor": func(a account) bool { return a.Price.cents == 123457 },
		"pattern":     func(a account) bool { return strings.HasPrefix(a.Code, "QQQQ") },
		"date":        func(a account) bool { return a.Opened.Unix() == time.Date(2041, 3, 4, 0, 0, 0, 0, time.UTC).Unix() },
		"span":        func(a account) bool { return a.Closed.Unix()-a.Opened.Unix() == 77*3600 },
		"peer":        func(a account) bool { return a.Owner == 987654321987 && a.ID == a.Owner },
	}
	hits, d := map[string]int{}, fuzzinput.NewDecoder(words)
	for s := range seed.Seed(2000) {
		a := decode(t, g, d, fuzzinput.AppendRandom(nil, s))
		for name, met := range wanted {
			if met(a) {
				hits[name]++
			}
		}
	}
	for name := range wanted {
		require.GreaterOrEqual(t, hits[name], 10, name)
	}
}

func TestALeafCopiesAnEarlierOne(t *testing.T) {
	g, d, copies := planOf(compose.Of[[2]string]()), fuzzinput.NewDecoder(nil), 0
	for s := range seed.Seed(500) {
		if pair := decode(t, g, d, fuzzinput.AppendRandom(nil, s)); pair[0] == pair[1] && len(pair[0]) > 3 {
			copies++
		}
	}
	require.Greater(t, copies, 40)
}

func TestAVariantThatTheSourceAssertsIsCommoner(t *testing.T) {
	type pair struct{ Asked, Other any }
	g := planOf(compose.Of[pair](compose.Implement[any](
		int8(0), int16(0), int32(0), int64(0), uint8(0), uint16(0), uint32(0), uint64(0), "", dot{}, &money{})))
	d, asked, other := fuzzinput.NewDecoder(wordsOf(t, `_ = x.Asked.(*shop.money)`)), 0, 0
	for s := range seed.Seed(500) {
		p := decode(t, g, d, fuzzinput.AppendRandom(nil, s))
		if _, ok := p.Asked.(*money); ok {
			asked++
		}
		if _, ok := p.Other.(*money); ok {
			other++
		}
	}
	require.Greater(t, asked, 3*other)
	require.Less(t, asked, 400, "the other variants stay in reach")
}

func TestAFewBytesVaryTheValueOnlyForLibFuzzer(t *testing.T) {
	g := planOf(compose.Of[[32]bool]())
	distinct := func(d *fuzzinput.Decoder) int {
		seen := map[[32]bool]bool{}
		for b := range byte(100) {
			seen[decode(t, g, d, []byte{0xff, b})] = true
		}
		return len(seen)
	}
	require.Greater(t, distinct(fuzzinput.NewLibFuzzerDecoder()), 90)
	require.Equal(t, 1, distinct(fuzzinput.NewDecoder(nil)))
	require.Equal(t, 1, distinct(fuzzinput.NewDecoder(wordsOf(t, ""))))
}
