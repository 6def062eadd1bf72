package scaffold

import (
	"go/parser"
	"go/token"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNames(t *testing.T) {
	for text, want := range map[string][2]string{
		"ParseHTTPDate": {"ParseHTTPDate", "parseHTTPDate"},
		"URL.String":    {"URLString", "urlString"},
		"user_id":       {"UserID", "userID"},
		"X-Api-Key":     {"XApiKey", "xApiKey"},
		"Base64Decode":  {"Base64Decode", "base64Decode"},
		"2fa":           {"X2fa", "x2fa"},
		"名前":            {"X名前", "x名前"},
		"_":             {"X", "x"},
	} {
		name := exportedName(text)
		require.Equal(t, want, [2]string{name, unexportedName(name)})
	}
}

// Text from the user's source must not become code.
func FuzzTextStaysText(f *testing.F) {
	for _, text := range []string{"a\nfunc init() {}", "*/ \r\x00\ufeff\xff", "go:generate sh", "ǅ٣"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		name := exportedName(text)
		require.True(t, token.IsExported(name) && token.IsIdentifier(name), name)
		require.True(t, token.IsIdentifier(claim(map[string]bool{}, unexportedName(name))), name)

		file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+comment("%s", text), 0)
		require.NoError(t, err)
		require.Empty(t, file.Decls)
		require.NotRegexp(t, `(?m)^//\S`, comment("%s", text), "a directive")
	})
}
