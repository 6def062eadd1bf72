package recipe_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// canonical recipes print as they were written.
var canonical = []string{
	"v1:8492173{}",
	"v1:8492173{Country=DE}",
	"v1:8492173{*,Country=DE,Items[0].Qty=1000}",
	"v1:18446744073709551615{*}",
	"v1:1{.=5}",
	"v1:1{*x200,A=1}",
	"v1:1{*,Name=a,<>(x)=1,<>(steps)[0]=@create,<>(steps)[0](user).Name=a}",
	"v1:1{*,.=[3],[1]=true,<id>.X=1,<a%20b>=false}",
	"v1:1{Items=[1],Items[0]=1}",
	"v1:1{*,Key[0]=a,Value[0].Key[1][2]=b}",
	"v1:1{*,Price(cents)=5,(op)[0](key#2)=-9223372036854775808,()=18446744073709551615}",
	"v1:1{*,Gr%C3%B6%C3%9Fe=%FF%20%27,A=~,B=~1,C=~nil,D=~@x,E=a@b.c,F=~bytes:,G=1.2.3,H=~1e5,I=~-0}",
	"v1:1{*,A=-0.0,B=1e+100,C=NaN,D=NaN:7ff8000000000001,E=+Inf,F=-Inf,G=0.5}",
	"v1:1{*,A=nil,B=&nil,C=&&,D=[],E=map[2],F=bytes:,G=bytes:GET%20/,H=hex:00ff}",
	"v1:1{*,A=@*Add,B=@1/3:@Pair[int%2Cint]:&nil,C=@Lit:0,D=@T:&}",
	"v1:1{*,A=0001-01-01T00:00:00Z,B=9999-12-31T23:59:59Z,C=seconds:-1,D=seconds:315537897600}",
}

func parse(t testing.TB, text string) *recipe.Recipe {
	t.Helper()
	r, err := recipe.Parse(text)
	require.NoError(t, err, text)
	return r
}

func TestCanonicalTextSurvives(t *testing.T) {
	for _, text := range canonical {
		require.Equal(t, text, parse(t, text).String())
		require.True(t, recipe.Is(text))
	}
}

func TestWhitespaceIsIgnoredAnywhere(t *testing.T) {
	for _, text := range canonical {
		for i := range len(text) + 1 {
			wrapped := "\ufeff" + text[:i] + " \r\n\t\u00a0" + text[i:]
			require.True(t, recipe.Is(wrapped))
			require.Equal(t, text, parse(t, wrapped).String())
		}
	}
}

func TestEveryCutIsNamed(t *testing.T) {
	for _, text := range canonical {
		for i := 1; i < len(text); i++ {
			_, err := recipe.Parse(text[:i])
			require.ErrorContains(t, err, "cut off", text[:i])
		}
	}
}

func TestHandWrittenSpellings(t *testing.T) {
	for written, printed := range map[string]string{
		"v1:1{*x1}":                          "v1:1{*}",
		"v1:1{A=it’s,B=’tis,C=”}":            "v1:1{A=it%E2%80%99s,B=%E2%80%99tis,C=%E2%80%9D}",
		"v1:1{A[4]=1,=2,,=3}":                "v1:1{A[4]=1,A[5]=2,A[6]=3}",
		"v1:1{A.B=&,^0.C=1,^2(d)=2,^2.E=3}":  "v1:1{A.B.C=1,A(d)=2,E=3}",
		"v1:1{<k>.M.Key[0]=a,^1.Value[0]=1}": "v1:1{<k>.M.Key[0]=a,<k>.M.Value[0]=1}",
		"v1:1{Key=[2],^0[0]=1,=2}":           "v1:1{Key=[2],Key[0]=1,Key[1]=2}",
		"v1:-1{}":                            "v1:18446744073709551615{}",
		"v1:1{*,.A=1,,}":                     "v1:1{*,A=1}",
		"v1:1{Größe=Zoë!}":                   "v1:1{Gr%C3%B6%C3%9Fe=Zo%C3%AB%21}",
		"v1:1{A=&5,B=@T:,C=[0],D=~hi}":       "v1:1{A=5,B=@T,C=[],D=hi}",
		"v1:1{A=-0,B=Inf,C=1e3,D=007}":       "v1:1{A=-0.0,B=+Inf,C=1000.0,D=7}",
		"v1:1{A.X=1,B=2,A.Y=%2c}":            "v1:1{A.X=1,A.Y=%2C,B=2}",
		"v1:1{*,A=&[1],A[0](x#1)=1}":         "v1:1{*,A[0](x)=1}",
	} {
		require.Equal(t, printed, parse(t, written).String())
	}
}

