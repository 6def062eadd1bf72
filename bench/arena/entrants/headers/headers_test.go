//go:build arena

package headers_test

import (
	"testing"
	"time"

	headers "github.com/AdaLogics/go-fuzz-headers"

	"github.com/compono-go/compono/bench/arena/entrants"
	"github.com/compono-go/compono/bench/arena/shop"
)

// run calls the target even if the bytes ran out, as a part of a value may do.
func run[T, R any](f *testing.F, target func(T) R) {
	entrants.AddNoise(f)
	f.Fuzz(func(_ *testing.T, data []byte) {
		var input struct{ Value T }
		_ = headers.NewConsumer(data).GenerateStruct(&input)
		target(input.Value)
	})
}

func FuzzOrder(f *testing.F)   { run(f, shop.Checkout) }
func FuzzEqual(f *testing.F)   { run(f, shop.Settle) }
func FuzzConfig(f *testing.F)  { run(f, shop.Plan) }
func FuzzMachine(f *testing.F) { run(f, shop.Serve) }
func FuzzParser(f *testing.F)  { run(f, shop.Print) }
func FuzzHelper(f *testing.F)  { run(f, shop.Postage) }

func FuzzOps(f *testing.F) {
	run(f, func(ops []shop.Op) int32 {
		for i := range ops {
			ops[i].Kind %= shop.OpKind(len(shop.OpKinds))
			ops[i].Key &= shop.MaxKey
		}
		return shop.RunCache(ops)
	})
}

func FuzzWindow(f *testing.F) {
	type rental struct {
		Tool                   string
		Booked, Pickup, Return uint32
		Deposit                int64
		Insurance              bool
	}
	at := func(s uint32) time.Time { return time.Unix(int64(s), 0) }
	run(f, func(r rental) int {
		return shop.Days(shop.Rental{
			Tool: r.Tool, Booked: at(r.Booked), Pickup: at(r.Pickup), Return: at(r.Return),
			Deposit: r.Deposit, Insurance: r.Insurance,
		})
	})
}

func FuzzTree(f *testing.F) {
	entrants.AddNoise(f)
	f.Fuzz(func(_ *testing.T, data []byte) { shop.Simplify(expr(headers.NewConsumer(data))) })
}

// expr gets zeros once the bytes run out, which end the tree.
func expr(c *headers.ConsumeFuzzer) shop.Expr {
	switch form, _ := c.GetByte(); form % 5 {
	case 0:
		n, _ := c.GetInt()
		return shop.Num{N: n}
	case 1:
		column, _ := c.GetByte()
		return shop.Var{Column: column}
	case 2:
		return shop.Neg{X: expr(c)}
	case 3:
		return shop.Add{L: expr(c), R: expr(c)}
	default:
		return shop.Mul{L: expr(c), R: expr(c)}
	}
}
