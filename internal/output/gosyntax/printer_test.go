package gosyntax_test

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"go/format"
	"io"
	"math"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/internal/output/gosyntax"
	corev1 "github.com/compono-go/compono/internal/output/gosyntax/testdata/core/v1"
	"github.com/compono-go/compono/internal/output/gosyntax/testdata/far"
	metav1 "github.com/compono-go/compono/internal/output/gosyntax/testdata/meta/v1"
)

const here = "github.com/compono-go/compono/internal/output/gosyntax_test"

type (
	Status uint8
	Ratio  float32
	Item   struct {
		SKU string
		Qty int
	}
	Order struct {
		Country string
		Items   []Item
		Coupon  *Item
		Status  Status
		Note    *string
		Extra   any
		private float64
	}
	Node           struct{ Next, Other *Node }
	Pair[A, B any] struct {
		A A
		B B
	}
	IntPointer *int
	Date       time.Time
	Huge       big.Int
	Peer       netip.Addr
)

func ptr[T any](v T) *T { return &v }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// spelling is a value with its source. A lossy source compiles to another value, and
// says so in a comment. A broken one must not compile.
type spelling struct {
	value         any
	want          string
	lossy, broken bool
}

func scalars() []spelling {
	return []spelling{
		{value: 5, want: `5`},
		{value: int64(math.MinInt64), want: `int64(-9223372036854775808)`},
		{value: Status(2), want: `Status(2)`},
		{value: "a\"\n\x1b\xffé\u202e", want: `"a\"\n\x1b\xffé\u202e"`},
		{value: 1.0, want: `1.0`},
		{value: []float64{1e6, 1e300, 5e-324, 0.1}, want: `[]float64{1000000, 1e+300, 5e-324, 0.1}`},
		{value: []float32{math.MaxFloat32, 0.1}, want: `[]float32{3.4028235e+38, 0.1}`},
		{value: []float64{math.NaN(), math.Inf(-1)}, want: `[]float64{math.NaN(), math.Inf(-1)}`},
		{value: []Ratio{Ratio(math.Inf(1))}, want: `[]Ratio{Ratio(math.Inf(1))}`},
		{value: math.Float64frombits(0xfff0000000000001), want: `math.Float64frombits(0xfff0000000000001 /* NaN */)`},
		{value: Ratio(math.Float32frombits(0x7f800001)), want: `Ratio(math.Float32frombits(0x7f800001 /* NaN */))`},
		{value: Order{private: math.Copysign(0, -1)}, want: `Order{private: math.Copysign(0, -1)}`},
		{value: complex64(0.1 + 1e-7i), want: `complex64(complex(0.1, 1e-07))`},
		{value: []complex64{1 + 2i, complex(float32(math.Inf(1)), 0)}, want: `[]complex64{complex(1, 2), complex64(complex(math.Inf(1), 0))}`},
	}
}

