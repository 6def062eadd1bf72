package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"reflect"

	"google.golang.org/protobuf/proto"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/seed"
)

// A row is a [subject] of any type.
type row interface {
	// measure composes count values, and captures the first captures of them.
	measure(root seed.Seed, count, captures int) score
}

type score struct {
	name                   string
	rules, valid, distinct int
	// replayed is -1 for a type that only a user's constructor makes.
	replayed int
	// err is the first failure.
	err error
}

type subject[T any] struct {
	name  string
	rules []compose.Rule
	// invertible, if set, replaces rules for the check of Capture.
	invertible  []compose.Rule
	constructed bool
	// valid also returns the value's encoding, by which values count as distinct.
	valid func(T) ([]byte, error)
}

func (s subject[T]) measure(root seed.Seed, count, captures int) score {
	result := score{name: s.name, rules: len(s.rules)}
	passes := func(err error) bool {
		result.err = cmp.Or(result.err, err)
		return err == nil
	}
	g, seen := compose.Of[T](s.rules...), map[[sha256.Size]byte]bool{}
	for i := range count {
		v, err := g.Create(plan.Item(root, i))
		if !passes(err) {
			continue
		}
		if encoding, err := s.valid(v); passes(err) {
			result.valid++
			seen[sha256.Sum256(encoding)] = true
		}
	}
	result.distinct = len(seen)
	if s.constructed {
		result.replayed = -1
		return result
	}
	if s.invertible != nil {
		g = compose.Of[T](s.invertible...)
	}
	for i := range captures {
		if passes(replays(g, plan.Item(root, i))) {
			result.replayed++
		}
	}
	return result
}

func replays[T any](g *compose.Gen[T], s seed.Seed) error {
	v, createErr := g.Create(s)
	recipe, captureErr := g.Capture(v)
	again, replayErr := g.Replay(recipe)
	if err := cmp.Or(createErr, captureErr, replayErr, unchanged(equal(v, again))); err != nil {
		return fmt.Errorf("Replay(Capture(v)) at seed %v: %w", s, err)
	}
	return nil
}

// equal leaves messages to proto.Equal, for which NaN equals NaN.
func equal(a, b any) bool {
	if m, ok := a.(proto.Message); ok {
		return proto.Equal(m, b.(proto.Message))
	}
	return reflect.DeepEqual(a, b)
}
