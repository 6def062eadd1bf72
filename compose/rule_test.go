package compose_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
)

func named(name string) func(reflect.StructField) bool {
	return func(f reflect.StructField) bool { return f.Name == name }
}

func TestARuleForATypeCoversWhatHoldsIt(t *testing.T) {
	type holder struct {
		Plain   Status
		Pointer *Status
		Slice   []Status
		Array   [1]Status
		Map     map[Status]Status
	}
	shipped := Shipped
	v := one(t, compose.Of[holder](compose.Filled(), compose.Type(compose.Const(Shipped))))
	require.Equal(t, holder{Shipped, &shipped, []Status{2, 2, 2}, [1]Status{2}, map[Status]Status{2: 2}}, v)
	require.Equal(t, []byte{7, 7, 7}, one(t, compose.Of[[]byte](compose.Filled(), compose.Type(compose.Const[byte](7)))))
}

func TestARuleMayStartFromItsOwnType(t *testing.T) {
	even := compose.Map(compose.Of[Tree](), func(n Tree) Tree {
		n.Key &^= 1
		return n
	})
	var check func(*Tree)
	check = func(n *Tree) {
		if n != nil {
			require.Zero(t, n.Key%2)
			check(n.Left)
			check(n.Right)
		}
	}
	for _, v := range many(t, compose.Of[*Tree](compose.Type(even))) {
		check(v)
	}
	positive := compose.Type(compose.Of[int]().Filter(func(n int) bool { return n > 0 }))
	require.Equal(t, []bool{true}, seen(t, compose.Of[pair](positive), func(p pair) bool { return p.A > 0 }))
}

func TestPrecedenceByReach(t *testing.T) {
	rules := []compose.Rule{
		compose.At[Order]("Items[0].SKU", compose.Const("index")),
		compose.At[Order]("Items[*].SKU", compose.Const("longer")),
		compose.At[Item]("SKU", compose.Const("shorter")),
		compose.When(named("SKU"), compose.Const("when")),
		compose.Type(compose.Const("type")),
	}
	for i, want := range []string{"index", "longer", "shorter", "when", "type"} {
		require.Equal(t, want, one(t, compose.Of[Order](rules[i:]...).With(compose.Filled())).Items[0].SKU)
		// Reach comes before layer.
		g := compose.Of[Order](compose.Profile(rules[i])).With(rules[i+1:]...).With(compose.Filled())
		require.Equal(t, want, one(t, g).Items[0].SKU)
	}
}

func TestPrecedenceByLayer(t *testing.T) {
	text := func(s string) compose.Rule { return compose.Type(compose.Const(s)) }
	profile := compose.Profile(text("profile"))
	require.Equal(t, "profile", one(t, compose.Of[pair](profile)).B)
	require.Equal(t, "direct", one(t, compose.Of[pair](text("direct"), profile)).B)
	require.Equal(t, "with", one(t, compose.Of[pair](text("direct")).With(text("with"))).B)
	require.Equal(t, "last", one(t, compose.Of[pair]().With(text("with")).With(text("last"))).B)
	require.Equal(t, "with", one(t, compose.Of[pair](text("direct")).Filter(func(pair) bool { return true }).With(text("with"))).B)
	require.Equal(t, "profile", one(t, compose.Of[pair](text("direct")).With(profile)).B)

	nested := compose.Of[Order](compose.Filled(), text("outer"), compose.Type(compose.Const[int32](5)), compose.Type(compose.Of[Item](text("nested"))))
	v := one(t, nested)
	require.Equal(t, Item{"nested", 5}, v.Items[0])
	require.Equal(t, "outer", v.Country)
}

func TestWithLeavesTheOriginalAlone(t *testing.T) {
	base := compose.Of[Order](compose.At[Order]("Customer.Name", compose.Const("Ada")), compose.NotNil[Order]("Customer"))
	require.Nil(t, one(t, base.With(compose.At[Order]("Customer", compose.Const[*Customer](nil)))).Customer)
	require.Nil(t, one(t, base.With(compose.Skip[Order]("Customer"))).Customer)
	require.Equal(t, "Ada", one(t, base).Customer.Name)
}

func TestDrawsInheritNothing(t *testing.T) {
	drawn := compose.Func(func(s *compose.Source) int { return compose.Of[int]().Draw(s, "n") })
	g := compose.Of[pair](compose.Type(compose.Const(7)), compose.At[pair]("A", drawn))
	require.Greater(t, len(seen(t, g, func(p pair) int { return p.A })), 50)
}

