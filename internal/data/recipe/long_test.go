package recipe_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/seed"
)

func TestTextGrowsWithTheDepthOfAList(t *testing.T) {
	type list struct {
		Before int
		Next   *list
		After  int
	}
	var want *list
	for i := range 1500 {
		want = &list{i + 1, want, 7}
	}
	g := compose.Of[*list]()
	text := capture(t, g, want)
	require.Less(t, len(text), 1500*40)
	require.Equal(t, want, replay(t, g, text))
}

func TestALongRunOfElementsHasNoPaths(t *testing.T) {
	want := Box[[]int]{make([]int, 20_000)}
	for i := range want.X {
		want.X[i] = (i + 1) % 1000 % 9 // the zeros are not spelled, and break the run
	}
	g := box[[]int]()
	text := capture(t, g, want)
	require.Less(t, len(text), 20_000*4)
	require.True(t, strings.HasPrefix(text, "v1:0{*,X=[20000],X[0]=1,X[1]=2,"), text[:40])
	require.Equal(t, want, replay(t, g, text))
}

// The padding makes all the pins after it relative.
func TestRelativePathsGiveTheValueBack(t *testing.T) {
	type padded struct {
		Padding                                           string
		AFieldWhoseNameIsTooLongToRepeatInEveryPinBelowIt Pair[Awkward, Pair[[]uint8, map[int8][]int8]]
	}
	g := compose.Of[padded](compose.Type(awkward), compose.At[padded]("Padding", compose.Const(strings.Repeat("a", 5000))))
	relative, pathless := 0, 0
	for s := range seed.Seed(100) {
		want, full, err := (*plan.Gen[padded])(g).Record(s, nil)
		require.NoError(t, err)
		r := s.Rand()
		markSome(full.Tree, &r)
		text := full.String()
		require.Equal(t, text, parse(t, text).String())
		requireSame(t, want, replay(t, g, text), text)
		relative, pathless = relative+strings.Count(text, ",^"), pathless+strings.Count(text, ",=")
	}
	require.Greater(t, relative, 1000)
	require.Greater(t, pathless, 100)
}
