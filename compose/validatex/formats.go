package validatex

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"regexp"
	"strings"
	"time"

	"github.com/compono-go/compono/internal/data/mix"
)

// Parts of patterns.
const (
	hex     = `[0-9a-fA-F]`
	octet   = `(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`
	ipv4    = octet + `(?:\.` + octet + `){3}`
	lan     = `10(?:\.` + octet + `){3}`
	port    = `(?:[1-9]\d{0,3}|[1-5]\d{4}|6[0-4]\d{3}|6553[0-5])`
	tail    = `(?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?`
	label   = `[a-zA-Z0-9]` + tail
	host    = label + `(?:\.` + label + `)*`
	example = `[a-z]{1,63}\.example\.com`
	percent = `(?:100|[1-9]?\d)%`
	degrees = `(?:360|3[0-5]\d|[12]\d\d|[1-9]?\d)`
	opacity = `(?:0|1|0\.[1-9]{1,3})`
	numeral = `(?:0|[1-9]\d*)`
	wide    = `\x{A1}-\x{D7FF}`
	atom    = "[a-zA-Z0-9!#$%&'*+/=?^_`{|}~" + wide + `-]+`
	alnum   = `[a-zA-Z0-9` + wide + `]`
	letter  = `[a-zA-Z` + wide + `]`
	word    = `[a-z0-9]+(?:-[a-z0-9]+)*`
	site    = `(?:` + word + `(?:\.` + word + `)*|\[::1\])(?::` + port + `)?`
	inPath  = `(?:[a-zA-Z0-9._~!$&'()*+,;=:@/-]|%[0-9A-F]{2})`
	target  = `(?:/` + inPath + `*)?(?:\?` + inPath + `*)?(?:#` + inPath + `*)?`
)

