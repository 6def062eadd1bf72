package builtin_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/seed"
)

const cases = 600

// Types that are defined over the built-ins, or that embed one.
type (
	Stamp    time.Time
	Embedded struct{ time.Time }
	Wei      big.Int
	Link     url.URL
	Peer     netip.Addr
	Ratio    big.Rat
	NullName sql.NullString
)

// roundTrips checks that a T comes back from JSON as the same text.
func roundTrips[T any](v T) error {
	first, err := json.Marshal(&v)
	if err != nil {
		return err
	}
	var again T
	if err := json.Unmarshal(first, &again); err != nil {
		return err
	}
	second, err := json.Marshal(&again)
	return errors.Join(err, want(string(first) == string(second)))
}

// identical checks that a T comes back from JSON as an equal value.
func identical[T any](v T) error {
	var again T
	text, err := json.Marshal(v)
	return errors.Join(err, json.Unmarshal(text, &again), want(reflect.DeepEqual(v, again)))
}

func want(ok bool) error {
	if !ok {
		return errors.New("not valid")
	}
	return nil
}

func parsesBack(u url.URL) error {
	again, err := url.Parse(u.String())
	return errors.Join(err, want(reflect.DeepEqual(&u, again)))
}

func readsWell(r io.Reader) error {
	if _, err := r.Read(nil); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	_, err := io.ReadAll(r)
	return err
}

// A kind checks one built-in.
type kind struct {
	name  string
	check func(t *testing.T)
}

// kindOf checks that values are valid, that enough of them differ, and that each
// replays from its capture: from seeds, as fixtures, and under edits.
func kindOf[T any](distinct int, valid func(T) error) kind {
	return kind{reflect.TypeFor[T]().String(), func(t *testing.T) {
		g := compose.Of[T]()
		seen := map[string]bool{}
		for i := range cases {
			seen[checkSeed(t, g, seed.Seed(i), valid)] = true
		}
		assert.GreaterOrEqual(t, len(seen), distinct)
		for i := range cases / 10 {
			checkSeed(t, g.With(compose.Filled()), seed.Seed(i), valid)
		}
		for i := range cases {
			if v, err := (*plan.Gen[T])(g).Choose(seed.Seed(i), &meddler{seed.Seed(i).Rand()}); !errors.Is(err, build.ErrRejected) {
				require.NoError(t, err)
				require.NoError(t, valid(v), "%#v", v)
			}
		}
	}}
}

func checkSeed[T any](t *testing.T, g *compose.Gen[T], s seed.Seed, valid func(T) error) (recipe string) {
	v, err := g.Create(s)
	require.NoError(t, err)
	recipe, err = g.Capture(v)
	require.NoError(t, err)
	again, err := g.Replay(recipe)
	require.NoError(t, err, recipe)
	require.Equal(t, &v, &again, recipe)
	require.NoError(t, valid(v), recipe)
	return recipe
}

// meddler chooses as a shrinker or a fuzzer might: anything that a domain allows.
type meddler struct{ rand seed.Rand }

func (*meddler) Enter(choice.Step) {}
func (*meddler) Leave() error      { return nil }
func (*meddler) Pinned() bool      { return false }

func (m *meddler) below(n int) int { return int(m.rand.Uint64() % uint64(n)) }

func (m *meddler) Choose(d *choice.Domain, at *choice.Place) (choice.Value, error) {
	v := d.Sample(at)
	if !d.Allows(v) {
		return v, fmt.Errorf("the sample %+v is outside its domain", v)
	}
	for range m.below(12) {
		if edited := m.edit(d, v); d.Allows(edited) {
			v = edited
		}
	}
	return v, nil
}

func (m *meddler) edit(d *choice.Domain, v choice.Value) choice.Value {
	const inserts = "0019a.:/%[]{}\",-+e\\ ?#@"
	switch {
	case m.below(40) == 0:
		return d.Simplest()
	case v.Kind.Integer():
		v.Bits = []uint64{d.Min, d.Max, v.Bits / 2, v.Bits + 1}[m.below(4)]
	case v.Kind == choice.Text || v.Kind == choice.Bytes:
		lo := m.below(len(v.Text) + 1)
		hi := min(lo+m.below(3), len(v.Text))
		v.Text = v.Text[:lo] + inserts[m.below(len(inserts)):][:m.below(2)] + v.Text[hi:]
	}
	return v
}

