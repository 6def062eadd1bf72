package compile

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/spec"
)

// A graph finds the recursion in a plan. Its vertices are types and generators,
// not nodes: a path rule unrolls a recursive type into several nodes, and that
// must not change which ways count as cyclic, or the values beside the rule.
type graph struct {
	vertices map[identity]*vertex
	// links holds each node that may be reached twice, and order lists them as they were finished.
	links map[siteKey]*memoized
	order []*memoized
	// within are the vertices being compiled, and ways the optional ways taken
	// since the innermost of them.
	within []*vertex
	ways   []func()
	// recursive is set once any link has been met inside itself.
	recursive bool
}

// identity is a type as its kind makes it, a rule's generator, a Recursive or an Either.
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

// An edge leads to a vertex. Its ways mark the choices along it as cyclic.
type edge struct {
	to   *vertex
	ways []func()
}

// A memoized is a link, with what the compiler knows of it.
type memoized struct {
	*build.Link
	vertex *vertex
	path   string
	typ    reflect.Type
}

// memo compiles a site once for each identity.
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
	ways := c.ways
	c.within, c.ways = append(c.within, v), nil
	l.Node = compile(at)
	c.within, c.ways, c.order = c.within[:len(c.within)-1], ways, append(c.order, l)
	return l.unwrapZero()
}

func (l *memoized) unwrapZero() build.Node {
	if zero, ok := l.Node.(*build.Zero); ok {
		return zero
	}
	return l.Link
}

func (c *compiler) reach(v *vertex) {
	if len(c.within) > 0 {
		from := c.within[len(c.within)-1]
		from.edges = append(from.edges, edge{v, slices.Clone(c.ways)})
	}
}

// optionally compiles what lies behind a choice. mark is called later if that
// leads back to a type around it.
func (c *compiler) optionally(mark func(), compile func()) {
	c.ways = append(c.ways, mark)
	compile()
	c.ways = c.ways[:len(c.ways)-1]
}

// markCyclic returns the mark of a pointer, a length or a variant. A fixture gets
// its nil or its empty collection back, to end the cycle with.
func markCyclic(d *choice.Domain) func() {
	allowed := d.Widest()
	return func() {
		d.Cyclic, allowed.Cyclic = true, true
		d.Operations, allowed.Operations = false, false // such a slice holds a tree's children
		d.Nilable, d.Min = allowed.Nilable, allowed.Min
	}
}

// settleCycles marks the cyclic choices, finds the height of each variant, and
// reports the cycles that have no way out.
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
				for _, mark := range e.ways {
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

// tarjan finds strongly connected components.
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
