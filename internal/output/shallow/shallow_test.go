package shallow

import (
	"math"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"
)

type sample struct {
	a, b  string
	ratio float64
	items []int
	extra any
}

func TestKeySurvivesAChangeBehindAReference(t *testing.T) {
	v := sample{ratio: math.NaN(), items: []int{1}}
	before := Key(reflect.ValueOf(v))
	v.items[0]++
	require.Equal(t, before, Key(reflect.ValueOf(&v).Elem()))
}

func TestKeysOfOtherValuesDiffer(t *testing.T) {
	items := []int{1, 1}
	values := []sample{
		{}, {a: "x"}, {b: "x"}, {ratio: math.Copysign(0, -1)},
		{items: items}, {items: items[:1]}, {items: items[1:]},
		{extra: 1}, {extra: uint(1)}, {extra: [1]bool{true}}, {extra: [1]bool{}}, {extra: 1i}, {extra: &items},
	}
	keys := map[string]bool{}
	for _, v := range values {
		keys[Key(reflect.ValueOf(v))] = true
	}
	require.Len(t, keys, len(values))
}
