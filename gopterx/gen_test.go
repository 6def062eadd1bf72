package gopterx_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/arbitrary"
	"github.com/leanovate/gopter/commands"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/gopterx"
)

// requireShrinksTo checks the arguments that stock gopter ends with, on many seeds.
func requireShrinksTo(t *testing.T, p gopter.Prop, want ...any) {
	t.Helper()
	for s := range int64(20) {
		result := p.Check(seeded(s))
		require.Equal(t, gopter.TestFailed, result.Status, "seed %d: %v\n%s", s, result.Error, result.ErrorStack)
		var got []any
		for _, arg := range result.Args {
			got = append(got, arg.Arg)
		}
		require.Equal(t, want, got, "seed %d", s)
	}
}

func TestGenBesideGoptersOwn(t *testing.T) {
	p := prop.ForAll(func(n int, a, b Order) bool { return n < 7 || isSmall(a) || len(b.Items) < 2 },
		gen.IntRange(0, 100), gopterx.Gen(orders), gopterx.Gen(orders))
	requireShrinksTo(t, p, 7, smallestLarge, Order{Items: []Item{{Qty: 1}, {Qty: 1}}})
}

func TestGenInsideCombinators(t *testing.T) {
	even := gopterx.Gen(evens)
	isLow := func(e Even) bool { return e.n < 100 }
	allLow := func(list []Even) bool { return !slices.ContainsFunc(list, func(e Even) bool { return !isLow(e) }) }
	type pair struct{ A, B Even }

	t.Run("SliceOf", func(t *testing.T) {
		requireShrinksTo(t, prop.ForAll(allLow, gen.SliceOf(even)), []Even{{100}})
	})
	t.Run("SliceOfN", func(t *testing.T) {
		p := prop.ForAll(func(list []Even) bool { return list[2].n < 100 }, gen.SliceOfN(4, even))
		requireShrinksTo(t, p, []Even{{0}, {0}, {100}, {0}})
	})
	t.Run("PtrOf", func(t *testing.T) {
		requireShrinksTo(t, prop.ForAll(func(e *Even) bool { return e == nil || isLow(*e) }, gen.PtrOf(even)), &Even{100})
	})
	t.Run("Struct", func(t *testing.T) {
		pairs := gen.Struct(reflect.TypeFor[pair](), map[string]gopter.Gen{"A": even, "B": even})
		requireShrinksTo(t, prop.ForAll(func(p pair) bool { return isLow(p.A) || p.B.n < 10 }, pairs), pair{Even{100}, Even{10}})
	})
	t.Run("OneGenOf", func(t *testing.T) {
		requireShrinksTo(t, prop.ForAll(isLow, gen.OneGenOf(gen.Const(Even{2}), even)), Even{100})
	})
	t.Run("SuchThat", func(t *testing.T) {
		requireShrinksTo(t, prop.ForAll(isLow, even.SuchThat(func(e Even) bool { return e.n >= 200 })), Even{200})
	})
	t.Run("RegisterGen", func(t *testing.T) {
		arbitraries := arbitrary.DefaultArbitraries()
		arbitraries.RegisterGen(even)
		requireShrinksTo(t, arbitraries.ForAll(func(p pair) bool { return isLow(p.B) }), pair{B: Even{100}})
	})
}

func TestGenNeverBreaksARule(t *testing.T) {
	// The first element's shrinker is also given the values of the other generator.
	low, high := gopterx.Gen(compose.Range(10, 20)), gopterx.Gen(compose.Range(500, 600))
	p := prop.ForAll(func(list []int) bool {
		for _, n := range list {
			if (n < 10 || n > 20) && (n < 500 || n > 600) {
				t.Errorf("%d is from neither generator", n)
			}
		}
		return slices.Max(list) < 500
	}, gen.SliceOfN(5, gen.OneGenOf(low, high)))
	for s := range int64(20) {
		require.Equal(t, gopter.TestFailed, p.Check(seeded(s)).Status)
	}
}

func TestGenCapturesAValueFromElsewhere(t *testing.T) {
	shrinker := gopterx.Gen(orders)(gopter.DefaultGenParameters()).Shrinker
	require.Contains(t, shrinker(Order{Country: "DE"}).All(), Order{})
	require.Empty(t, shrinker(Order{Items: []Item{{Qty: -1}}}).All())
	require.Empty(t, shrinker("no order").All())
}

func TestGenShrinksAValueThatTheConditionChanges(t *testing.T) {
	p := prop.ForAll(func(o Order) bool {
		defer clear(o.Items)
		return isSmall(o)
	}, gopterx.Gen(orders))
	require.Equal(t, "{Country: Items:[{SKU: Qty:500}]}", p.Check(seeded(1)).Args[0].ArgFormatted)
}

func TestGenLabelsAFailure(t *testing.T) {
	result := prop.ForAll(isSmall, gopterx.Gen(orders).WithLabel("order")).Check(seeded(1))
	digits := find(t, `^\(seed (\d+), Order\.Items\[0\]\.Qty = 500\), order$`, result.Args[0].Label)
	require.Equal(t, create(t, orders, digits), result.Args[0].OrigArg)
}

func TestGenYieldsANilInterface(t *testing.T) {
	errs := gopterx.Gen(compose.OneOf[error](nil, errOdd))
	requireShrinksTo(t, prop.ForAll(func(err error) bool { return err != nil }, errs), nil)
	requireShrinksTo(t, prop.ForAll(func(err error) bool { return err == nil }, errs), errOdd)
}

func TestGenReportsAMistake(t *testing.T) {
	result := prop.ForAll(isSmall, gopterx.Gen(orders.With(compose.Skip[Order]("Contry")))).Check(seeded(1))
	require.ErrorContains(t, result.Error, "Contry")
}

func TestGenWithSeveralWorkers(t *testing.T) {
	params := seeded(1)
	params.Workers = 4
	result := prop.ForAll(isSmall, gopterx.Gen(orders)).Check(params)
	require.Equal(t, smallestLarge, result.Args[0].Arg)
}

// Deposit is a command on a counter that wraps at 256, and its model that does not.
type Deposit struct{ Amount int }

func (d Deposit) Run(sut commands.SystemUnderTest) commands.Result {
	*sut.(*uint8) += uint8(d.Amount)
	return int(*sut.(*uint8))
}
func (d Deposit) NextState(state commands.State) commands.State { return state.(int) + d.Amount }
func (d Deposit) String() string                                { return fmt.Sprintf("{%d}", d.Amount) }
func (Deposit) PreCondition(commands.State) bool                { return true }
func (Deposit) PostCondition(state commands.State, result commands.Result) *gopter.PropResult {
	return gopter.NewPropResult(state == result, "")
}

func deposits() gopter.Prop {
	deposit := gopterx.Gen(compose.Of[Deposit](compose.Type(compose.Range(256, 1000))))
	return commands.Prop(&commands.ProtoCommands{
		NewSystemUnderTestFunc: func(commands.State) commands.SystemUnderTest { return new(uint8) },
		InitialStateGen:        gopterx.Gen(compose.Const(0)),
		GenCommandFunc:         func(commands.State) gopter.Gen { return deposit },
	})
}

func TestGenInCommands(t *testing.T) {
	for s := range int64(10) {
		result := deposits().Check(seeded(s))
		require.NoError(t, result.Error, "%s", result.ErrorStack)
		require.Equal(t, "initialState=0 sequential=[{256}]", result.Args[0].ArgFormatted)
	}
}