func composites() []spelling {
	sparse := make([]Item, 10_000)
	sparse[5000].Qty = 1
	return []spelling{
		{value: Order{Country: "DE", Items: []Item{{Qty: 1000}}}, want: `Order{Country: "DE", Items: []Item{{Qty: 1000}}}`},
		{value: &Order{Items: []Item{}, Coupon: &Item{}, Note: ptr("x")}, want: `&Order{Items: []Item{}, Coupon: &Item{}, Note: &[]string{"x"}[0]}`},
		{value: []*Item{nil, {Qty: 1}}, want: `[]*Item{nil, {Qty: 1}}`},
		{value: ptr(ptr(0)), want: `&[]*int{new(int)}[0]`},
		{value: ptr(&Item{}), want: `&[]*Item{&Item{}}[0]`},
		{value: []*[]int{new([]int), {}}, want: `[]*[]int{new([]int), {}}`},
		{value: IntPointer(ptr(1)), want: `IntPointer(&[]int{1}[0])`},
		{value: []any{nil, 1, 1.0, uint8(1), []int(nil), (*int)(nil), Item{}}, want: `[]any{nil, 1, 1.0, uint8(1), []int(nil), (*int)(nil), Item{}}`},
		{value: [][]byte{[]byte("hi\r\n"), {0, 255}, {}, nil}, want: `[][]byte{[]byte("hi\r\n"), {0, 255}, {}, nil}`},
		{value: [40]int{1}, want: `[40]int{1}`},
		{value: sparse, want: `[]Item{5000: {Qty: 1}, 9999: {}}`},
		{value: map[int]bool{10: true, 9: false, -1: true}, want: `map[int]bool{-1: true, 9: false, 10: true}`},
		{value: map[Item][]int{{Qty: 2}: {1}, {Qty: 1}: nil}, want: `map[Item][]int{{Qty: 1}: nil, {Qty: 2}: {1}}`},
		{value: map[float64]int{math.NaN(): 2, math.NaN(): 1}, want: `map[float64]int{math.NaN(): 1, math.NaN(): 2}`},
		{value: struct {
			A int `json:"a"`
		}{1}, want: `struct{ A int "json:\"a\"" }{A: 1}`},
		{value: Pair[Item, map[string]*far.Money]{A: Item{Qty: 1}}, want: `Pair[Item, map[string]*far.Money]{A: Item{Qty: 1}}`},
		{value: Pair[any, Pair[json.Number, func(...int)]]{}, want: `Pair[any, Pair[json.Number, func(...int)]]{}`},
		{value: []interface{ Error() string }{io.EOF}, want: `[]interface{ Error() string }{io.EOF}`},
		{value: []func(string) string{strings.ToUpper}, want: `[]func(string) string{strings.ToUpper}`},
		{value: []func(){func() {}}, want: `[]func(){func() { panic("a closure or a private func") }}`, lossy: true},
		{value: make(chan int, 2), want: `make(chan int, 2)`, lossy: true},
	}
}

func references() []spelling {
	ring, leaf, loop := &Node{}, &Node{}, map[string]any{}
	ring.Next, loop["self"] = ring, loop
	return []spelling{
		{value: ring, want: `func() *Node { p1 := new(Node); *p1 = Node{Next: p1}; return p1 }()`},
		{value: Node{leaf, leaf}, want: `func() Node { p1 := &Node{}; return Node{Next: p1, Other: p1} }()`},
		{value: loop, want: `map[string]any{"self": cycle}`, broken: true},
	}
}

func foreign() []spelling {
	var record far.Record
	record.ID, record.At.X, record.Secret.Code = 1, 2, 3
	return []spelling{
		{value: corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "a"}}, want: `corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "a"}}`},
		{value: far.Record{Level: 1, Tags: []string{"a"}, Path: far.Path{{X: 1}}}, want: `far.Record{Level: 1, Tags: []string{"a"}, Path: far.Path{{X: 1}}}`},
		{value: record, want: `func() far.Record { v := far.Record{}; v.ID = 1; v.At.X = 2; v.Secret.Code = 3; return v }()`},
		{value: far.New(5), want: `far.Money{ /* cents: 5 */ }`, lossy: true},
		{value: far.Private("*/ x"), want: `far.Record{Next: &far.point{X: 1} /* private type */ /* note: "*\/ x" */}`, broken: true},
		{value: []any{far.Point()}, want: `[]any{far.point{X: 1, Y: 2} /* private type */}`, broken: true},
		{value: []any{far.Record{Level: 1}.Level}, want: `[]any{far.level(1) /* private type */}`, broken: true},
		{value: far.Point(), want: `struct{ X int; Y int }{X: 1, Y: 2} /* as far.point */`, lossy: true},
		{value: &far.Alias{X: 1}, want: `&far.point{X: 1} /* private type */`, broken: true},
		{value: []far.Alias{{X: 1}}, want: `[]far.point{{X: 1}} /* private type */`, broken: true},
		{value: Pair[far.Alias, int]{A: far.Alias{X: 1}}, want: `Pair[far.point, int]{A: far.point{X: 1}} /* private type */`, broken: true},
		{value: Pair[far.Alias, int]{B: 2}, want: `Pair[far.point, int]{B: 2} /* private type */`, broken: true},
		{value: []*far.Decimal{far.NewDecimal(125, 1)}, want: `[]*far.Decimal{{ /* units: 125, places: 1 */ } /* String(): "12.5" */}`, lossy: true},
		{value: far.ID{1, 255}, want: `far.ID{1, 255} /* String(): "01ff" */`},
		{value: *far.NewDecimal(1, 5), want: `far.Decimal{ /* units: 1, places: 5 */ }`, lossy: true}, // its String panics
	}
}

