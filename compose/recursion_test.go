package compose_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
)

func TestAVariantIsMadeFromItsOwnInterface(t *testing.T) {
	g := compose.Of[Expr](
		compose.Implement[Expr](Lit{}, Add{}, &Neg{}),
		compose.Constructor(func(l, r Expr) Add { return Add{l, r} }, "l", "r"),
		compose.Type(compose.Map(compose.Of[Expr](), func(x Expr) *Neg { return &Neg{x} })),
	)
	require.Subset(t, seen(t, g, Expr.Depth), []int{1, 2, 3})
	require.Equal(t, Add{Lit{1}, &Neg{Lit{2}}}, replay(t, g, "v1:1{*,.=@Add,(l)=@Lit,(l).N=1,(r)=@*Neg,(r)(in)=@Lit,(r)(in).N=2}"))
}

// Chain has only private fields, and knows its length.
type Chain struct{ length int }

func TestAConstructorTakesAPointerToItsOwnResult(t *testing.T) {
	g := compose.Of[Chain](compose.Constructor(func(rest *Chain) Chain {
		if rest == nil {
			return Chain{1}
		}
		return Chain{rest.length + 1}
	}))
	lengths := seen(t, g, func(c Chain) int { return c.length })
	require.Subset(t, lengths, []int{1, 2, 3})
	require.NotContains(t, lengths, 0)
}
