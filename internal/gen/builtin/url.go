package builtin

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/gen/plan"
)

// adviseURLField fills a url.URL field by field, so that a user's rule can name
// one. Any mix of these values parses back from its String as an equal URL.
func adviseURLField(site plan.Site) plan.Advice {
	if !isURL(site.Owner) {
		return plan.Advice{}
	}
	tame := site.Filled
	switch name := site.Field.Name; {
	case name == "Scheme":
		return plan.Advice{Spec: within(stringType, schemes(tame))}
	case name == "Host":
		return plan.Advice{Spec: within(stringType, hosts(tame))}
	case name == "Path":
		return plan.Advice{Spec: within(stringType, paths(tame))}
	case name == "RawQuery" && !tame:
		return plan.Advice{Spec: within(stringType, queries)}
	case name == "Fragment" && !tame:
		return plan.Advice{Spec: within(stringType, fragments)}
	// The other fields override or must agree with those above. Only a recipe sets them.
	case site.Type == stringType:
		return plan.Advice{Spec: among(16, "")}
	case site.Type == boolType:
		return plan.Advice{Spec: flag(0)}
	}
	return plan.Advice{}
}

// isURL reports whether t is url.URL, or is defined over it.
func isURL(t reflect.Type) bool {
	return t != nil && t.Kind() == reflect.Struct && t.NumField() > 3 &&
		t.Field(0).Name == "Scheme" && t.Field(1).Name == "Opaque" && fullName(t.Field(2).Type) == "*net/url.Userinfo"
}

var (
	isScheme = matches(`|[a-z][a-z0-9+.-]*`)
	isHost   = matches(`|([a-zA-Z0-9ü-]+(\.[a-zA-Z0-9ü-]+)*\.?|\[(::1?|2001:db8::[0-9a-f]{1,4}|fe80::1%eth0)\])(:[0-9]{1,4}|:[1-5][0-9]{4}|:65535)?`)
	isQuery  = matches(`([a-zA-Z0-9._~=&+-]|%[0-9A-F]{2})*`)
)

func schemes(tame bool) *language {
	return &language{
		name: "a URL's scheme", contains: isScheme,
		sample: func(r *mix.Split, _ int) string {
			return sampleAmong(r, unless(tame, 7), []string{"https", "http", "http", "http", "", "ftp", "ws", "file", "git+ssh", "s3"})
		},
	}
}

func hosts(tame bool) *language {
	return &language{
		name: "a URL's host", contains: isHost,
		sample: func(r *mix.Split, _ int) string {
			// Example domains and private addresses, in case the code under test connects.
			if tame {
				return spell(r, letters, 8) + ".example.com"
			}
			label := spell(r, letters, 1+r.Below(8))
			var host string
			switch style := r.Below(16); {
			case style == 0:
				return ""
			case style < 10:
				host = label + pick(r, ".example.com", ".example.com", ".example.org", ".test", "-1.a.example.net")
			case style < 13:
				host = pick(r, "localhost", "example.com", "EXAMPLE.com", "example.com.", "bücher.example", "xn--bcher-kva.example")
			case style < 15:
				host = pick(r, "127.0.0.1", "192.0.2."+strconv.Itoa(r.Below(256)))
			default:
				host = pick(r, "[::1]", "[fe80::1%eth0]", fmt.Sprintf("[2001:db8::%x]", 1+r.Below(0xffff)))
			}
			return host + pick(r, "", "", "", pick(r, ":80", ":443", ":8080", ":0", ":65535", ":"+strconv.Itoa(r.Below(60000))))
		},
	}
}

func paths(tame bool) *language {
	// Without a host, two slashes at the start would be read as one.
	contains := func(s string) bool {
		return s == "" || s[0] == '/' && !strings.HasPrefix(s, "//") && utf8.ValidString(s)
	}
	return &language{
		name: "a URL's path", contains: contains,
		sample: func(r *mix.Split, room int) string {
			if tame {
				return "/" + spell(r, letters, 8)
			}
			path := ""
			for range r.Below(4) {
				path += "/" + pick(r, sampleWord(r, room), sampleWord(r, room), pick(r, "", ".", "..", "index.html", "a b", "%2F"))
			}
			if path == "" {
				return ""
			}
			return "/" + strings.TrimLeft(path, "/")
		},
	}
}

var queries = &language{
	name: "a URL's query", contains: isQuery,
	sample: func(r *mix.Split, room int) string {
		pairs := make([]string, max(0, r.Below(6)-2))
		for i := range pairs {
			pairs[i] = pick(r, "a", "q", spell(r, letters, 1+r.Below(6))) + pick(r, "=", "=", "=", "") + escape(sampleWord(r, room))
		}
		return strings.Join(pairs, "&")
	},
}

var fragments = &language{
	name: "a URL's fragment", contains: utf8.ValidString,
	sample: func(r *mix.Split, room int) string { return pick(r, "", "", "", sampleWord(r, room)) },
}

// sampleWord returns plain letters, or now and then any text.
func sampleWord(r *mix.Split, room int) string {
	if r.Below(4) == 0 {
		return sampleText(r, room)
	}
	return spell(r, letters, 1+r.Below(6))
}

func escape(s string) string {
	var escaped []byte
	for _, b := range []byte(s) {
		switch {
		case b == ' ':
			escaped = append(escaped, '+')
		case strings.IndexByte(letters+digits, b) >= 0, 'A' <= b && b <= 'Z':
			escaped = append(escaped, b)
		default:
			escaped = fmt.Appendf(escaped, "%%%02X", b)
		}
	}
	return string(escaped)
}

func unescape(s string) (string, error) {
	pieces := strings.Split(s, "%")
	for i := 1; i < len(pieces); i++ {
		b, err := strconv.ParseUint(pieces[i][:min(2, len(pieces[i]))], 16, 8)
		if err != nil || len(pieces[i]) < 2 {
			return "", fmt.Errorf("%.60q has a %% without two hexadecimal digits", s)
		}
		pieces[i] = string([]byte{byte(b)}) + pieces[i][2:]
	}
	return strings.Join(pieces, ""), nil
}

// userinfoSpec makes a *url.Userinfo from its text in a URL, with the final @.
// No text is nil, which is what most URLs have.
func userinfoSpec(t reflect.Type, tame bool) plan.Spec {
	parts := []plan.Part{{Spec: among(unless(tame, 13), "", "user@", "user:secret@", "user:@", ":secret@", "a%40b:%2F%3A%20@")}}
	join := func(parts []reflect.Value) (reflect.Value, error) {
		if parts[0].String() == "" {
			return reflect.Zero(t), nil
		}
		name, password, hasPassword := strings.Cut(strings.TrimSuffix(parts[0].String(), "@"), ":")
		name, nameErr := unescape(name)
		password, passwordErr := unescape(password)
		user := reflect.New(t.Elem())
		private(user.Elem(), "username").SetString(name)
		private(user.Elem(), "password").SetString(password)
		private(user.Elem(), "passwordSet").SetBool(hasPassword)
		return user, errors.Join(nameErr, passwordErr)
	}
	split := func(v reflect.Value) ([]reflect.Value, error) {
		if v.IsNil() {
			return values(""), nil
		}
		return values(v.Interface().(fmt.Stringer).String() + "@"), nil
	}
	return plan.Form(t, parts, join, split)
}