func standard() []spelling {
	berlin := must(time.LoadLocation("Europe/Berlin"))
	const load = `func() *time.Location { v, _ := time.LoadLocation("Europe/Berlin"); return v }()`
	canceled, cancel := context.WithCancel(context.Background())
	cancel()
	return []spelling{
		{value: []time.Time{{}, time.Unix(0, 5).UTC()}, want: `[]time.Time{time.Time{}, time.Date(1970, time.January, 1, 0, 0, 0, 5, time.UTC)}`},
		{value: ptr(time.Unix(0, 0).In(time.FixedZone("X", 60))), want: `&[]time.Time{time.Date(1970, time.January, 1, 0, 1, 0, 0, time.FixedZone("X", 60))}[0]`},
		{value: time.Date(2024, 10, 27, 0, 30, 0, 0, time.UTC).In(berlin), want: `time.Date(2024, time.October, 27, 0, 30, 0, 0, time.UTC).In(` + load + `)`},
		{value: []any{time.Hour, -90 * time.Second, time.Duration(1), time.May, time.Month(0), time.Friday}, want: `[]any{time.Hour, -90 * time.Second, time.Duration(1), time.May, time.Month(0), time.Friday}`},
		{value: []netip.Addr{{}, netip.MustParseAddr("fe80::1%a")}, want: `[]netip.Addr{netip.Addr{}, netip.MustParseAddr("fe80::1%a")}`},
		{value: netip.MustParsePrefix("10.0.0.1/8"), want: `netip.MustParsePrefix("10.0.0.1/8")`},
		{value: netip.AddrPortFrom(netip.Addr{}, 80), want: `netip.AddrPortFrom(netip.Addr{}, 80)`},
		{value: []net.IP{net.IPv4(1, 2, 3, 4), {65, 66, 67, 68}}, want: `[]net.IP{net.ParseIP("1.2.3.4"), {65, 66, 67, 68}}`},
		{value: must(url.Parse("a://u:p@h/x")), want: `&url.URL{Scheme: "a", User: url.UserPassword("u", "p"), Host: "h", Path: "/x"}`},
		{value: []big.Int{{}, *big.NewInt(-5)}, want: `[]big.Int{big.Int{}, *big.NewInt(-5)}`},
		{value: new(big.Int).Lsh(big.NewInt(1), 64), want: `func() *big.Int { v, _ := new(big.Int).SetString("18446744073709551616", 10); return v }()`},
		{value: Date(time.Unix(0, 0).UTC()), want: `Date(time.Date(1970, time.January, 1, 0, 0, 0, 0, time.UTC))`},
		{value: Huge(*big.NewInt(-255)), want: `Huge(*big.NewInt(-255))`},
		{value: Peer(netip.IPv6Loopback()), want: `Peer(netip.MustParseAddr("::1"))`},
		{value: big.NewRat(-2, 6), want: `big.NewRat(-1, 3)`},
		{value: []*big.Float{big.NewFloat(1.5), big.NewFloat(0), big.NewFloat(math.Inf(1))}, want: `[]*big.Float{big.NewFloat(1.5), big.NewFloat(0), big.NewFloat(math.Inf(1))}`},
		{value: big.NewFloat(3).SetPrec(200), want: `func() *big.Float { v, _, _ := big.ParseFloat("0x1.8p+01", 0, 200, big.ToNearestEven); return v }()`},
		{value: []any{json.RawMessage(`[1]`), json.Number("1")}, want: `[]any{json.RawMessage("[1]"), json.Number("1")}`},
		{value: sql.Null[time.Duration]{V: time.Second, Valid: true}, want: `sql.Null[time.Duration]{V: time.Second, Valid: true}`},
		{value: []error{io.EOF, errors.New("EOF"), fmt.Errorf("1%%: %w", context.DeadlineExceeded)}, want: `[]error{io.EOF, errors.New("EOF"), fmt.Errorf("1%%: %w", context.DeadlineExceeded)}`},
		{value: []io.Reader{strings.NewReader("a"), iotest.OneByteReader(bytes.NewReader([]byte("b")))}, want: `[]io.Reader{strings.NewReader("a"), iotest.OneByteReader(bytes.NewReader([]byte("b")))}`},
		{value: []context.Context{context.Background()}, want: `[]context.Context{context.Background()}`},
		{value: canceled, want: `func() context.Context { ctx, cancel := context.WithCancel(context.Background()); cancel(); return ctx }()`},
	}
}

