package show

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRelativePathsAreShownInFull(t *testing.T) {
	r, err := explainRecipe("v1:1{*x200,A[0]=1,=2,^2.B=&" + strings.Repeat(",^0.Next=&", 100) + "}")
	require.NoError(t, err)
	lines := r.lines()
	require.Equal(t, []string{"Seed: 1", "A[0] = 1", "A[1] = 2", "B = (not nil)", "B.Next = (not nil)"}, lines[:5])
	require.Equal(t, "B.Next.Next.Next.Next.Next.Next ...86 steps... Next.Next.Next.Next.Next.Next.Next.Next = (not nil)", lines[103])
	require.Contains(t, lines, "Its failure comes and goes, so it is run up to 200 times.")
}