func TestAtConverts(t *testing.T) {
	type code string
	type target struct {
		Small   uint8
		Ratio   float32
		Whole   float64
		Code    *code
		List    []int16
		Shape   Expr
		Halved  int8
		Options int64
	}
	g := compose.Of[target](
		compose.At[target]("Small", compose.Range(250, 255)),
		compose.At[target]("Ratio", compose.Range(0.25, 0.5)),
		compose.At[target]("Whole", compose.Range(1, 3)),
		compose.At[target]("Code", compose.Matching("[A-Z]{2}")),
		compose.At[target]("List", compose.SliceOf(compose.Range(1, 2), 1, 1)),
		compose.At[target]("Shape", compose.Of[Lit]()),
		compose.At[target]("Halved", compose.Range(0, 100).Filter(func(n int) bool { return n%2 == 0 })),
		compose.At[target]("Options", compose.Either(compose.Const(-1), compose.Range(5, 6))),
	)
	for _, v := range many(t, g) {
		require.True(t, v.Small >= 250 && v.Ratio >= 0.25 && v.Ratio <= 0.5 && v.Halved%2 == 0 && (v.Code == nil || len(*v.Code) == 2))
		require.Contains(t, []float64{1, 2, 3}, v.Whole)
		require.Contains(t, [][]int16{{1}, {2}}, v.List)
		require.Contains(t, []int64{-1, 5, 6}, v.Options)
		require.IsType(t, Lit{}, v.Shape)
		roundTrip(t, g, v)
	}
	require.ElementsMatch(t, []bool{true, false}, seen(t, g, func(v target) bool { return v.Code == nil }))
}

func TestPaths(t *testing.T) {
	type Base struct{ ID int }
	type record struct {
		*Base
		Tags  map[string]int
		Grid  [2][]int
		Price Money
	}
	v := one(t, compose.Of[record](
		compose.Filled(), compose.Constructor(NewMoney, "cents"),
		compose.At[record]("ID", compose.Const(1)),
		compose.At[record]("Tags.Key[*]", compose.Const("k")),
		compose.At[*record]("Tags.Value[*]", compose.Const(2)),
		compose.At[record]("Grid[*][*]", compose.Const(3)),
		compose.At[record]("Grid[1][2]", compose.Const(4)),
		compose.At[record]("Price(cents)", compose.Const(5)),
	))
	require.Equal(t, record{&Base{1}, map[string]int{"k": 2}, [2][]int{{3, 3, 3}, {3, 3, 4}}, Money{5}}, v)
}

func TestField(t *testing.T) {
	v := one(t, compose.Of[Order](
		compose.Filled(),
		compose.Field(func(o *Order) *string { return &o.Country }, compose.Const("DE")),
		compose.Field(func(o *Order) *string { return &o.Customer.Name }, compose.Const("Ada")),
		compose.Field(func(o *Order) **string { return &o.Customer.Email }, compose.Const[*string](nil)),
		compose.Field(func(i *Item) *int32 { return &i.Qty }, compose.Const[int32](2)),
	))
	require.Equal(t, []any{"DE", Customer{Name: "Ada"}, int32(2)}, []any{v.Country, *v.Customer, v.Items[2].Qty})
}

func TestWhen(t *testing.T) {
	type ids struct {
		UserID  string
		OtherID *string
		CountID bool
		Tagged  int16 `test:"small"`
	}
	v := one(t, compose.Of[ids](
		compose.Filled(),
		compose.When(func(f reflect.StructField) bool { return strings.HasSuffix(f.Name, "ID") }, compose.Const("id")),
		compose.When(func(f reflect.StructField) bool { return f.Tag.Get("test") == "small" }, compose.Const(1)),
	))
	require.Equal(t, []any{"id", "id", int16(1)}, []any{v.UserID, *v.OtherID, v.Tagged})
}

func TestLenNotNilAndSkip(t *testing.T) {
	g := compose.Of[Order](
		compose.CollectionSize(4, 4),
		compose.Len[Order]("Items", 1, 2),
		compose.Len[Order]("Country", 2, 3),
		compose.Len[Customer]("Email", 5, 5), compose.At[Customer]("Email", compose.Matching("[a-z]{1,6}")),
		compose.NotNil[Order]("Customer", "Customer.Email"),
		compose.Skip[Order]("Status", "Items[*].SKU"),
	)
	require.ElementsMatch(t, []int{1, 2}, seen(t, g, func(o Order) int { return len(o.Items) }))
	require.ElementsMatch(t, []int{2, 3}, seen(t, g, func(o Order) int { return len(o.Country) }))
	require.Equal(t, []int{5}, seen(t, g, func(o Order) int { return len(*o.Customer.Email) }))
	require.Equal(t, []int{4}, seen(t, g, func(o Order) int { return len(o.Tags) }))
	require.Equal(t, []bool{true}, seen(t, g, func(o Order) bool { return o.Status == 0 && o.Items[0].SKU == "" }))
	require.Equal(t, []bool{false}, seen(t, compose.Of[[]int](compose.NotNil[[]int]("")), func(v []int) bool { return v == nil }))
}

