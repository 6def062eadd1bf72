package dictionary

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/internal/data/choice"
)

func readText(source string) *Dictionary {
	f := parse("p", []byte(source))
	f.nameImports(nil)
	return evaluate([]*file{f})
}

// spell lists the words of a key in one role.
func spell(d *Dictionary, key string, role Role) string {
	if d.Lookup(key) == nil {
		return ""
	}
	var words []string
	for _, w := range d.Lookup(key)[role] {
		switch w.Kind {
		case choice.Text:
			words = append(words, strconv.Quote(w.Text))
		case choice.Float:
			words = append(words, fmt.Sprint(w.Float()))
		case choice.Instant:
			words = append(words, time.Unix(w.Int()-unixEpoch, 0).UTC().Format(time.RFC3339))
		default:
			words = append(words, fmt.Sprint(w.Int()))
		}
	}
	return strings.Join(words, " ")
}

func TestWords(t *testing.T) {
	const header = "package p\nimport (\n\"time\"\n\"strings\"\n\"slices\"\n\"strconv\"\nbin \"encoding/binary\"\n)\n"
	for _, c := range []struct {
		name, body, rest string
		role             Role
		want             string
	}{
		{"equality", `if x.F == "DE" && "FR" != x.F || x.G == "no" {}`, "", Whole, `"DE" "FR"`},
		{"order", `_ = x.F < -5 || x.F >= 0x10 || x.F > 1_000 || x.F <= 2.5`, "", Number, "-5 16 1000 2.5"},
		{"all 64 bits", `_ = x.F == 0xfffffffffffffffe || x.F == 9007199254740993`, "", Number, "-2 9007199254740993"},
		{"comments and raw strings", "// x.F == \"a\"\n/* x.F == \"b\" */ _ = x.F == `c\"`", "", Whole, `"c\""`},
		{"switch", "switch y := 1; x.F {\ncase 1, 2:\nswitch x.G { case 9: }\ncase 3:\n}", "", Number, "1 2 3"},
		{"switch with no tag", `switch { case x.F > 7: case x.G > 8: }`, "", Number, "7"},
		{"a map's keys", `_ = rates[x.F]`, `var rates = map[string]string{"a": "1", "b": "2"}`, Whole, `"a" "b"`},
		{"a key of the field", `_ = x.F["env"] == "prod"`, "", Whole, `"env" "prod"`},
		{"a list", `_ = slices.Contains([]int{4, 5}, x.F)`, "", Number, "4 5"},
		{"a range", `for _, p := range ps { _ = strings.HasPrefix(x.F, p) }`, `var ps = [...]string{"a-", "b-"}`, Piece, `"a-" "b-"`},
		{"a substring", `_ = x.F[:2] == "ab" && x.F[2] == '\n'`, "", Piece, `"ab" "\n"`},
		{"a split", `k, v, _ := strings.Cut(x.F, "="); n, _ := strconv.Atoi(v); _ = k == "ttl" && n == 60`, "", Piece, `"=" "ttl" "60"`},
		{"a magic number", `_ = bin.BigEndian.Uint16(x.F) == 0xcafe`, "", Piece, `"\xfe\xca" "\xca\xfe"`},
		{"a length", `_ = len(x.F) > 8 && x.F[0] == 3`, "", Length, "8"},
		{"a later constant", `_ = x.F == big`, "const big = small << 4\nconst small = 2 + 1*3", Number, "80"},
		{"iota", `_ = x.F == c`, "const (\na = 1 << iota\n_\nc\n)", Number, "4"},
		{"a named type", "", "type T struct { G int; F []*Kind }\ntype Kind int\nconst (\nA Kind = iota + 7\nB\n)", Number, "7 8"},
		{"locals", `n := int64(x.F); var m = n; if m == 12 {}; n := x.G; _ = n == 13`, "", Number, "12"},
		{"a local beside a field", `var n int; n, p.err = parse(x.F); _ = n == 4`, "", Number, "4"},
		{"arithmetic", `_ = x.F/16 == 11 || x.F+5 > 100 || (x.F-1)*2 == 8`, "", Number, "176 95 5"},
		{"a helper keeps its callers apart", `in(x.F, 1, 2); in(x.G, 3, 4)`, `func in(n, lo, hi int) bool { return lo <= n && n < hi }`, Number, "1 2"},
		{"helpers three deep", `a(x.F)`, "func a(n int) { b(0, n) }\nfunc b(_, n int) { c(n, 5) }\nfunc c[T any](n, m T) { _ = n == m }", Number, "5"},
		{"a method", `x.F.Big()`, `func (n Num) Big() bool { return n > 99 }`, Number, "99"},
		{"a result", `_ = get(x) == limit()`, "func get(x T) (int, error) { return x.F, nil }\nfunc limit() int { return 6 }", Number, "6"},
		{"a local function", `is := func(n int) bool { return n == 8 }; is(x.F)`, "", Number, "8"},
		{"a callback", `slices.ContainsFunc(x.F, func(s string) bool { return s == "a" })`, "", Whole, `"a"`},
		{"a getter", `_ = x.GetF() == 3 || x.F() == 4`, "", Number, "3 4"},
		{"through a field", `p := &lexer{in: x.F}; _ = p.next() == '{'`, `func (l *lexer) next() byte { return l.in[l.at] }`, Piece, `"{"`},
		{"a setting", `c := Config{Max: 500}; _ = x.F > c.Max`, "", Number, "500"},
		{"a peer", `_ = x.F == y.Other_ID`, "", Peer, `"otherid"`},
		{"a type assertion", `c, ok := x.F.(*ast.Call); _ = x.G.(Other); _ = c.F.(List[int])`, "", Type, `"call" "list"`},
		{"a type switch", "switch v := x.F.(type) {\ncase nil, *A, b.B:\nswitch x.G.(type) { case C: }\ncase []D, E:\n}", "", Type, `"a" "b" "e"`},
		{"a switch after a type switch", "switch x.F.(type) { case A: switch x.F { case 1: } }", "", Number, "1"},
		{"a type switch in a helper", `h(x.F)`, "func h(e Expr) { switch e.(type) { case Neg: } }", Type, `"neg"`},
		{"a type argument", `as[*Call](x.F)`, "func as[T any](e Expr) T { t, _ := e.(T); return t }", Type, `"call"`},
		{"a oneof", `switch x.GetF().(type) { case *pb.Pay_GiftCard: }`, "", Type, `"paygiftcard" "giftcard"`},
		{"a duration", `_ = x.F > 24*time.Hour`, "", Number, "86400000000000"},
		{"a span", `_ = x.F.Sub(x.G) > 90*time.Minute || x.F.Sub(x.G).Hours() < 1.25`, "", Span, "5400 4500"},
		{"a date", `x.F.After(time.Date(2024, time.May, 1, 2, 0, 0, 0, time.UTC).Add(time.Hour))`, "", Instant, "2024-05-01T03:00:00Z"},
		{"a parsed date", `d, _ := time.Parse(time.DateOnly, "2030-01-02"); d.Before(x.F)`, "", Instant, "2030-01-02T00:00:00Z"},
		{"a year", `_ = x.F.UTC().Year() == 2038`, "", Instant, "2038-01-01T00:00:00Z 2038-12-31T23:59:59Z"},
	} {
		t.Run(c.name, func(t *testing.T) {
			source := header + "func f(x T) {\n" + c.body + "\n}\n" + c.rest
			require.Equal(t, c.want, spell(readText(source), "f", c.role))
			windows := "\ufeff" + strings.ReplaceAll(source, "\n", "\r\n")
			require.Equal(t, c.want, spell(readText(windows), "f", c.role))
		})
	}
}

