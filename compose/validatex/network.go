package validatex

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

var ipv6Prefix = `(?:` + ipv6() + `)/(?:12[0-8]|1[01]\d|[1-9]?\d)`

// ipv6 matches eight groups, or fewer around "::".
func ipv6() string {
	groups := func(lo, hi int) string { return fmt.Sprintf(`[0-9a-f]{1,4}(?::[0-9a-f]{1,4}){%d,%d}`, lo-1, hi-1) }
	forms := []string{groups(8, 8), `::(?:` + groups(1, 7) + `)?`}
	for before := 1; before < 7; before++ {
		forms = append(forms, groups(before, before)+`::(?:`+groups(1, 7-before)+`)?`)
	}
	return strings.Join(forms, "|")
}

func addresses(all, plain string, valid func(netip.Addr) bool) *format {
	return matching(all, all, plain).such("0.0.0.0", "::", "255.255.255.255", "127.0.0.1", "::1").passing(func(s string) bool {
		addr, err := netip.ParseAddr(s)
		return err == nil && addr.Zone() == "" && valid(addr)
	})
}

// The validator counts an IPv4 address in IPv6's form as IPv4.
func isIPv4(a netip.Addr) bool { return a.Unmap().Is4() }
func isIPv6(a netip.Addr) bool { return !isIPv4(a) }
func isIP(netip.Addr) bool     { return true }

func networks(all, plain string, valid func(netip.Prefix) bool) *format {
	return matching(all, all, plain).such("0.0.0.0/0", "::/0", "255.255.255.255/32", "::1/128").passing(func(s string) bool {
		prefix, err := netip.ParsePrefix(s)
		return err == nil && valid(prefix)
	})
}

func isIPv4Network(p netip.Prefix) bool { return p.Addr().Is4() && p == p.Masked() }

func mask(text string) string {
	prefix, _ := netip.ParsePrefix(text)
	return prefix.Masked().String()
}

func urls(scheme string, valid func(string) bool) *format {
	return matching(scheme+`://(?:[a-z]+(?::[a-z]+)?@)?`+site+target, `https?://`+site+target, `https://example\.com/[a-z]+`).
		passing(valid).such("http://a", "https://a", "https://a/", "http://[::1]:80/a/../b?c=%20&c#d")
}

func isURL(text string) bool {
	u, err := url.Parse(strings.ToLower(text))
	if err != nil || u.Scheme == "" {
		return false
	}
	if u.Scheme == "file" {
		return u.Path != "" && u.Path != "/"
	}
	return u.Host != "" || u.Fragment != "" || u.Opaque != ""
}

func hasHost(text string, schemes ...string) bool {
	u, err := url.Parse(strings.ToLower(text))
	return err == nil && u.Host != "" && slices.Contains(schemes, u.Scheme)
}

func isURI(text string) bool {
	text, _, _ = strings.Cut(text, "#")
	_, err := url.ParseRequestURI(text)
	return err == nil
}
