package builtin_test

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type holder[T any] struct{ X T }

// form checks that v is spelled by the given pins, and that they give it back.
// Saved cases hold these forms, so a line below may be added but never changed.
func form[T any](t *testing.T, v T, pins string) {
	t.Helper()
	g := compose.Of[holder[T]]()
	recipe := strings.Replace("v1:0{*,"+pins+"}", ",}", "}", 1)
	captured, err := g.Capture(holder[T]{v})
	if assert.NoError(t, err, pins) {
		assert.Equal(t, recipe, captured)
	}
	again, err := g.Replay(recipe)
	if assert.NoError(t, err, pins) {
		assert.Equal(t, holder[T]{v}, again, pins)
	}
}

func TestTimeForms(t *testing.T) {
	noon := time.Date(2024, time.July, 1, 12, 0, 0, 0, time.UTC)
	form(t, time.Time{}, "")
	form(t, noon.Add(5), "X=2024-07-01T12:00:00Z,X(nanos)=5")
	form(t, noon.In(time.FixedZone("", -7*3600)), "X=2024-07-01T12:00:00Z,X(zone)=-07:00")
	form(t, noon.In(time.FixedZone("LMT-1", 3208)), "X=2024-07-01T12:00:00Z,X(zone)=LMT-1+00:53:28")
	form(t, noon.In(must(time.LoadLocation("Europe/Berlin"))), "X=2024-07-01T12:00:00Z,X(zone)=tzdb:Europe/Berlin")
	form(t, Embedded{noon}, "X.Time=2024-07-01T12:00:00Z")
	form(t, noon.AddDate(20000, 0, 0), "X=seconds:694994472000")
	form(t, 90*time.Second, "X=90000000000")
	form(t, time.March, "X=3")
	form(t, time.Month(0), "")
	form(t, time.UTC, "")
	form(t, time.Local, "X=Local")
	form(t, (*time.Location)(nil), "X=none")
}

func TestNetworkForms(t *testing.T) {
	form(t, netip.Addr{}, "")
	form(t, netip.MustParseAddr("fe80::1%en0"), "X=fe80::1%25en0")
	form(t, netip.Prefix{}, "")
	form(t, netip.MustParsePrefix("10.1.2.3/8"), "X=10.1.2.3/8")
	form(t, netip.AddrPort{}, "")
	form(t, netip.MustParseAddrPort("[::1]:80"), "X=::1,X(port)=80")
	form(t, net.IP(nil), "")
	form(t, net.IP{}, "X(short)=true")
	form(t, net.ParseIP("10.0.0.1"), "X=10.0.0.1")
	form(t, net.IP{10, 0, 0, 1}, "X=10.0.0.1,X(short)=true")
	form(t, url.URL{}, "")
	form(t, must(url.Parse("mailto:a@example.com?")), "X.Scheme=mailto,X.Opaque=a@example.com,X.ForceQuery=true")
	form(t, must(url.Parse("//a%20b:c@h/x%2Fy")), "X.User=a%2520b:c@,X.Host=h,X.Path=/x/y,X.RawPath=/x%252Fy")
}

func TestNumberForms(t *testing.T) {
	form(t, big.Int{}, "")
	form(t, big.NewInt(math.MinInt64), "X=-9223372036854775808")
	form(t, new(big.Int).Lsh(big.NewInt(1), 64), "X=1844674407370955161,X(digits)=~6")
	form(t, Wei(*big.NewInt(-5)), "X=-5")
	form(t, big.Rat{}, "")
	form(t, big.NewRat(7, 1), "X=7")
	form(t, big.NewRat(-2, 6), "X=-1,X(over)=3")
	form(t, big.Float{}, "")
	form(t, big.NewFloat(0), "X=0.0,X(prec)=53")
	form(t, big.NewFloat(-1.5).SetMode(big.ToZero), "X=-1.5,X(mode)=2")
	form(t, new(big.Float).SetUint64(math.MaxUint64), "X=1.844674407370955e+19,X(tail)=hex:ffe0,X(prec)=64")
	form(t, new(big.Float).SetMantExp(big.NewFloat(0.5), -5000), "X=0.5,X(exp)=-5000")
	form(t, big.NewFloat(1.5).SetPrec(big.MaxPrec), "X=1.5,X(prec)=4294967295")
	form(t, json.Number("1e3"), "X=~1e3")
}

func TestOtherForms(t *testing.T) {
	form(t, json.RawMessage(nil), "")
	form(t, json.RawMessage("[1, 2]"), "X=%5B1%2C%202%5D")
	form(t, json.RawMessage{}, "X(empty)=true")
	form(t, sql.NullString{}, "")
	form(t, sql.Null[int]{V: 4, Valid: true}, "X.V=4,X.Valid=true")
	form[any](t, nil, "")
	form[any](t, []any{true, 2, nil}, "X=@list:[3],X[0]=@bool:true,X[1]=@int:2")
	form[any](t, map[string]any{"a": 0.5}, "X=@object,X.Key[0]=a,X.Value[0]=@float64:0.5")
	form[any](t, []any(nil), "X=@nillist")
	form[error](t, nil, "")
	form(t, errors.New("EOF"), "X=@new:EOF")
	form(t, io.EOF, "X=@is:io.EOF")
	form(t, fmt.Errorf("open: %w twice", fs.ErrNotExist), "X=@wrap,X.Cause=@is:fs.ErrNotExist,X(before)=open:%20,X(after)=%20twice")
	form[io.Reader](t, nil, "X=nil,X(kind)=none")
	form[io.Reader](t, bytes.NewReader([]byte("hi")), "X=bytes:hi")
	form[io.Reader](t, strings.NewReader("hi"), "X=bytes:hi,X(kind)=strings")
	form[context.Context](t, nil, "X=none")
	form(t, context.Background(), "")
	form(t, context.TODO(), "X=todo")
}