func TestLenBeatsAWeakerRuleThatCannotMeetIt(t *testing.T) {
	g := compose.Of[Item](compose.Type(compose.OneOf("a", "bbb")), compose.Len[Item]("SKU", 3, 3))
	require.Equal(t, []string{"bbb"}, seen(t, g, func(i Item) string { return i.SKU }))
	g = compose.Of[Item](compose.Type(compose.Const("a")), compose.Len[Item]("SKU", 3, 3))
	require.Equal(t, []int{3}, seen(t, g, func(i Item) int { return len(i.SKU) }))
}

type List struct {
	head int
	tail *List
}

func Cons(head int, tail *List) *List { return &List{head, tail} }

func (l *List) Len() int {
	if l == nil {
		return 0
	}
	return 1 + l.tail.Len()
}

func TestConstructor(t *testing.T) {
	prices := compose.Of[[]*Money](compose.Constructor(NewMoney, "cents"), compose.NotNil[[]*Money]("[*]"), compose.CollectionSize(1, 1))
	require.Equal(t, []bool{true}, seen(t, prices, func(m []*Money) bool { return m[0].cents >= 0 }))
	require.Equal(t, Money{5}, *replay(t, prices, "v1:1{*,[0](cents)=5}")[0])
	_, err := prices.Replay("v1:1{*,[0](cents)=-5}")
	require.ErrorContains(t, err, "negative amount")

	require.Subset(t, seen(t, compose.Of[*List](compose.Constructor(Cons)), (*List).Len), []int{1, 2, 3})
	byValue := compose.Of[List](compose.Constructor(Cons))
	require.Equal(t, List{1, &List{head: 2}}, replay(t, byValue, "v1:1{*,(0)=1,(1)(0)=2}"))

	trim := func(*Customer) *Customer { return &Customer{Name: "trimmed"} }
	require.Equal(t, "trimmed", one(t, compose.Of[Order](compose.Constructor(trim))).Customer.Name)
	require.Equal(t, 6, one(t, compose.Of[int](compose.Filled(), compose.Constructor(func(words ...string) int { return 2 * len(words) }))))

	never := func(int) (Money, error) { return Money{}, errNegative }
	err = errorOf(compose.Of[struct{ Price Money }](compose.Constructor(never)))
	require.ErrorIs(t, err, errNegative)
	require.ErrorContains(t, err, ".Price (seed 8492173): 1000 values in a row were rejected")
}

func TestImplement(t *testing.T) {
	kind := func(e Expr) reflect.Type { return reflect.TypeOf(e) }
	require.ElementsMatch(t, []reflect.Type{kind(Lit{}), kind(&Neg{})}, seen(t, compose.Of[Expr](compose.Implement[Expr](Lit{7}, (*Neg)(nil))), kind))
	require.ElementsMatch(t, []reflect.Type{nil, kind(Lit{})}, seen(t, compose.Of[Expr](compose.Implement[Expr](nil, Lit{})), kind))
	g := compose.Of[Expr](compose.Implement[Expr](Lit{}, &Neg{}), compose.At[Lit]("N", compose.Const(3)))
	require.Equal(t, &Neg{Lit{3}}, replay(t, g, "v1:1{*,.=@*Neg}"))
}

type Boxed[T any] struct{ V T }

func (Boxed[T]) Depth() int { return 1 }

func TestAGenericVariantIsPinnedWithoutImportPaths(t *testing.T) {
	type local int
	g := compose.Of[Expr](compose.Implement[Expr](Boxed[map[Status][]*local]{}))
	require.Equal(t, "v1:0{*,.=@Boxed[map[Status][]*local]}", capture[Expr](t, g, Boxed[map[Status][]*local]{}))
}

func TestAPathReachesTheParametersOfAConstructorOfAPointer(t *testing.T) {
	newMoney := func(cents int64) *Money { return &Money{cents} }
	g := compose.Of[struct{ Price *Money }](compose.Constructor(newMoney, "cents"), compose.At[Money]("(cents)", compose.Const(5)))
	require.Equal(t, []int64{5}, seen(t, g, func(v struct{ Price *Money }) int64 { return v.Price.cents }))
}

func TestDescribePointsAtANamedTypeWithNoRule(t *testing.T) {
	const hint = "Status has no rule: if only some values are valid, add compose.Type(compose.OneOf(...))"
	require.Contains(t, compose.Of[Order]().Describe(), "Order.Status: any int64; "+hint)
	require.NotContains(t, compose.Of[Order](compose.Type(compose.OneOf(Paid))).Describe(), "has no rule")
}