func TestMistakesAreNamed(t *testing.T) {
	manyPins := strings.Join(strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ", ""), "=1,") + "=1,"
	for text, cause := range map[string]string{
		"":                             "no version",
		"8492173":                      "does not begin a recipe",
		"'v1:1{}'":                     "does not begin a recipe",
		"v2:anything":                  "version v2",
		"v1:{}":                        "bad seed",
		"v1:1}":                        "a seed and {",
		"v1:1{}}":                      "after its closing }",
		"v1:1{\xff}":                   "not UTF-8",
		"v1:1{A=1,B=2,A=1}":            "pinned twice",
		"v1:1{A(x)=1,A(x#1)=1}":        "pinned twice",
		"v1:1{" + manyPins + "Q=2}":    "pinned twice",
		"v1:1{A=1,*}":                  "must come first",
		"v1:1{A=1,*x2}":                "must come first",
		"v1:1{*x0}":                    "number of runs",
		"v1:1{*x100001}":               "limit of 100000",
		"v1:1{A=1,=2}":                 "path is missing",
		"v1:1{A[4194303]=1,=2}":        "limit",
		"v1:1{^0.A=1}":                 "the pin before",
		"v1:1{A=1,^2.B=1}":             "the pin before",
		"v1:1{A=1,^.B=1}":              "the pin before",
		"v1:1{A=1,^1B=1}":              "want .Field",
		"v1:1{A=1,^1<k>=1}":            "must come first",
		"v1:1{A=1,^0=1}":               "pinned twice",
		"v1:1{S=“a”}":                  "nothing in a recipe is quoted; a “ in a string is written %E2%80%9C",
		"v1:1{S=‘’}":                   "nothing in a recipe is quoted",
		"v1:1{S=@T:bytes:„a“}":         "nothing in a recipe is quoted",
		"v1:1{(«n»)=1}":                "nothing in a recipe is quoted",
		"v1:1{“S=a”}":                  "nothing in a recipe is quoted",
		"v1:1{A}":                      "path=value",
		"v1:1{=1}":                     "path is missing",
		"v1:1{A=}":                     "empty string is written ~",
		`v1:1{A="x"}`:                  "nothing in a recipe is quoted",
		"v1:1{A=x B=y}":                "%3D",
		"v1:1{A=\x1b}":                 "%1B",
		"v1:1{A=5%}":                   "%25",
		"v1:1{A[=1}":                   "without its ]",
		"v1:1{A[-1]=1}":                "whole number",
		"v1:1{A[*]=1}":                 "whole number",
		"v1:1{A..B=1}":                 "want .Field",
		"v1:1{A[0]B=1}":                "want .Field",
		"v1:1{A<k>=1}":                 "must come first",
		"v1:1{(x#0)=1}":                "count from #1",
		"v1:1{A=[1}":                   "a length is written",
		"v1:1{A=1e999}":                "too large",
		"v1:1{A=NaN:0}":                "bits of a NaN",
		"v1:1{A=hex:f}":                "two hex digits",
		"v1:1{A=seconds:x}":            "64-bit integer",
		"v1:1{A=18446744073709551616}": "more than 64 bits",
		"v1:1{A=2023-02-29T00:00:00Z}": "no such date",
	} {
		_, err := recipe.Parse(text)
		require.ErrorContains(t, err, cause, text)
	}
}

func TestARepeatedPathIsFoundAmongMany(t *testing.T) {
	const count = 40
	for _, stride := range []int{1, 7} { // in order, and scattered
		var pins strings.Builder
		for i := range count {
			fmt.Fprintf(&pins, "[%d]=1,", i*stride%count)
		}
		for i := range count {
			_, err := recipe.Parse(fmt.Sprintf("v1:1{%s[%d]=2}", &pins, i))
			require.ErrorContains(t, err, "pinned twice", i)
		}
	}
}

func TestLimits(t *testing.T) {
	deep := func(steps int) string { return "v1:1{" + strings.Repeat(".A", steps) + "=1}" }
	long := func(size int) string { return "v1:1{A=" + strings.Repeat("a", size) + "}" }
	parse(t, deep(recipe.MaxDepth))
	parse(t, long(choice.MaxLength))
	parse(t, fmt.Sprintf("v1:1{.=[%d]}", choice.MaxLength))
	for _, text := range []string{
		deep(recipe.MaxDepth + 1),
		"v1:1{A=&" + strings.Repeat(",^0.A=&", recipe.MaxDepth) + "}",
		long(choice.MaxLength + 1),
		strings.Repeat(" ", recipe.MaxSize) + "v1:1{}",
		"v1:1{A=" + strings.Repeat("&", recipe.MaxDepth+1) + "}",
		"v1:1{A=[1000000000]}",
		"v1:1{A=map[99999999999999999999999]}",
		"v1:1{A[1000000000]=1}",
		"v1:1{A=[3000000],B=[3000000],C=[3000000]}",
		"v1:1{A[3000000]=1,B.Key[3000000]=1,C[3000000]=1}",
	} {
		_, err := recipe.Parse(text)
		require.ErrorContains(t, err, "limit", "%.60s", text)
		require.Less(t, len(err.Error()), 200)
	}
}

func TestIs(t *testing.T) {
	require.True(t, recipe.Is("v12:"))
	for _, text := range []string{"", "v", "v:", "v1", "1:", "vv1:", "8492173"} {
		require.False(t, recipe.Is(text), text)
	}
}

func TestPathString(t *testing.T) {
	steps := []choice.Step{
		{}, {Kind: choice.Field, Name: "Größe"}, {Kind: choice.MapValue, Index: 2},
		{Kind: choice.Param, Name: "a b\x1b", Index: 1},
	}
	require.Empty(t, recipe.PathString(steps[:1]))
	require.Equal(t, "Größe.Value[2](a b%1B#2)", recipe.PathString(steps))
	require.Equal(t, "<id>[0]", recipe.PathString(append(steps, choice.Step{Kind: choice.Shared, Name: "id"}, choice.Step{Kind: choice.Elem})))
}

func TestClosest(t *testing.T) {
	known := []string{"ID", "Country", "County", "Qty", "CustomerName"}
	for name, want := range map[string]string{
		"Contry": "Country", "Id": "ID", "Qyt": "Qty", "Name": "CustomerName", "Price": "", "X": "", "": "",
	} {
		got, ok := recipe.Closest(name, known)
		require.Equal(t, want, got, name)
		require.Equal(t, want != "", ok, name)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range canonical {
		f.Add(text)
	}
	f.Add("v1:1{" + strings.Repeat("Long", 1100) + ".Key=[2],^0[0]=1,=2,^1.B=&,^0.Value[1]=3}")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := recipe.Parse(text)
		if err != nil {
			require.NotContains(t, err.Error(), "\x1b")
			return
		}
		require.True(t, recipe.Is(text))
		printed := r.String()
		require.Regexp(t, "^[!-~]+$", printed)
		require.False(t, strings.ContainsAny(printed, "'\"`\\$!"), printed)
		require.Equal(t, printed, parse(t, printed).String())
	})
}
