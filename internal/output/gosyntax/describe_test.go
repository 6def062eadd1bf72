package gosyntax_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"io"
	"maps"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/output/gosyntax"
	"github.com/compono-go/compono/internal/output/gosyntax/testdata/far"
	"github.com/compono-go/compono/internal/search/shrink"
	"github.com/compono-go/compono/seed"
)

type (
	Op      interface{ op() }
	Put     struct{ Key int }
	Get     struct{ Key int }
	Invoice struct {
		Price far.Money
		Tip   *far.Money
		To    *far.Email
		Codes far.Set[int8]
		Ops   []Op
		Last  Op
		Tags  map[string]int
	}
)

func (Put) op()  {}
func (*Get) op() {}

var (
	ops      = compose.Implement[Op](Put{}, &Get{})
	invoices = compose.Of[Invoice](ops,
		compose.Constructor(far.New, "cents"),
		compose.Constructor(far.ParseEmail, "user", "host"),
		compose.Constructor(far.NewSet[int8], "items"),
	)
)

// explain returns the lines for the simplest value that fails, as a report has them.
func explain[T any](t *testing.T, g *compose.Gen[T], fails func(T) bool) string {
	t.Helper()
	gen := (*plan.Gen[T])(g)
	for s := range seed.Seed(5000) {
		v, full, err := gen.Record(s, nil)
		require.NoError(t, err)
		if !fails(v) {
			continue
		}
		shrinker := shrink.New(full, gen.Fit, func(v T, _ *recipe.Recipe) shrink.Verdict {
			if fails(v) {
				return shrink.Failed
			}
			return shrink.Passed
		})
		shrinker.Minimize(shrink.Budget{})
		marked, _ := shrinker.Explain(shrink.Budget{})
		d := gosyntax.Describe(must(gen.Inspect(marked)), here)
		d.RestIsFree = gosyntax.Explained(marked)
		return strings.Join(d.Lines(), "\n")
	}
	t.Fatal("no value fails")
	return ""
}

func TestLinesForThePartsThatMatter(t *testing.T) {
	orders := compose.Of[Order](compose.Skip[Order]("Extra"))
	const rest = "\n(the rest may be anything)\n"
	for want, got := range map[string]string{
		"Order.Items[0].Qty = 0" + rest + "Value: Order{Items: []Item{{}}}": explain(t, orders,
			func(o Order) bool { return len(o.Items) > 0 && o.Items[0].Qty == 0 }),
		"len(Order.Items) = 2" + rest + "Value: Order{Items: []Item{{}, {}}}": explain(t, orders,
			func(o Order) bool { return len(o.Items) > 1 }),
		"Order.Coupon = nil" + rest + "Value: Order{}": explain(t, orders,
			func(o Order) bool { return o.Coupon == nil }),
		"Order.Coupon = &Item{} /* not nil */" + rest + "Value: Order{Coupon: &Item{}}": explain(t, orders,
			func(o Order) bool { return o.Coupon != nil }),
		`Order.Note = ""` + rest + "Value: Order{Note: new(string)}": explain(t, orders,
			func(o Order) bool { return o.Note != nil && *o.Note == "" }),
		"Order.Items = []Item{}" + rest + "Value: Order{Items: []Item{}}": explain(t, orders,
			func(o Order) bool { return o.Items != nil && len(o.Items) == 0 }),
		"value = 11\nValue: int8(11)": explain(t, compose.Of[int8](), func(n int8) bool { return n > 10 }),
		"Invoice.Price(cents) = 6" + rest + "Value: Invoice{Price: far.New(6), Codes: far.NewSet[int8]([]int8(nil)...)}": explain(t, invoices.With(compose.Skip[Invoice]("To", "Last")),
			func(i Invoice) bool { return i.Price.Cents() > 5 }),
		"value.Value[0] = 3" + rest + `Value: map[string]int{"": 3}`: explain(t, compose.Of[map[string]int](),
			func(m map[string]int) bool {
				return slices.ContainsFunc(slices.Collect(maps.Values(m)), func(n int) bool { return n > 2 })
			}),
		"Op.(type) = *Get" + rest + "Value: &Get{}": explain(t, compose.Of[Op](ops),
			func(op Op) bool { _, ok := op.(*Get); return ok }),
		"value(in) = 4\nValue: 8": explain(t, compose.Map(compose.Range(0, 100), func(n int) int { return 2 * n }),
			func(n int) bool { return n > 7 }),
		"Pair.A = 2\nValue: Pair[int, int]{A: 2, B: 2}": explain(t, compose.Of[Pair[int, int]](compose.Type(compose.Range(0, 9).Shared("n"))),
			func(p Pair[int, int]) bool { return p.B > 1 }),
	} {
		if got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	}
}

