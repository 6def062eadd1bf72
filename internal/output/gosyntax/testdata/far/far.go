// Package far has the types that another package cannot wholly spell.
package far

import (
	"errors"
	"fmt"

	"github.com/compono-go/compono/internal/output/gosyntax/testdata/far/internal/hidden"
)

type Money struct{ cents int }

func New(cents int) Money { return Money{cents} }

func (m Money) Cents() int { return m.cents }

type Email struct{ text string }

func ParseEmail(user, host string) (*Email, error) {
	if user == "" {
		return nil, errors.New("no user")
	}
	return &Email{user + "@" + host}, nil
}

type Set[T comparable] struct{ items map[T]bool }

func NewSet[T comparable](items ...T) Set[T] {
	s := Set[T]{map[T]bool{}}
	for _, item := range items {
		s.items[item] = true
	}
	return s
}

type (
	level int
	base  struct{ ID int }
	point struct{ X, Y int }
	tags  []string
	Path  []point
)

type Record struct {
	base
	Level  level
	At     point
	Tags   tags
	Path   Path
	Next   *point
	Secret hidden.Secret
	note   string
}

func Private(note string) Record { return Record{Next: &point{X: 1}, note: note} }

func Point() any { return point{1, 2} }

type Alias = point

type Decimal struct{ units, places uint8 }

func NewDecimal(units, places uint8) *Decimal { return &Decimal{units, places} }

// String panics if there are more places than digits.
func (d *Decimal) String() string {
	digits := fmt.Sprint(d.units)
	return digits[:len(digits)-int(d.places)] + "." + digits[len(digits)-int(d.places):]
}

type ID [2]byte

func (id ID) String() string { return fmt.Sprintf("%x", id[:]) }