func spellings() []spelling {
	return append(append(append(append(scalars(), composites()...), references()...), foreign()...), standard()...)
}

func TestSpellings(t *testing.T) {
	for _, s := range spellings() {
		got := gosyntax.Of(reflect.ValueOf(s.value), here)
		if got != s.want {
			t.Errorf("got  %s\nwant %s", got, s.want)
		}
		// gofmt breaks a long function literal into lines, and a struct with a tag.
		if file := "package p\n\nvar _ = " + got + "\n"; !strings.Contains(got, "; return") && !strings.Contains(got, "json:") && !strings.Contains(got, "; Y") {
			require.Equal(t, string(must(format.Source([]byte(file)))), file)
		}
	}
}

func longValues() []any {
	numbers, keys := make([]int, 100_000), map[string]int{}
	var chain *Node
	for i := range numbers {
		numbers[i], chain = i, &Node{Next: chain}
	}
	for i := range 5 {
		keys[strings.Repeat("k", 5000+i)] = i
	}
	return []any{numbers, keys, chain, strings.Repeat("\x00é", 100_000), bytes.Repeat([]byte("a"), 100_000)}
}

func TestLongValuesAreCutWithAComment(t *testing.T) {
	for _, v := range longValues() {
		got := gosyntax.Of(reflect.ValueOf(v), here)
		require.Less(t, len(got), 5000)
		require.Contains(t, got, "/* ")
		require.Contains(t, gosyntax.DescribeValue(reflect.ValueOf(v), here).Lines(), "(Value is cut short, so pasting it gives another value)")
	}
	for _, s := range spellings() {
		require.False(t, gosyntax.DescribeValue(reflect.ValueOf(s.value), here).IsCut, s.want)
	}
}

type (
	ring    struct{ next *ring }
	blocked struct{ wait chan int }
)

func (r *ring) String() string   { return fmt.Sprint(r.next) }
func (b blocked) String() string { return fmt.Sprint(<-b.wait) }

func TestAStringThatNeverReturnsIsLeftOut(t *testing.T) {
	r, b := &ring{}, blocked{make(chan int)}
	r.next = r
	defer close(b.wait)
	require.NotContains(t, gosyntax.Of(reflect.ValueOf([]any{r, b, b}), here), "String()")
}

func TestCallerPackage(t *testing.T) {
	require.Equal(t, here, gosyntax.CallerPackage())
}

func TestNamesAreQualifiedFromOutside(t *testing.T) {
	require.Equal(t, `gosyntax_test.Order{Country: "DE" /* private: 1 */}`,
		gosyntax.Of(reflect.ValueOf(Order{Country: "DE", private: 1}), "github.com/compono-go/compono/other"))
}