func TestCaptureLeavesAReaderUnread(t *testing.T) {
	r := bytes.NewBufferString("abc")
	r.Next(1)
	assert.Equal(t, "v1:0{*,.=bytes:bc,(kind)=buffer}", must(compose.Of[io.Reader]().Capture(r)))
	assert.Equal(t, "bc", r.String())
}

func TestLargeNumbersAreCaptured(t *testing.T) {
	rats, floats := compose.Of[*big.Rat](), compose.Of[*big.Float]()
	n := big.NewInt(3)
	for bits := uint(1); bits < 6000; bits += bits/4 + 1 {
		n.Exp(big.NewInt(-7), big.NewInt(int64(bits)), nil)
		rat := new(big.Rat).SetFrac(n, new(big.Int).Lsh(big.NewInt(1), bits))
		require.Zero(t, rat.Cmp(must(rats.Replay(must(rats.Capture(rat))))), bits)
		require.Equal(t, n.String(), must(compose.Of[*big.Int]().Replay(must(compose.Of[*big.Int]().Capture(n)))).String())

		f := new(big.Float).SetPrec(bits).SetMode(big.AwayFromZero).SetRat(rat)
		again := must(floats.Replay(must(floats.Capture(f))))
		require.True(t, f.Cmp(again) == 0 && again.Prec() == bits && again.Mode() == f.Mode(), bits)
	}
}

func TestLocalTimeKeepsItsWallClock(t *testing.T) {
	g := compose.Of[time.Time]()
	local := time.Unix(1e9, 0)
	assert.Equal(t, local, must(g.Replay(must(g.Capture(local)))))
	now := time.Now()
	assert.Equal(t, now.Round(0), must(g.Replay(must(g.Capture(now)))), "only the monotonic reading is lost")

	elsewhere := must(g.Replay("v1:0{*,.=2024-07-01T12:00:00Z,(zone)=Local:XYZ+03:07}"))
	assert.Equal(t, "2024-07-01 15:07:00 +0307 XYZ", elsewhere.String())
}

func TestZonesAgreeWithTheDatabase(t *testing.T) {
	checked := map[string]bool{}
	for _, zone := range must(compose.Of[*time.Location]().CreateMany(1, 200)) {
		if !strings.Contains(zone.String(), "/") || checked[zone.String()] {
			continue
		}
		checked[zone.String()] = true
		known := must(time.LoadLocation(zone.String()))
		for at := time.Date(2023, 1, 1, 0, 0, 0, 0, time.UTC); at.Year() < 2025; at = at.Add(30 * time.Minute) {
			if ours, theirs := fmt.Sprint(at.In(zone).Zone()), fmt.Sprint(at.In(known).Zone()); ours != theirs {
				t.Fatalf("%v at %v: %s, want %s", zone, at, ours, theirs)
			}
		}
	}
	assert.Len(t, checked, 6)
}

func refused[T any](t *testing.T, v T, message string) {
	t.Helper()
	_, err := compose.Of[holder[T]]().Capture(holder[T]{v})
	if assert.ErrorContains(t, err, message, reflect.TypeFor[T]()) {
		assert.ErrorContains(t, err, ".X")
	}
}

func TestWhatCannotBeCaptured(t *testing.T) {
	type key struct{}
	refused(t, netip.PrefixFrom(netip.IPv6Loopback(), 200), "neither valid nor zero")
	refused(t, netip.AddrPortFrom(netip.Addr{}, 80), "neither valid nor zero")
	refused(t, net.IP{1, 2, 3}, "3 bytes")
	refused(t, new(big.Int).Lsh(big.NewInt(1), 70_000), "20000 digits")
	refused(t, sql.NullString{String: "stale"}, "normal form")
	refused[any](t, key{}, "builtin_test.key")
	refused[error](t, &fs.PathError{Err: io.EOF}, "*fs.PathError")
	refused(t, fmt.Errorf("x: %w", errors.Join(io.EOF)), "*errors.joinError")
	refused[io.Reader](t, os.Stdin, "*os.File")
	refused[io.Reader](t, (*bytes.Buffer)(nil), "not nil")
	refused(t, context.WithValue(context.Background(), key{}, 1), "values")
}

func badPin[T any](t *testing.T, pins, message string) {
	t.Helper()
	_, err := compose.Of[holder[T]]().Replay("v1:0{*," + pins + "}")
	assert.ErrorContains(t, err, message, pins)
}

func TestBadPins(t *testing.T) {
	badPin[time.Time](t, "X(zone)=Europe/Paris", "tzdb:Europe/Paris")
	badPin[time.Time](t, "X(zone)=tzdb:Mars/Olympus", "unknown time zone")
	badPin[time.Time](t, "X(nanos)=1000000000", "999999999")
	badPin[netip.Addr](t, "X=1.2.3.x", "ParseAddr")
	badPin[url.URL](t, "X.User=a%25z@", "hexadecimal")
	badPin[big.Int](t, "X(digits)=x", "decimal digits")
	badPin[big.Float](t, "X=4.0,X(exp)=2147483647", "exponent")
	badPin[error](t, "X=@is:io.Nope", "io.EOF")
	badPin[io.Reader](t, "X(kind)=file", "kind of reader")
	badPin[context.Context](t, "X=done", "state of a context")
}
