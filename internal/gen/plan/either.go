package plan

import (
	"reflect"
	"slices"

	"github.com/compono-go/compono/seed"
)

type eitherSpec struct {
	typed
	specs []Spec
}

// Either returns the generator that uses one of gens. It has all of their examples.
func Either[T any](gens []*Gen[T]) *Gen[T] {
	t := typed{reflect.TypeFor[T]()}
	if len(gens) == 0 {
		return From[T](&invalid{t, "Either has no generators; give it at least one"})
	}
	spec := &eitherSpec{typed: t}
	for _, g := range gens {
		spec.specs = append(spec.specs, g.Spec())
	}
	if !slices.ContainsFunc(gens, (*Gen[T]).hasExamples) {
		return From[T](spec)
	}
	return &Gen[T]{spec: spec, examples: func() (all []T) {
		for _, g := range gens {
			all = append(all, g.Examples()...)
		}
		return all
	}}
}

// compile remembers its nodes, since a loop that builds each level of an expression
// from the last one names that level many times.
func (s *eitherSpec) compile(c *compiler, at site) node {
	id := identity{either: s}
	for _, v := range c.within {
		if v.either == nil {
			id.host = v
		}
	}
	return c.memo(id, at, func(at site) node { return s.choice(c, at) })
}

func (s *eitherSpec) choice(c *compiler, at site) node {
	d := indexDomain(at, len(s.specs))
	n := &eitherNode{alternatives{domain: d, all: d.Variants, markDomain: markCyclic(d)}}
	// Limits that one alternative cannot meet must not doom the others, so they
	// filter the whole choice.
	for _, spec := range s.specs {
		inner := at
		if inner.limits.notNil = false; !aimsAtLength(spec) || at.limits.excludes(spec) {
			inner.limits = limits{}
		}
		n.add(c, inner, spec)
	}
	return enforce(at, n)
}

// aimsAtLength reports whether a spec meets a Len without rejecting values.
func aimsAtLength(spec Spec) bool {
	switch spec.(type) {
	case *sliceSpec, *eitherSpec:
		return true
	default:
		return leadsToOf(spec)
	}
}

type eitherNode struct{ alternatives }

func (n *eitherNode) fill(b *builder, dst slot, s seed.Seed) {
	i := b.choose(n.domain, ownSeed(s)).Bits
	n.enter(b, i).fill(b, dst, s.Fork(seed.Param(int(i), "")))
}

func (n *eitherNode) capture(c *capturer, src slot) (err error) {
	for i := range n.nodes {
		if err = n.captureAs(c, i, src); err == nil {
			break
		}
	}
	return err
}

// recursiveSpec is a generator that is part of its own body.
type recursiveSpec struct {
	typed
	body Spec
}

// Recursive returns the generator that fn makes from that generator itself.
func Recursive[T any](fn func(self *Gen[T]) *Gen[T]) *Gen[T] {
	spec := &recursiveSpec{typed: typed{reflect.TypeFor[T]()}}
	spec.body = &invalid{spec.typed, "Recursive's self was used before its function returned; only combine it there, with Either, SliceOf, Map or Func"}
	body := fn(From[T](spec))
	spec.body = body.Spec()
	return body.derive(spec)
}

func (s *recursiveSpec) compile(c *compiler, at site) node {
	return c.memo(identity{self: s}, at, func(at site) node { return c.adapt(at, s.body) })
}
