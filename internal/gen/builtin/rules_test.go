package builtin_test

import (
	"database/sql"
	"io"
	"net/netip"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
)

type Service struct {
	Name     string
	Endpoint *url.URL
	Owner    sql.NullString
	Started  time.Time
	Stopped  *time.Time
	Timeout  time.Duration
	Zone     *time.Location
	Err      error
	Extra    any
}

func services(t *testing.T, rules ...compose.Rule) []Service {
	t.Helper()
	all, err := compose.Of[Service](append(rules, compose.NotNil[Service]("Endpoint", "Stopped"))...).CreateMany(1, 200)
	require.NoError(t, err)
	return all
}

func TestPathsReachIntoAURLAndANull(t *testing.T) {
	for _, s := range services(t,
		compose.At[Service]("Endpoint.Host", compose.Const("api.test")),
		compose.At[url.URL]("Scheme", compose.Const("https")),
		compose.NotNil[url.URL]("User"),
		compose.At[Service]("Owner.String", compose.Const("ann")),
		compose.At[Service]("Owner.Valid", compose.Const(true)),
	) {
		require.Regexp(t, `^https://.*@api\.test`, s.Endpoint.String())
		require.NoError(t, parsesBack(*s.Endpoint))
		require.Equal(t, sql.NullString{String: "ann", Valid: true}, s.Owner)
	}
}

func TestRulesWinOverBuiltIns(t *testing.T) {
	noon := time.Date(2024, time.July, 1, 12, 0, 0, 0, time.UTC)
	for _, s := range services(t,
		compose.Type(compose.Const(noon)),
		compose.Type(compose.Const(time.UTC)),
		compose.At[Service]("Timeout", compose.Range(time.Second, time.Minute)),
		compose.Type(compose.Const(io.EOF)),
		compose.Implement[any](0),
	) {
		require.Equal(t, []any{noon, noon, time.UTC, io.EOF}, []any{s.Started, *s.Stopped, s.Zone, s.Err})
		require.True(t, time.Second <= s.Timeout && s.Timeout <= time.Minute)
		require.IsType(t, 0, s.Extra)
	}
}

func TestRulesNarrowBuiltIns(t *testing.T) {
	for _, s := range services(t,
		compose.NotNil[Service]("Err", "Extra"),
		compose.Type(compose.Map(compose.Of[time.Time](), time.Time.UTC)),
	) {
		require.Error(t, s.Err)
		require.NotNil(t, s.Extra)
		require.Same(t, time.UTC, s.Started.Location())
	}
}

func TestRulesForPlainTypesLeaveBuiltInsValid(t *testing.T) {
	for _, s := range services(t, compose.Type(compose.Const("% :")), compose.Profile(compose.Type(compose.Const(int64(-1))))) {
		require.Equal(t, "% :", s.Name)
		require.NoError(t, parsesBack(*s.Endpoint))
		require.NoError(t, roundTrips(s.Started))
	}
}

func TestAMapCanFillATypeDefinedOverABuiltIn(t *testing.T) {
	peers := compose.Type(compose.Map(compose.Of[netip.Addr](), func(a netip.Addr) Peer { return Peer(a) }))
	assert.True(t, netip.Addr(must(compose.Of[holder[Peer]](peers).Create(1)).X).IsValid())
}

func TestPathsReachTheParts(t *testing.T) {
	for _, s := range services(t,
		compose.At[time.Time]("(zone)", compose.Const("")),
		compose.At[time.Time]("(nanos)", compose.Const(0)),
	) {
		require.Equal(t, s.Started.Truncate(time.Second).UTC(), s.Started)
	}
}
