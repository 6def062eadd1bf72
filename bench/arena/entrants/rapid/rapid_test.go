//go:build arena

package rapid_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/compono-go/compono/bench/arena/entrants"
	"github.com/compono-go/compono/bench/arena/shop"
)

func run[T, R any](f *testing.F, g *rapid.Generator[T], target func(T) R) {
	entrants.AddNoise(f)
	f.Fuzz(rapid.MakeFuzz(func(t *rapid.T) { target(g.Draw(t, "input")) }))
}

func FuzzOrder(f *testing.F)   { run(f, rapid.Make[shop.Order](), shop.Checkout) }
func FuzzEqual(f *testing.F)   { run(f, rapid.Make[shop.Payout](), shop.Settle) }
func FuzzConfig(f *testing.F)  { run(f, rapid.Make[shop.Config](), shop.Plan) }
func FuzzMachine(f *testing.F) { run(f, rapid.Make[[]shop.Command](), shop.Serve) }
func FuzzParser(f *testing.F)  { run(f, rapid.Make[shop.Upload](), shop.Print) }
func FuzzHelper(f *testing.F)  { run(f, rapid.Make[shop.Parcel](), shop.Postage) }

func FuzzOps(f *testing.F) {
	kind, key, price := rapid.SampledFrom(shop.OpKinds), rapid.IntRange(0, shop.MaxKey), rapid.Int32()
	op := rapid.Custom(func(t *rapid.T) shop.Op {
		return shop.Op{Kind: kind.Draw(t, "kind"), Key: key.Draw(t, "key"), Price: price.Draw(t, "price")}
	})
	run(f, rapid.SliceOf(op), shop.RunCache)
}

func FuzzTree(f *testing.F) {
	var expr *rapid.Generator[shop.Expr]
	form, n, column := rapid.IntRange(0, 4), rapid.Int(), rapid.Uint8()
	expr = rapid.Custom(func(t *rapid.T) shop.Expr {
		switch form.Draw(t, "form") {
		case 0:
			return shop.Num{N: n.Draw(t, "n")}
		case 1:
			return shop.Var{Column: column.Draw(t, "column")}
		case 2:
			return shop.Neg{X: expr.Draw(t, "x")}
		case 3:
			return shop.Add{L: expr.Draw(t, "l"), R: expr.Draw(t, "r")}
		default:
			return shop.Mul{L: expr.Draw(t, "l"), R: expr.Draw(t, "r")}
		}
	})
	run(f, expr, shop.Simplify)
}

func FuzzWindow(f *testing.F) {
	instant := rapid.Map(rapid.Int64Range(0, 1<<32-1), func(s int64) time.Time { return time.Unix(s, 0) })
	tool, deposit, insurance := rapid.String(), rapid.Int64(), rapid.Bool()
	run(f, rapid.Custom(func(t *rapid.T) shop.Rental {
		return shop.Rental{
			Tool: tool.Draw(t, "tool"), Booked: instant.Draw(t, "booked"),
			Pickup: instant.Draw(t, "pickup"), Return: instant.Draw(t, "return"),
			Deposit: deposit.Draw(t, "deposit"), Insurance: insurance.Draw(t, "insurance"),
		}
	}), shop.Days)
}
