package speed

import (
	"flag"
	"reflect"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

var (
	rapidText = rapid.StringOfN(rapid.RuneFrom([]rune(alnum)), textSize, textSize, -1)
	rapidTags = rapid.MapOfN(rapidText, rapidText, itemCount, itemCount)

	rapidInt, rapidInt32, rapidInt64 = rapid.Int(), rapid.Int32(), rapid.Int64()
	rapidFloat, rapidBool            = rapid.Float64(), rapid.Bool()
)

var customFlat = rapid.Custom(func(t *rapid.T) Flat {
	return Flat{
		rapidInt64.Draw(t, "ID"), rapidInt.Draw(t, "Count"), rapidInt32.Draw(t, "Rank"),
		rapidFloat.Draw(t, "Price"), rapidFloat.Draw(t, "Weight"), rapidBool.Draw(t, "Active"), rapidBool.Draw(t, "Hidden"),
		rapidText.Draw(t, "Name"), rapidText.Draw(t, "Email"), rapidText.Draw(t, "Code"),
	}
})

var customOrder = rapid.Custom(func(t *rapid.T) Order {
	o := Order{
		ID: rapidInt64.Draw(t, "ID"),
		Customer: Customer{
			rapidInt64.Draw(t, "ID"), rapidText.Draw(t, "Name"),
			Address{rapidText.Draw(t, "Street"), rapidText.Draw(t, "City"), rapidInt32.Draw(t, "Zip")},
		},
		Coupon: &Coupon{rapidText.Draw(t, "Code"), rapidInt.Draw(t, "Percent")},
		Items:  make([]Item, itemCount),
		Tags:   rapidTags.Draw(t, "Tags"),
		Total:  rapidFloat.Draw(t, "Total"),
		Paid:   rapidBool.Draw(t, "Paid"),
	}
	for i := range o.Items {
		o.Items[i] = Item{rapidText.Draw(t, "SKU"), rapidInt.Draw(t, "Qty"), rapidFloat.Draw(t, "Price")}
	}
	return o
})

var madeOrder = made[Order](map[reflect.Type]*rapid.Generator[any]{
	reflect.TypeFor[*Coupon]():           rapid.Ptr(made[Coupon](nil), false).AsAny(),
	reflect.TypeFor[[]Item]():            rapid.SliceOfN(made[Item](nil), itemCount, itemCount).AsAny(),
	reflect.TypeFor[map[string]string](): rapidTags.AsAny(),
})

func made[T any](types map[reflect.Type]*rapid.Generator[any]) *rapid.Generator[T] {
	kinds := map[reflect.Kind]*rapid.Generator[any]{reflect.String: rapidText.AsAny()}
	return rapid.MakeCustom[T](rapid.MakeConfig{Types: types, Kinds: kinds})
}

func withRapid(name string, flat *rapid.Generator[Flat], order *rapid.Generator[Order]) entrant {
	return entrant{name, [...]job{drawing(flat), drawing(order), drawing(rapid.SliceOfN(order, batchSize, batchSize))}}
}

// drawing makes all its values in one case, so that it pays nothing for rapid's loop.
func drawing[T any](g *rapid.Generator[T]) job {
	last := new(T)
	return func(t testing.TB, n int) any {
		rapidCheck(t, 1, func(t *rapid.T) {
			for range n {
				*last = g.Draw(t, "v")
			}
		})
		return last
	}
}

func rapidLoop(g *rapid.Generator[Order]) job {
	last := new(Order)
	return func(t testing.TB, n int) any {
		rapidCheck(t, n, func(t *rapid.T) { *last = g.Draw(t, "order") })
		return last
	}
}

func rapidCheck(t testing.TB, cases int, property func(*rapid.T)) {
	if testing.Short() {
		cases *= 5 // rapid runs a fifth of them
	}
	must(0, flag.Set("rapid.checks", strconv.Itoa(cases)))
	rapid.Check(quiet{t}, property)
}
