package stateful

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
)

// Operations can also be values, which are composed before the cache exists.

// Op is one step of a test. It acts on the cache and on the model, and compares them.
type Op interface {
	Apply(t testing.TB, c *Cache, m *model)
}

type (
	Put struct {
		Key   string
		Value int
	}
	Get    struct{ Key string }
	Delete struct{ Key string }
)

func (op Put) Apply(_ testing.TB, c *Cache, m *model) {
	c.Put(op.Key, op.Value)
	m.put(op.Key, op.Value)
}

func (op Get) Apply(t testing.TB, c *Cache, m *model) {
	got, held := c.Get(op.Key)
	want, expected := m.take(op.Key)
	require.Equal(t, expected, held, "is %q in the cache?", op.Key)
	require.Equal(t, want, got)
	if expected {
		m.put(op.Key, want)
	}
}

func (op Delete) Apply(_ testing.TB, c *Cache, m *model) {
	c.Delete(op.Key)
	m.take(op.Key)
}

func agreesWithModel(t testing.TB, ops []Op) {
	c, m := NewCache(capacity), &model{}
	for _, op := range ops {
		op.Apply(t, c, m)
	}
}

// Where any operation may follow any other, a slice of an interface is enough.
var anyOps = compose.Of[[]Op](
	compose.Implement[Op](Put{}, Get{}, Delete{}),
	compose.Type(keys),
)

// Where a step depends on the earlier ones, Repeat draws them in turn. These steps
// get and delete only keys that have been put.
var sensibleOps = compose.Func(func(s *compose.Source) (ops []Op) {
	var known []string
	for step := range s.Repeat("op", 0, 50) {
		kind := "put"
		if len(known) > 0 {
			kind = compose.OneOf("put", "get", "delete").Draw(step, "kind")
		}
		switch kind {
		case "put":
			put := Put{keys.Draw(step, "key"), compose.Of[int]().Draw(step, "value")}
			ops, known = append(ops, put), append(known, put.Key)
		case "get":
			ops = append(ops, Get{compose.OneOf(known...).Draw(step, "key")})
		case "delete":
			ops = append(ops, Delete{compose.OneOf(known...).Draw(step, "key")})
		}
	}
	return ops
})

const shortest = `Value: []Op{Put{Key: "a"}, Put{Key: "b"}, Delete{Key: "b"}, Put{Key: "c"}, Get{Key: "a"}}`

func TestAnyOperations(t *testing.T) {
	expectReport(t, func(t testing.TB) {
		fuzz.Check(t, anyOps, agreesWithModel, fuzz.Cases(1000), fuzz.Seed(1))
	}, shortest, `3. Delete{Key: "b"}`)
}

func TestSensibleOperations(t *testing.T) {
	expectReport(t, func(t testing.TB) {
		fuzz.Check(t, sensibleOps, agreesWithModel, fuzz.Cases(1000), fuzz.Seed(1))
	}, shortest, `3. op: kind = "delete", key = "b"`)
}