func TestParametersAndDrawsHaveKeysOfTheirOwn(t *testing.T) {
	d := readText(`package p
		func New(cents int) { _ = cents > 99 }
		func f(s *Source) { _ = g.Draw(s, "user_id") == 7 }`)
	require.Equal(t, "99", spell(d, ParamKey("cents"), Number))
	require.Equal(t, "7", spell(d, ParamKey("userID"), Number))
	require.Equal(t, "", spell(d, Key("cents"), Number))
	require.Equal(t, "99 7", spell(d, "", Number))
}

func TestWordsOfTheDrawsOfABody(t *testing.T) {
	d := readText(`package p
		import pbt "github.com/compono-go/compono/fuzz"
		func Open(capacity int) *Store { return &Store{limit: capacity} }
		func (s *Store) Put(key string, n int) { _ = key == "root" || n > 70 || s.limit == 16 }
		func TestStore(t *testing.T) {
			pbt.Property(t, func(t testing.TB) {
				size := pbt.Draw(t, sizes, "size")
				store := Open(size)
				pbt.Machine{Actions: map[string]func(testing.TB){
					"put": func(t testing.TB) { store.Put(pbt.Draw(t, keys, "k"), pbt.Draw[int](t, ints, "v")+1) },
					"odd": func(t testing.TB) { if pbt.Draw(t, ints, "roll") == 6 || size > 3 {} },
				}}.Run(t)
			})
		}`)
	require.Equal(t, "3 16", spell(d, ParamKey("size"), Number))
	require.Equal(t, `"root"`, spell(d, ParamKey("k"), Whole))
	require.Equal(t, "69", spell(d, ParamKey("v"), Number))
	require.Equal(t, "6", spell(d, ParamKey("roll"), Number))
}