func TestValidVariedAndInvertible(t *testing.T) {
	const half = cases / 2
	for _, k := range []kind{
		kindOf(half, roundTrips[time.Time]),
		kindOf(half, roundTrips[*time.Time]),
		kindOf(half, roundTrips[Embedded]),
		kindOf(half, func(s Stamp) error { return roundTrips(time.Time(s)) }),
		kindOf(half, func(d time.Duration) error { _, err := time.ParseDuration(d.String()); return err }),
		kindOf(12, func(m time.Month) error { return want(time.January <= m && m <= time.December) }),
		kindOf(7, func(d time.Weekday) error { return want(time.Sunday <= d && d <= time.Saturday) }),
		kindOf(13, func(l *time.Location) error { return want(l != nil && l != time.Local) }),
		kindOf(half, func(a netip.Addr) error { return errors.Join(want(a.IsValid()), identical(a)) }),
		kindOf(half, func(p netip.Prefix) error { return errors.Join(want(p.IsValid()), identical(p)) }),
		kindOf(half, func(a netip.AddrPort) error { return errors.Join(want(a.IsValid()), identical(a)) }),
		kindOf(half, func(ip net.IP) error { return want(net.ParseIP(ip.String()).Equal(ip) && ip != nil) }),
		kindOf(half, parsesBack),
		kindOf(half, func(l Link) error { return parsesBack(url.URL(l)) }),
		kindOf(half, roundTrips[big.Int]),
		kindOf(half, roundTrips[*big.Int]),
		kindOf(half, func(w Wei) error { return roundTrips(big.Int(w)) }),
		kindOf(half, roundTrips[big.Rat]),
		kindOf(half, func(r Ratio) error { return roundTrips(big.Rat(r)) }),
		kindOf(half, func(p Peer) error { return want(netip.Addr(p).IsValid()) }),
		kindOf(half, func(f big.Float) error { return want(f.MinPrec() <= f.Prec() && new(big.Float).Copy(&f).Cmp(&f) == 0) }),
		kindOf(half, func(m json.RawMessage) error { return errors.Join(identical(m), json.Unmarshal(m, new(any))) }),
		kindOf(half, identical[json.Number]),
		kindOf(half/2, func(n sql.NullString) error { return want(n.Valid || n.String == "") }),
		kindOf(half/2, func(n NullName) error { return want(n.Valid || n.String == "") }),
		kindOf(half/2, func(n sql.NullInt32) error { return want(n.Valid || n.Int32 == 0) }),
		kindOf(3, func(n sql.NullBool) error { return want(n.Valid || !n.Bool) }),
		kindOf(50, func(n sql.NullByte) error { return want(n.Valid || n.Byte == 0) }),
		kindOf(half, func(n sql.NullTime) error { return want(n.Valid || n.Time.IsZero()) }),
		kindOf(half, func(n sql.Null[netip.Addr]) error { return want(n.Valid == n.V.IsValid()) }),
		kindOf(half*2/3, identical[any]),
		kindOf(half/2, func(err error) error { return want(err == nil || !strings.Contains(err.Error(), "%!w(")) }),
		kindOf(half, readsWell),
		kindOf(4, func(ctx context.Context) error { return want(ctx != nil) }),
	} {
		t.Run(k.name, k.check)
	}
}

// reaches checks that some seed's value meets each condition.
func reaches[T any](t *testing.T, conditions map[string]func(T) bool) {
	t.Helper()
	values, err := compose.Of[T]().CreateMany(1, 2000)
	require.NoError(t, err)
	for name, met := range conditions {
		count := 0
		for _, v := range values {
			if met(v) {
				count++
			}
		}
		assert.GreaterOrEqual(t, count, 3, "%v: %s", reflect.TypeFor[T](), name)
	}
}

