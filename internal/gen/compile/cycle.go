package compile

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/spec"
)

// A graph finds the recursion in a plan. Choices that lead back to an enclosing type are
// marked as cyclic, so that a sampler can make them less often at each level.
//
// Its vertices are types and generators, not nodes. A path rule unrolls a recursive type
// into several nodes, and that must not change which choices count as cyclic, or the
// values beside the rule would change.
type graph struct {
	vertices map[identity]*vertex
	// links holds each node that may be reached twice, and order lists them as they were finished.
	links map[siteKey]*memoized
	order []*memoized
	// within are the vertices being compiled, outermost first. marks has a function for
	// each choice passed since the innermost of them, which marks that choice as cyclic.
	within []*vertex
	marks  []func()
	// recursive is set once any link has been met inside itself.
	recursive bool
}

// An identity says what a vertex stands for: a type that no rule fills, a rule's
// generator, a Recursive or an Either.
type identity struct {
	typ  reflect.Type
	rule *spec.Clause
	self *spec.Recursive
	// either is an Either in the vertex host. It only spares compiling the Either
	// again there, and is no level of recursion.
	either *spec.Either
	host   *vertex
}

type vertex struct {
	identity
	edges []edge
	// index, low and component belong to Tarjan's algorithm.
	index, low int
	component  *vertex
	cyclic     bool
}

// An edge says that one vertex contains another. Its marks are called if it lies on a
// cycle.
type edge struct {
	to    *vertex
	marks []func()
}

// A memoized is a link, with what the compiler knows of it.
type memoized struct {
	*build.Link
	vertex *vertex
	path   string
	typ    reflect.Type
}

// memo compiles a site once, and returns the same link whenever an equal site is met
// again. If that happens while the site is still being compiled, the type is recursive.
func (c *compiler) memo(id identity, at site, compile func(site) build.Node) build.Node {
	v := c.vertices[id]
	if v == nil {
		v = &vertex{identity: id}
		c.vertices[id] = v
	}
	c.reach(v)
	key := c.keyOf(v, at)
	if known := c.links[key]; known != nil {
		c.recursive = c.recursive || known.Node == nil
		return known.unwrapZero()
	}
	l := &memoized{&build.Link{Unrolled: len(at.cursors) > 0, Transparent: id.either != nil}, v, at.path, at.typ}
	c.links[key] = l
	marks := c.marks
	c.within, c.marks = append(c.within, v), nil
	l.Node = compile(at)
	c.within, c.marks, c.order = c.within[:len(c.within)-1], marks, append(c.order, l)
	return l.unwrapZero()
}

// unwrapZero returns the link, or its node if that is a Zero, which callers look for.
func (l *memoized) unwrapZero() build.Node {
	if zero, ok := l.Node.(*build.Zero); ok {
		return zero
	}
	return l.Link
}

// reach adds an edge from the innermost vertex being compiled.
func (c *compiler) reach(v *vertex) {
	if len(c.within) > 0 {
		from := c.within[len(c.within)-1]
		from.edges = append(from.edges, edge{v, slices.Clone(c.marks)})
	}
}

// optionally compiles what lies behind a choice. mark is called later if that turns out
// to lead back to an enclosing type.
func (c *compiler) optionally(mark func(), compile func()) {
	c.marks = append(c.marks, mark)
	compile()
	c.marks = c.marks[:len(c.marks)-1]
}

// markCyclic returns the function that marks a pointer, a length or a variant as cyclic.
// A fixture is otherwise never nil or empty, but needs to be to end a cycle.
func markCyclic(d *choice.Domain) func() {
	allowed := d.Widest()
	return func() {
		d.Cyclic, allowed.Cyclic = true, true
		d.Operations, allowed.Operations = false, false // such a slice holds a tree's children
		d.Nilable, d.Min = allowed.Nilable, allowed.Min
	}
}

// settleCycles marks the cyclic choices, summarizes the links, and reports the cycles
// that have no way out.
func (c *compiler) settleCycles() {
	if c.recursive {
		c.markCycles()
	}
	links := make([]*build.Link, len(c.order))
	for i, l := range c.order {
		if links[i] = l.Link; l.vertex.cyclic {
			l.Cycle = l.vertex
		}
	}
	build.SummarizeLinks(links)
	c.reportEndless()
}

// markCycles marks the vertices that lie on a cycle, and the choices along its edges.
func (c *compiler) markCycles() {
	var t tarjan
	for _, l := range c.order {
		if l.vertex.index == 0 {
			t.visit(l.vertex)
		}
	}
	for _, v := range c.vertices {
		for _, e := range v.edges {
			if e.to.component == v.component {
				v.cyclic = v.either == nil
				for _, mark := range e.marks {
					mark()
				}
			}
		}
	}
}

func (c *compiler) reportEndless() {
	reported := map[*vertex]bool{}
	for _, l := range c.order {
		if l.Endless() && l.vertex.cyclic && !reported[l.vertex.component] {
			reported[l.vertex.component] = true
			c.mistake(fmt.Sprintf("%s: every %s must contain another, a cycle with no way out; "+
				"add a variant that is a leaf, or allow nil or a length of 0 on the way (check NotNil, Len and CollectionSize)", l.path, l.typ))
		}
	}
}

// tarjan finds strongly connected components, by Tarjan's algorithm. An edge lies on a
// cycle if both of its ends are in one component.
type tarjan struct {
	count int
	stack []*vertex
}

func (t *tarjan) visit(v *vertex) {
	t.count++
	v.index, v.low = t.count, t.count
	start := len(t.stack)
	t.stack = append(t.stack, v)
	for _, e := range v.edges {
		if e.to.index == 0 {
			t.visit(e.to)
		}
		if e.to.component == nil {
			v.low = min(v.low, e.to.low)
		}
	}
	if v.low == v.index {
		for _, member := range t.stack[start:] {
			member.component = v
		}
		t.stack = t.stack[:start]
	}
}
