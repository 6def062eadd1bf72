//go:build arena

package compono_test

import (
	"testing"

	"github.com/compono-go/compono/bench/arena/shop"
	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
)

func run[T, R any](f *testing.F, target func(T) R, rules ...compose.Rule) {
	fuzz.Run(f, compose.Of[T](rules...), func(_ testing.TB, input T) { target(input) })
}

func FuzzOrder(f *testing.F)   { run(f, shop.Checkout) }
func FuzzEqual(f *testing.F)   { run(f, shop.Settle) }
func FuzzConfig(f *testing.F)  { run(f, shop.Plan) }
func FuzzMachine(f *testing.F) { run(f, shop.Serve) }
func FuzzParser(f *testing.F)  { run(f, shop.Print) }
func FuzzWindow(f *testing.F)  { run(f, shop.Days) }
func FuzzHelper(f *testing.F)  { run(f, shop.Postage) }

func FuzzOps(f *testing.F) {
	run(f, shop.RunCache,
		compose.Type(compose.OneOf(shop.OpKinds...)),
		compose.At[shop.Op]("Key", compose.Range(0, shop.MaxKey)))
}

func FuzzTree(f *testing.F) {
	run(f, shop.Simplify, compose.Implement[shop.Expr](shop.Num{}, shop.Var{}, shop.Neg{}, shop.Add{}, shop.Mul{}))
}
