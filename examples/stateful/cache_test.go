package stateful

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
)

const capacity = 2

type entry struct {
	key   string
	value int
}

// model is what the cache should hold, the least recently used entry first.
type model []entry

func (m *model) take(key string) (value int, ok bool) {
	i := slices.IndexFunc(*m, func(e entry) bool { return e.key == key })
	if i < 0 {
		return 0, false
	}
	value = (*m)[i].value
	*m = slices.Delete(*m, i, i+1)
	return value, true
}

func (m *model) put(key string, value int) {
	m.take(key)
	*m = append(*m, entry{key, value})
	*m = (*m)[max(0, len(*m)-capacity):]
}

// With few keys, operations often meet on one.
var keys = compose.OneOf("a", "b", "c", "d")

func cacheMachine(t testing.TB) {
	c, m := NewCache(capacity), &model{}
	fuzz.Machine{Actions: map[string]func(testing.TB){
		"put": func(t testing.TB) {
			key, value := fuzz.Draw(t, keys, "key"), fuzz.Draw(t, compose.Of[int](), "value")
			c.Put(key, value)
			m.put(key, value)
		},
		"get": func(t testing.TB) {
			key := fuzz.Draw(t, keys, "key")
			got, held := c.Get(key)
			want, expected := m.take(key)
			require.Equal(t, expected, held, "is %q in the cache?", key)
			require.Equal(t, want, got)
			if expected {
				m.put(key, want)
			}
		},
		"delete": func(t testing.TB) {
			key := fuzz.Draw(t, keys, "key")
			c.Delete(key)
			m.take(key)
		},
	}}.Run(t)
}

// The shortest way to the bug: the deleted key keeps its room, so "a" is evicted.
func TestCache(t *testing.T) {
	expectReport(t, func(t testing.TB) {
		fuzz.Property(t, cacheMachine, fuzz.Cases(1000), fuzz.Seed(1))
	}, `1. put(key: "a", value: 0)`, `3. delete(key: "b")`, `5. get(key: "a")`)
}
