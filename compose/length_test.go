package compose_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
)

func itemCount(o Order) int { return len(o.Items) }

func TestLenNarrowsASliceOf(t *testing.T) {
	g := compose.Of[Order](compose.At[Order]("Items", compose.SliceOf(compose.Of[Item](), 1, 3)))
	require.ElementsMatch(t, []int{2, 3}, seen(t, g.With(compose.Len[Order]("Items", 2, 10)), itemCount))
	require.ElementsMatch(t, []int{5}, seen(t, g.With(compose.Len[Order]("Items", 5, 5)), itemCount))
}

func TestLenPassesOverAnAlternativeThatCannotMeetIt(t *testing.T) {
	g := compose.Of[Order](
		compose.At[Order]("Country", compose.Either(compose.Const(""), compose.Of[string]())),
		compose.Len[Order]("Country", 2, 2),
		compose.At[Order]("Items", compose.Either(compose.Const[[]Item](nil), compose.Of[[]Item]())),
		compose.Len[Order]("Items", 40, 40),
		compose.NotNil[Order]("Items"),
	)
	require.Equal(t, []int{40}, seen(t, g, itemCount))
	require.Equal(t, []int{2}, seen(t, g, func(o Order) int { return len(o.Country) }))
}
