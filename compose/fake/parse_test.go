package fake_test

import (
	"mime"
	"net"
	"net/mail"
	"net/netip"
	"net/url"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/compose/fake"
)

func errorOf[V any](_ V, err error) error { return err }

func TestValuesPassTheirStandardParsers(t *testing.T) {
	type formats struct{ Email, URL, Domain, IPv4, IPv6, MACAddress, UUID, MIMEType, TimeZone string }
	all, err := compose.Of[formats](fake.ByName()).CreateMany(1, 3000)
	require.NoError(t, err)
	for _, v := range all {
		_, _, err := mime.ParseMediaType(v.MIMEType)
		require.NoError(t, err, v.MIMEType)
		require.NoError(t, errorOf(mail.ParseAddress(v.Email)))
		require.NoError(t, errorOf(url.ParseRequestURI(v.URL)))
		require.NoError(t, errorOf(url.Parse("https://"+v.Domain)))
		require.NoError(t, errorOf(net.ParseMAC(v.MACAddress)))
		require.NoError(t, errorOf(time.LoadLocation(v.TimeZone)))
		require.True(t, netip.MustParseAddr(v.IPv4).Is4() && netip.MustParseAddr(v.IPv6).Is6())
		require.Len(t, v.UUID, 36)
	}
}
