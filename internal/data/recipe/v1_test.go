package recipe_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/corpus"
)

// The files in testdata/v1 are a promise to users' saved cases. Add to them, but
// never change one, or the value that it must give.

type check func(t *testing.T, text string)

func gives[T any](want T, rules ...compose.Rule) check { return from(compose.Of[T](rules...), want) }

func from[T any](g *compose.Gen[T], want T) check {
	return func(t *testing.T, text string) { requireSame(t, want, replay(t, g, text), text) }
}

func pair[A, B any](a A, b B) Pair[A, B] { return Pair[A, B]{a, b} }

func ptr[T any](v T) *T { return &v }

type names struct {
	Größe      int
	Key, Value []int
	Coupon
}

var draws = compose.Func(func(s *compose.Source) []int {
	number := compose.Of[int]()
	numbers := []int{number.Draw(s, "n"), number.Draw(s, "n")}
	for step := range s.Repeat("an op", 0, 5) {
		numbers = append(numbers, number.Draw(step, "n"))
	}
	return numbers
})

type ruled struct {
	Range  int
	OneOf  string
	Zero   string
	Match  string
	Len    []int
	NotNil *int
}

type (
	network struct {
		Addr   netip.Addr
		Prefix netip.Prefix
		Port   netip.AddrPort
		IP     net.IP
		URL    *url.URL
	}
	bigNumbers struct {
		Int   *big.Int
		Rat   *big.Rat
		Float *big.Float
	}
	encodings struct {
		Raw    json.RawMessage
		Number json.Number
		Null   sql.NullString
	}
	interfaces struct {
		Errors  []error
		Reader  io.Reader
		Context context.Context
	}
)

var minusZero = math.Copysign(0, -1)

var promised = map[string]check{
	"zero":     gives(Order{}),
	"order":    gives(Order{Country: "DE", Items: []Item{{Qty: 1000}}}),
	"wrapped":  gives(Order{Country: "DE", Items: []Item{{Qty: 1000}}}),
	"root":     gives([]bool{false, true, false}),
	"root-map": gives(map[string]int{"a": 1, "": 2}),
	"integers": gives(pair([]int64{math.MinInt64, 7, 0}, uint64(math.MaxUint64))),
	"floats": gives(pair(
		[]float64{
			minusZero, minusZero, 0.5, 1e21, math.SmallestNonzeroFloat64, -3, math.Inf(1), math.Inf(1), math.Inf(-1),
			math.Float64frombits(0x7ff8000000000000), math.Float64frombits(0xfff0000000000001),
		},
		[]float32{0.1, math.Float32frombits(0x7fc00000), math.Float32frombits(0x7f800001)},
	)),
	"complex":     gives(1 - 2.5i),
	"strings":     gives([]string{"", "42", "nil", "~", "@x", "a b,'\x00", "Zoë", "Zoë!", "1.2.3", "a@b.c/d:e", "2006-01-02T15:04:05Z"}),
	"not-utf8":    gives("a\xff"),
	"bytes":       gives(pair([][]byte{nil, {}, []byte("GET /"), {0, 255}}, [2]byte{1, 2})),
	"collections": gives(pair([][]int{nil, {}, {}, {0, 0}, {0, 5}}, []map[string]int{nil, {}, {"": 0}, {"k": 0, "": 7}})),
	"pointers": gives(pair(
		[]**Coupon{nil, new(*Coupon), new(*Coupon), ptr(&Coupon{}), ptr(&Coupon{"a"})},
		[]*[]int{new([]int), {}, {0}},
	)),
	"names":    gives(names{1, []int{0, 2}, []int{3, 0}, Coupon{"a"}}),
	"variants": gives([]Shape{nil, Circle{}, Square{2}, Dots(5), &Group{[]Shape{Dots(0)}}}, shapes),
	"type-names": gives([]any{1, []int(nil), map[string]bool{}, new(int), pair(Coupon{}, 1), time.March},
		compose.Implement[any](time.January, Pair[Coupon, int]{}, new(int), map[string]bool{}, []int{}, 0)),
	"alternatives": gives(pair([]int{20, 5}, Coupon{"c"}),
		compose.Type(compose.Either(compose.Range(0, 9), compose.Range(10, 99))),
		compose.Type(compose.OneOf(Coupon{"a"}, Coupon{"b"}, Coupon{"c"}))),
	"constructor": gives(Box[Money]{Money{5}}, money),
	"map":         from(boxed(compose.Map(compose.Of[int](), strconv.Itoa)), Box[string]{"5"}),
	"draws":       from(draws, []int{1, 2, 0, 4, 0}),
	"shared":      gives([]Coupon{{"a"}, {"a"}}, compose.Type(compose.Of[Coupon]().Shared("the coupon"))),
	"rules": gives(ruled{Range: 3, OneOf: "x", Match: "AA0", Len: []int{0, 0}, NotNil: new(int)},
		compose.At[ruled]("Range", compose.Range(3, 9)),
		compose.At[ruled]("OneOf", compose.OneOf("x", "a")),
		compose.At[ruled]("Zero", compose.OneOf("x", "")),
		compose.At[ruled]("Match", compose.Matching(`[A-Z]{2}\d+`)),
		compose.Len[ruled]("Len", 2, 4),
		compose.NotNil[ruled]("NotNil")),

	"built-in-times": gives(pair([]time.Time{
		{},
		time.Date(2024, time.February, 29, 12, 0, 0, 5, time.UTC),
		time.Unix(0, 0).In(time.FixedZone("CET", 3600)),
		time.Time{}.Add(-time.Second),
	}, 90*time.Second)),
	"built-in-network": gives(network{
		netip.MustParseAddr("fe80::1%en0"), netip.MustParsePrefix("10.1.2.3/8"), netip.MustParseAddrPort("[::1]:80"),
		net.IP{10, 0, 0, 1}, &url.URL{Scheme: "https", User: url.UserPassword("a", "b"), Host: "example.com", Path: "/x"},
	}),
	"built-in-big": gives(bigNumbers{
		new(big.Int).Lsh(big.NewInt(1), 64), big.NewRat(-1, 3), big.NewFloat(-1.5).SetPrec(64).SetMode(big.ToZero),
	}),
	"built-in-encodings": gives(encodings{json.RawMessage("[1, 2]"), "1e3", sql.NullString{String: "a", Valid: true}}),
	"built-in-any":       gives[any]([]any{true, 2, "a", map[string]any{"a": 0.5}, nil}),
	"built-in-interfaces": gives(interfaces{
		[]error{errors.New("boom"), io.EOF, fmt.Errorf("read: %w", io.EOF)}, strings.NewReader("hi"), context.TODO(),
	}),
}

func TestVersion1FilesGiveTheirValues(t *testing.T) {
	entries, err := corpus.ReadDir(filepath.Join("..", "..", "..", "testdata", "v1"))
	require.NoError(t, err)
	require.Len(t, entries, len(promised))
	for _, entry := range entries {
		name := filepath.Base(entry.Path)
		t.Run(name, func(t *testing.T) {
			require.Contains(t, promised, name)
			promised[name](t, string(entry.Args[0].([]byte)))
		})
	}
}