func TestABuiltInIsOneLine(t *testing.T) {
	got := explain(t, compose.Of[Pair[*time.Time, int]](), func(p Pair[*time.Time, int]) bool { return p.A != nil && p.A.UTC().Year() > 2030 })
	require.Regexp(t, `^Pair\.A = time\.Date\(2031, time\.January, 1, 0, 0, 0, 0, time\.UTC\)\n\(the rest`, got)
}

func TestStepsOfAStatefulTest(t *testing.T) {
	got := explain(t, compose.Of[[]Op](ops), func(ops []Op) bool {
		get := slices.IndexFunc(ops, func(op Op) bool { _, ok := op.(*Get); return ok })
		return get >= 0 && slices.Contains(ops[get:], Op(Put{1}))
	})
	require.Contains(t, got, "Steps:\n  1. &Get{}\n  2. Put{Key: 1}\nValue: []Op{&Get{}, Put{Key: 1}}")

	sums := compose.Func(func(s *compose.Source) (sum int) {
		for turn := range s.Repeat("add", 0, 10) {
			sum += compose.Range(0, 5).Draw(turn, "n")
		}
		return sum
	})
	require.Contains(t, explain(t, sums, func(sum int) bool { return sum >= 10 }), "Steps:\n  1. add: n = 5\n  2. add: n = 5\nValue: 10")
}

func newItem(qty int) *Item { return &Item{Qty: qty} }

func TestACallIsShownOnlyIfItGivesTheValue(t *testing.T) {
	isSet := func(i *Item) bool { return i != nil }
	items := compose.Of[*Item](compose.Constructor(newItem, "qty"))
	kept := compose.Map(items, func(i *Item) *Item { return i })
	require.Contains(t, explain(t, kept, isSet), "Value: newItem(0)")
	changed := compose.Map(items, func(i *Item) *Item {
		if i != nil {
			i.SKU = "x"
		}
		return i
	})
	require.Contains(t, explain(t, changed, isSet), `Value: &Item{SKU: "x"}`)

	copied := compose.Of[Item](compose.Constructor(newItem, "qty"))
	always := func(Item) bool { return true }
	require.Contains(t, explain(t, copied, always), "Value: *newItem(0)")
	require.Contains(t, explain(t, compose.Map(copied, func(i Item) Item { return i }), always), "Value: *newItem(0)")

	decimals := compose.Of[far.Decimal](compose.Constructor(far.NewDecimal, "units", "places"))
	require.Contains(t, explain(t, decimals, func(d far.Decimal) bool { return d == *far.NewDecimal(1, 0) }), `Value: *far.NewDecimal(1, 0) /* String(): "1." */`)

	unnamed := compose.Of[far.Money](compose.Constructor(func(n int) far.Money { return far.New(n + 1) }, "n"))
	require.Regexp(t, `Value: far.Money{ /\* cents: 1 \*/ } /\* made by .*func\d+\(0\) \*/`, explain(t, unnamed, func(far.Money) bool { return true }))
}

// composed returns seeded values of many types, with the source that a report gives.
func composed() []spelling {
	return slices.Concat(
		sample(compose.Of[Order]()),
		sample(invoices),
		sample(compose.Of[Pair[far.Email, []far.Email]](compose.Constructor(far.ParseEmail, "user", "host"))),
		sample(compose.Of[Pair[map[float32]*[2]uint8, []complex128]]()),
		sample(compose.Of[Pair[time.Time, Pair[*time.Location, time.Duration]]]()),
		sample(compose.Of[Pair[Pair[netip.Prefix, netip.AddrPort], Pair[net.IP, *url.URL]]]()),
		sample(compose.Of[Pair[Pair[big.Int, *big.Rat], *big.Float]]()),
		sample(compose.Of[Pair[json.RawMessage, sql.NullTime]]()),
		sample(compose.Of[Pair[error, Pair[io.Reader, context.Context]]]()),
	)
}

func sample[T any](g *compose.Gen[T]) []spelling {
	var all []spelling
	gen := (*plan.Gen[T])(g)
	for s := range seed.Seed(40) {
		v, full, err := gen.Record(s, nil)
		source := gosyntax.Describe(must(gen.Inspect(must(full, err))), here).Value
		isCut := len(source) > 1500 && strings.Contains(source, "*/")
		all = append(all, spelling{value: v, want: source, lossy: isCut || strings.Contains(source, "/* in ")})
	}
	return all
}