func TestEdgeCasesOccur(t *testing.T) {
	offset := func(at time.Time) int { _, seconds := at.Zone(); return seconds }
	reaches(t, map[string]func(time.Time) bool{
		"zero":            time.Time.IsZero,
		"clocks go on":    func(at time.Time) bool { return offset(at) > offset(at.Add(-time.Second)) },
		"clocks go back":  func(at time.Time) bool { return offset(at) > offset(at.Add(time.Second)) },
		"leap day":        func(at time.Time) bool { return at.Month() == time.February && at.Day() == 29 },
		"past UnixNano":   func(at time.Time) bool { return !time.Unix(0, at.UnixNano()).Equal(at) },
		"part of an hour": func(at time.Time) bool { return offset(at)%3600 != 0 },
	})
	reaches(t, map[string]func([2]time.Time) bool{
		"one instant in two zones": func(at [2]time.Time) bool { return at[0].Equal(at[1]) && offset(at[0]) != offset(at[1]) },
	})
	reaches(t, map[string]func(netip.Addr) bool{
		"mapped": netip.Addr.Is4In6, "private": netip.Addr.IsPrivate, "loopback": netip.Addr.IsLoopback,
		"zoned": func(a netip.Addr) bool { return a.Zone() != "" },
	})
	reaches(t, map[string]func(net.IP) bool{
		"4 bytes":  func(ip net.IP) bool { return len(ip) == 4 },
		"16 bytes": func(ip net.IP) bool { return len(ip) == 16 && ip.To4() != nil },
	})
	reaches(t, map[string]func(big.Int) bool{
		"zero":     func(n big.Int) bool { return n.Sign() == 0 },
		"2**64":    func(n big.Int) bool { return n.String() == "18446744073709551616" },
		"negative": func(n big.Int) bool { return n.Sign() < 0 && n.BitLen() > 128 },
	})
	reaches(t, map[string]func(big.Float) bool{
		"infinite": func(f big.Float) bool { return f.IsInf() },
		"precise":  func(f big.Float) bool { return f.MinPrec() > 64 },
	})
	reaches(t, map[string]func(url.URL) bool{
		"password": func(u url.URL) bool { _, ok := u.User.Password(); return ok },
		"relative": func(u url.URL) bool { return !u.IsAbs() },
		"escapes":  func(u url.URL) bool { return u.EscapedPath() != u.Path },
		"IPv6":     func(u url.URL) bool { return strings.Contains(u.Hostname(), ":") },
	})
	reaches(t, map[string]func(error) bool{
		"nil":         func(err error) bool { return err == nil },
		"wrapped EOF": func(err error) bool { return errors.Is(errors.Unwrap(err), io.EOF) },
	})
	reaches(t, map[string]func(any) bool{
		"nested": func(v any) bool { return strings.HasPrefix(fmt.Sprint(v), "[map[") },
	})
}

func TestReadersKeepTheContract(t *testing.T) {
	g := compose.Of[io.Reader]()
	for _, kind := range []string{"~", "strings", "buffer", "onebyte", "dataeof"} {
		r, err := g.Replay("v1:0{*,.=bytes:hello,(kind)=" + kind + "}")
		require.NoError(t, err)
		require.NoError(t, iotest.TestReader(r, []byte("hello")), kind)
	}
}

func TestValuesAreFresh(t *testing.T) {
	type input struct {
		Body   io.Reader
		Amount *big.Int
		Raw    json.RawMessage
	}
	const recipe = "v1:0{*,Body=bytes:hello,Amount=7,Raw=~12}"
	g := compose.Of[input]()
	for range 2 {
		in, err := g.Replay(recipe)
		require.NoError(t, err)
		body, err := io.ReadAll(in.Body)
		require.NoError(t, err)
		require.Equal(t, "hello 7 12", fmt.Sprintf("%s %v %s", body, in.Amount, in.Raw))
		in.Amount.Bits()[0], in.Raw[0] = 9, '9'
	}
}

func TestFixturesAreOrdinary(t *testing.T) {
	type record struct {
		At      time.Time
		Timeout time.Duration
		Link    url.URL
		Name    sql.NullString
		Amount  *big.Int
		Ratio   *big.Float
		Err     error
		Ctx     context.Context
	}
	records, err := compose.Of[record](compose.Filled()).CreateMany(1, 100)
	require.NoError(t, err)
	for _, r := range records {
		require.Regexp(t, `^202\d-\d\d-\d\dT\d\d:\d\d:\d\dZ$`, r.At.Format(time.RFC3339Nano))
		require.True(t, r.Timeout >= time.Second && r.Timeout <= time.Hour && r.Timeout%time.Second == 0)
		require.Regexp(t, `^https://[a-z]{8}\.example\.com/[a-z]{8}$`, r.Link.String())
		require.True(t, r.Name.Valid)
		require.Regexp(t, `^[1-9]\d{0,4}$`, r.Amount.String())
		require.Positive(t, r.Ratio.Sign())
		require.Error(t, r.Err)
		require.NoError(t, r.Ctx.Err())
	}
}

func TestHeavyPackagesAreNotLinked(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "github.com/compono-go/compono/compose").Output()
	require.NoError(t, err)
	linked := strings.Fields(string(out))
	require.Contains(t, linked, "time")
	for _, heavy := range []string{"net", "runtime/cgo", "database/sql", "time/tzdata"} {
		assert.NotContains(t, linked, heavy)
	}
}