var formats = map[string]*format{
	"alpha":           matching(`[a-zA-Z]+`),
	"alphaspace":      matching(`[a-zA-Z ]+`),
	"alphanum":        matching(`[a-zA-Z0-9]+`),
	"alphanumspace":   matching(`[a-zA-Z0-9 ]+`),
	"alphaunicode":    matching(`\pL+`),
	"alphanumunicode": matching(`[\pL\pN]+`),
	"ascii":           matching(`[\x00-\x7f]*`),
	"printascii":      matching(`[ -~]*`),
	"multibyte":       matching(`(?:`+anyText+`[^\x00-\x7f]`+anyText+`)?`, `[a-z]*[à-ö][a-z]*`),
	"lowercase":       matching(`[^\p{Lu}\p{Lt}\p{Nl}\p{So}]+`).passing(func(s string) bool { return s != "" && s == strings.ToLower(s) }),
	"uppercase":       matching(`[^\p{Ll}\p{Lt}\p{Nl}\p{So}\p{Mn}]+`).passing(func(s string) bool { return s != "" && s == strings.ToUpper(s) }),
	"boolean":         matching(`[01tTfF]|true|True|TRUE|false|False|FALSE`, `true|false`).such("false"),
	"number":          matching(`\d+`, `[1-9]\d*`).such("0", "007", "9223372036854775808"),
	"numeric":         matching(`[-+]?\d+(?:\.\d+)?`, `[1-9]\d*`).such("0", "-0", "+1", "0.1", "9223372036854775808"),
	"hexadecimal":     matching(`(?:0[xX])?`+hex+`+`, `[0-9a-f]+`),

	"email": matching(
		atom+`(?:\.`+atom+`)*@(?:`+alnum+`+(?:-+`+alnum+`+)*\.)+`+letter+`(?:(?:`+alnum+`|-)*`+letter+`)?`,
		`[a-zA-Z0-9]+(?:[._+-][a-zA-Z0-9]+)*@`+word+`(?:\.`+word+`)*\.(?:com|org|io|co\.uk)`, `[a-z]+@example\.com`),
	"e164":      matching(`\+[1-9]\d{7,14}`, `\+1[2-9]\d\d55501\d\d`).passing(regexp.MustCompile(`^\+?[1-9]\d{7,14}$`).MatchString),
	"url":       urls(`[a-z][a-z0-9]{1,9}`, isURL),
	"http_url":  urls(`https?`, func(s string) bool { return hasHost(s, "http", "https") }),
	"https_url": urls(`https`, func(s string) bool { return hasHost(s, "https") }),
	"uri":       matching(`(?:[a-z][a-z0-9]{1,9}://`+site+`|/)`+target, `(?:https?://`+site+`|/)`+target, `https://example\.com/[a-z]+`).passing(isURI).such("/"),

	"hostname":          matching(`[a-zA-Z]`+tail+`(?:\.`+label+`)*`, example),
	"hostname_rfc1123":  matching(host, example),
	"hostname_port":     matching(`(?:`+host+`)?:`+port, example+`:8080`).such("a:1", ":80", "a:65535"),
	"fqdn":              matching(host+`\.[a-zA-Z]`+tail+`\.?`, example),
	"dns_rfc1035_label": matching(`[a-z](?:[a-z0-9-]{0,61}[a-z0-9])?`),
	"mac":               matching(hex+`{2}(?:(?::`+hex+`{2}){5}|(?:-`+hex+`{2}){5}|(?::`+hex+`{2}){7})`, `02(?::[0-9a-f]{2}){5}`),
	"ipv4":              addresses(ipv4, lan, isIPv4),
	"ipv6":              addresses(ipv6(), documentation, isIPv6),
	"ip":                addresses(ipv4+`|`+ipv6(), lan, isIP),
	"cidrv4":            networks(ipv4+`/(?:3[0-2]|[12]?\d)`, lan+`/24`, isIPv4Network).mended(mask),
	"cidrv6":            networks(ipv6Prefix, documentation+`/64`, func(p netip.Prefix) bool { return !p.Addr().Unmap().Is4() }),
	"cidr":              networks(ipv4+`/(?:3[0-2]|[12]?\d)|`+ipv6Prefix, lan+`/24`, netip.Prefix.IsValid),

	"uuid":          uuid(`[0-9a-f]`, `[0-9a-f]`, `[0-9a-f]`).passing(uuid(hex, hex, hex).holds),
	"uuid3":         uuid(`[0-9a-f]`, `3`, `[0-9a-f]`),
	"uuid4":         uuid(`[0-9a-f]`, `4`, `[89ab]`),
	"uuid5":         uuid(`[0-9a-f]`, `5`, `[89ab]`),
	"uuid7":         uuid(`[0-9a-f]`, `7`, `[89ab]`),
	"uuid_rfc4122":  uuid(hex, hex, hex),
	"uuid3_rfc4122": uuid(hex, `3`, hex),
	"uuid4_rfc4122": uuid(hex, `4`, `[89abAB]`),
	"uuid5_rfc4122": uuid(hex, `5`, `[89abAB]`),
	"ulid":          matching(`[0-7][0-9A-HJKMNP-TV-Za-hjkmnp-tv-z]{25}`, `0[0-9A-HJKMNP-TV-Z]{25}`),
	"mongodb":       matching(`[0-9a-f]{24}`),
	"md5":           matching(`[0-9a-f]{32}`),
	"sha256":        matching(`[0-9a-f]{64}`),
	"sha384":        matching(`[0-9a-f]{96}`),
	"sha512":        matching(`[0-9a-f]{128}`),
	"eth_addr":      matching(`0x` + hex + `{40}`),

	"base32":       matching(`(?:[A-Z2-7]{8})*(?:[A-Z2-7]{8}|[A-Z2-7]{7}=|[A-Z2-7]{5}={3}|[A-Z2-7]{4}={4}|[A-Z2-7]{2}={6})`),
	"base64":       matching(base64(`[A-Za-z0-9+/]`)),
	"base64url":    matching(base64(`[A-Za-z0-9_-]`)),
	"base64rawurl": matching(`(?:[A-Za-z0-9_-]{4})*[A-Za-z0-9_-]{2,4}`),
	"datauri":      matching(`data:(?:text/plain|image/png|application/json);base64,` + base64(`[A-Za-z0-9+/]`)),
	"jwt":          matching(`[\w-]+\.[\w-]+\.[\w-]*`, `\w{4}\.\w{4}\.\w+`),
	"url_encoded":  matching(`(?:[^%]|%` + hex + `{2})*`),
	"json":         matching(jsonValue(2), `\{"[a-z]{4}":"[a-z]+"\}`).passing(func(s string) bool { return json.Valid([]byte(s)) }).such("0", "null", "{}", "[]", `""`, " 1e999 "),

	"hexcolor": matching(`#(?:`+hex+`{3,4}|`+hex+`{6}|`+hex+`{8})`, `#[0-9a-f]{6}`),
	"rgb":      matching(`rgb\(` + octet + `(?:, ?` + octet + `){2}\)`),
	"rgba":     matching(`rgba\((?:` + octet + `, ?){3}` + opacity + `\)`),
	"hsl":      matching(`hsl\(` + degrees + `(?:, ?` + percent + `){2}\)`),
	"hsla":     matching(`hsla\(` + degrees + `(?:, ?` + percent + `){2}, ?` + opacity + `\)`),

	"latitude":  matching(`[-+]?(?:90(?:\.0+)?|[1-8]?\d(?:\.\d+)?)`, `[1-8]\d\.\d{4}`).such("0", "90", "-90", "-0"),
	"longitude": matching(`[-+]?(?:180(?:\.0+)?|(?:1[0-7]|[1-9])?\d(?:\.\d+)?)`, `[1-9]\d\.\d{4}`).such("0", "180", "-180", "-0"),
	"semver": matching(numeral+`\.`+numeral+`\.`+numeral+`(?:-`+prerelease+`(?:\.`+prerelease+`)*)?(?:\+[0-9a-zA-Z-]+(?:\.[0-9a-zA-Z-]+)*)?`,
		numeral+`\.`+numeral+`\.`+numeral, `\d\.\d\.\d`),
	"duration": matching(`-?(?:\d{1,3}(?:\.\d{1,3})?(?:ns|us|ms|s|m|h)){1,3}`, `[1-9]\d?[smh]`).such("0s", "0", "-1ns", "2562047h").
		passing(func(s string) bool { _, err := time.ParseDuration(s); return err == nil }),
	"timezone": matching(`UTC|America/(?:New_York|Sao_Paulo|St_Johns)|Europe/(?:Berlin|London)|Asia/(?:Kolkata|Kathmandu|Tokyo)|Australia/Lord_Howe|Pacific/Kiritimati`, `UTC`),
	"bcp47_language_tag": matching(`(?:ar|de|en|es|fr|he|hi|it|ja|ko|nl|pl|pt|ru|sv|tr|uk|zh)(?:-(?:Latn|Cyrl|Hans|Hant))?(?:-(?:BR|CA|CH|CN|DE|ES|FR|GB|IN|JP|MX|TW|US|419))?`,
		`en|en-US|en-GB|de-DE|fr-FR|pt-BR`).such("en"),
	"bic":           matching(`[A-Z]{6}[A-Z0-9]{2}(?:[A-Z0-9]{3})?`),
	"ssn":           matching(`\d{3}-(?:0[1-9]|[1-9]\d)-\d{3}[1-9]`),
	"credit_card":   matching(`\d{12,19}`, `4\d{15}`).passing(isCardNumber).mended(checkDigit(hasLuhnSum)),
	"luhn_checksum": matching(`\d{2,}`).passing(hasLuhnSum).mended(checkDigit(hasLuhnSum)),
	"isbn10":        matching(`\d{9}[\dX]`).passing(isISBN10).mended(checkDigit(isISBN10)),
	"isbn13":        matching(`97[89]\d{10}`).passing(isISBN13).mended(checkDigit(isISBN13)),
	"isbn":          matching(`\d{9}[\dX]|97[89]\d{10}`).passing(isISBN).mended(checkDigit(isISBN)),
}

