package compose_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/seed"
)

const root = seed.Seed(8492173)

type Status int

const (
	Pending Status = iota
	Paid
	Shipped
)

type Item struct {
	SKU string
	Qty int32
}

type Customer struct {
	Name  string
	Email *string
}

type Order struct {
	Country  string
	Items    []Item
	Customer *Customer
	Status   Status
	Tags     map[string]int
}

// Money has only private fields, and an invariant.
type Money struct{ cents int64 }

var errNegative = errors.New("negative amount")

func NewMoney(cents int64) (Money, error) {
	if cents < 0 {
		return Money{}, errNegative
	}
	return Money{cents}, nil
}

type Tree struct {
	Key         int
	Left, Right *Tree
}

type Expr interface{ Depth() int }

type (
	Lit struct{ N int }
	Neg struct{ X Expr }
	Add struct{ L, R Expr }
)

func (Lit) Depth() int    { return 1 }
func (n *Neg) Depth() int { return 1 + n.X.Depth() }
func (a Add) Depth() int  { return 1 + max(a.L.Depth(), a.R.Depth()) }

func many[T any](t *testing.T, g *compose.Gen[T]) []T {
	t.Helper()
	values, err := g.CreateMany(root, 300)
	require.NoError(t, err)
	return values
}

func one[T any](t *testing.T, g *compose.Gen[T]) T {
	t.Helper()
	v, err := g.Create(root)
	require.NoError(t, err)
	return v
}

func replay[T any](t *testing.T, g *compose.Gen[T], recipe string) T {
	t.Helper()
	v, err := g.Replay(recipe)
	require.NoError(t, err)
	return v
}

// seen returns the set of what look sees in many of g's values.
func seen[T any, K comparable](t *testing.T, g *compose.Gen[T], look func(T) K) []K {
	t.Helper()
	var distinct []K
	known := map[K]bool{}
	for _, v := range many(t, g) {
		if k := look(v); !known[k] {
			known[k], distinct = true, append(distinct, k)
		}
	}
	return distinct
}

func itself[T any](v T) T { return v }

func errorOf[T any](g *compose.Gen[T]) error {
	_, err := g.Create(root)
	return err
}
