package keep

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/seed"
)

func TestParseProfile(t *testing.T) {
	b := blocks{ids: map[string]block{}}
	first, err := b.parse([]byte("mode: atomic\nm/a b.go:1.1,2.2 3 10\nm/a.go:3.1,4.2 5 0\n"))
	require.NoError(t, err)
	second, err := b.parse([]byte("mode: atomic\nm/a b.go:1.1,2.2 3 1\nm/a.go:3.1,4.2 5 2\n"))
	require.NoError(t, err)
	require.Equal(t, 3, b.countStatements(union(&input{covers: first})))
	require.Equal(t, 8, b.countStatements(union(&input{covers: first}, &input{covers: second})))

	_, err = b.parse([]byte("mode: atomic\nnonsense\n"))
	require.ErrorContains(t, err, "nonsense")
}

func TestChooseKeepsAllCoverageAndNothingSpare(t *testing.T) {
	for s := range seed.Seed(300) {
		random := s.Rand()
		inputs := make([]*input, 20)
		for i := range inputs {
			inputs[i] = &input{}
			for id := range block(30) {
				if random.Uint64()%5 == 0 {
					inputs[i].covers = append(inputs[i].covers, id)
				}
			}
		}
		saved := inputs[0]
		chosen := choose(inputs[1:], union(saved))
		all := union(inputs...)
		require.Equal(t, all, union(append(chosen, saved)...), "seed %d", s)
		for i := range chosen {
			without := slices.Concat(chosen[:i], chosen[i+1:], []*input{saved})
			require.NotEqual(t, all, union(without...), "seed %d: input %d is spare", s, i)
		}
	}
}