func writeModule(t *testing.T) string {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":           "// a comment\r\nmodule example.com/m // another\r\n",
		"app/app.go":       "package app\nimport \"example.com/m/v2rules\"\nimport other \"example.com/mother\"\nfunc f(x T) { rules.Check(x.F); _ = x.F == other.N }",
		"app/fuzz_test.go": "package app\nimport \"github.com/compono-go/compono/fuzz\"\nfunc g(x T) { _ = x.F == 2 || x.G == \"a b\\n\\xff\" }",
		"app/app_test.go":  "package app\nfunc h(x T) { _ = x.F == 91 }",
		"v2rules/rules.go": "package rules\nimport n \"example.com/m\"\nfunc Check(v int) { _ = v == n.Limit }",
		"limit.go":         "package m\nconst Limit = 1",
		"unused/unused.go": "package unused\nfunc f(x T) { _ = x.F == 92 }",
		"other/other.go":   "package other\nconst N = 93",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	return filepath.Join(dir, "app")
}

func TestReadFollowsImportsWithinTheModule(t *testing.T) {
	require.Equal(t, "1 2", spell(Read(writeModule(t)), "f", Number))
}

func TestNoSourceGivesNoWords(t *testing.T) {
	require.Nil(t, Read(t.TempDir()).Lookup(""))
	require.Nil(t, Read(filepath.Join(t.TempDir(), "gone")).Lookup(""))
	require.Nil(t, (*Dictionary)(nil).Lookup(""))
}

func TestHostileSourceEnds(t *testing.T) {
	for _, unit := range []string{"(", "{", "[", "-", "f(", "func(){", "if x {", "a,", "struct{a ", "x.F==1||", "[]", "T{", "x.(", "switch x.(type) { case "} {
		const sound = "package p\nfunc g(x T) { _ = x.G == 1 }\n"
		hostile := func(n int) string {
			return "func f() {" + strings.Repeat(unit, n) + "\ntype T " + strings.Repeat(unit, n)
		}
		require.Equal(t, "1", spell(readText(sound+hostile(2000)), "g", Number), unit)
		// Past its limit of nesting, go/parser gives up on a file. The other files still count.
		d := evaluate([]*file{parse("p", []byte("package p\n"+hostile(20_000))), parse("p", []byte(sound))})
		require.Equal(t, "1", spell(d, "g", Number), unit)
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"call.go", "expression.go"} {
		source, err := os.ReadFile(name)
		require.NoError(f, err)
		f.Add(string(source[:1500]))
	}
	f.Add("package p\nconst (a T = iota<<1; b)\nfunc (r *T) f(x, y int) { switch x.F { case a, 'b', 1.5/0: } }")
	f.Fuzz(func(t *testing.T, source string) {
		if a, b := readText(source), readText(source); !reflect.DeepEqual(a, b) {
			t.Error("two readings differ")
		}
	})
}