// uuidVersions has the versions to give the bytes of a UUID, for each term that such bytes can meet.
var uuidVersions = map[string]string{
	"uuid": "41357", "uuid_rfc4122": "41357", "uuid3": "3", "uuid3_rfc4122": "3",
	"uuid4": "4", "uuid4_rfc4122": "4", "uuid5": "5", "uuid5_rfc4122": "5", "uuid7": "7",
}

const (
	prerelease    = `(?:` + numeral + `|\d*[a-zA-Z-][0-9a-zA-Z-]*)`
	documentation = `2001:db8::[1-9a-f][0-9a-f]{3}`
)

func uuid(digit, version, variant string) *format {
	layout := `%[1]s{8}-%[1]s{4}-%[2]s%[1]s{3}-%[3]s%[1]s{3}-%[1]s{12}`
	plain := version
	if len(version) > 1 {
		plain = "4"
	}
	return matching(fmt.Sprintf(layout, digit, version, variant), fmt.Sprintf(layout, `[0-9a-f]`, plain, `[89ab]`)).such(
		"00000000-0000-0000-0000-000000000000", "00000000-0000-"+plain+"000-8000-000000000000", "ffffffff-ffff-ffff-ffff-ffffffffffff")
}

func base64(digit string) string {
	return fmt.Sprintf(`(?:%[1]s{4})*%[1]s{2}(?:%[1]s{2}|%[1]s=|==)`, digit)
}

// jsonValue matches compact JSON that nests up to a depth.
func jsonValue(depth int) string {
	const quoted = `"(?:[^"\\\x00-\x1f]|\\["\\nt])*"`
	value := `null|true|false|-?` + numeral + `(?:\.\d+)?|` + quoted
	if depth > 0 {
		inner := jsonValue(depth - 1)
		member := quoted + `:` + inner
		value += `|\[(?:` + inner + `(?:,` + inner + `)*)?\]|\{(?:` + member + `(?:,` + member + `)*)?\}`
	}
	return `(?:` + value + `)`
}

// datetime returns the format of the times that are written in a layout.
func datetime(layout string) *format {
	f := matching(anyText).passing(func(s string) bool { _, err := time.Parse(layout, s); return err == nil })
	for _, edge := range []string{"2000-01-01T00:00:00Z", "0001-01-01T00:00:00Z", "1970-01-01T00:00:00Z", "2024-02-29T12:00:00Z", "9999-12-31T23:59:59.999999999Z"} {
		moment, _ := time.Parse(time.RFC3339, edge)
		f.examples = append(f.examples, moment.Format(layout))
	}
	f.mend = func(r *mix.Split, _ string, fixture bool) string {
		if fixture {
			return time.Date(2020, 1, 1, 0, 0, r.Below(10*365*24*3600), 0, time.UTC).Format(layout)
		}
		zone := [4]*time.Location{time.UTC, time.UTC, time.FixedZone("PST", -8*3600), time.FixedZone("IST", 5*3600+1800)}[r.Below(4)]
		// Half are the first or the last second of a month.
		second := [4]int{0, -1, r.Below(31 * 24 * 3600), r.Below(31 * 24 * 3600)}[r.Below(4)]
		return time.Date(1960+r.Below(100), time.Month(1+r.Below(12)), 1, 0, 0, second, r.Below(2)*r.Below(1e9), zone).Format(layout)
	}
	return f
}
