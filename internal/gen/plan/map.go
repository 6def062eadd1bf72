package plan

import (
	"errors"
	"reflect"
	"slices"
	"sync"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/seed"
)

// keyAttempts is how long a map looks for one more key before it settles for
// being smaller.
const keyAttempts = 32

var errDuplicateKey = errors.New("the map has that key already, or cannot hash it")

type mapNode struct {
	layout
	domain       *choice.Domain
	keys, values parts
	table        table
	// entries holds the slots that keys and values are built in.
	entries sync.Pool
}

type entry struct{ key, value slot }

func (c *compiler) mapping(at site) node {
	n := &mapNode{layout: layoutOf(at.typ), domain: lengthDomain(at, choice.Length, nil), table: tableOf(at.typ)}
	c.optionally(markCyclic(n.domain), func() {
		n.keys = c.parts(at, choice.MapKey, at.typ.Key(), nil, longest(n.domain))
		n.values = c.parts(at, choice.MapValue, at.typ.Elem(), nil, longest(n.domain))
	})
	for _, half := range []*parts{&n.keys, &n.values} {
		if zero, ok := half.unfillable(); ok && at.limits == (limits{}) {
			return zero.as(at.typ)
		}
	}
	return n
}

func (n *mapNode) fill(b *builder, dst slot, s seed.Seed) {
	length := b.chooseLength(n.domain, s, n.keys.weight+n.values.weight)
	if length < 0 {
		return
	}
	n.table.create(dst, length)
	e, ok := n.entries.Get().(*entry)
	if !ok {
		e = &entry{n.keys.alloc(), n.values.alloc()}
	}
	keys, values, room := mix.Children(uint64(s), mix.MapKey), mix.Children(uint64(s), mix.MapValue), b.descend()
	count := 0
	for i := range length {
		found, exhausted := n.findKey(b, dst, e.key, count, seed.Seed(keys.At(i)))
		if found {
			b.visit(n.values.step(count), n.values.at(count), e.value, seed.Seed(values.At(i)))
			n.table.move(dst, e)
			count++
		} else if exhausted {
			break
		}
	}
	n.entries.Put(e)
	b.setRoom(room)
	if least := int(n.domain.Widest().Min); count < least {
		b.failf([]error{ErrRejected}, "the map needs %d entries, but its keys ran out after %d; lower its Len or CollectionSize, or allow more keys", least, count)
	}
	b.trace.settle(count)
}

// findKey builds a key that the map lacks. A lenient build may find none and go on.
func (n *mapNode) findKey(b *builder, m, key slot, index int, s seed.Seed) (found, exhausted bool) {
	p, attempts := n.keys.at(index), keyAttempts
	if least := int(n.domain.Widest().Min); index < least {
		attempts = maxAttempts + keyAttempts*least
	}
	b.enter(n.keys.step(index), p.shape)
	r := b.beginRetry(s)
	for {
		p.fill(b, key, s)
		if found = n.table.lacks(m, key); found {
			b.trace.keep(&p.layout, key)
			break
		}
		p.value(key).SetZero()
		if r.pinned && !b.lenient {
			b.failPinned(errDuplicateKey)
		}
		if exhausted = r.count+1 >= attempts; exhausted || r.pinned {
			break
		}
		s = b.again(&r)
	}
	b.endRetry(&r)
	b.leave()
	if !found {
		b.trace.dropKid(r.mark)
	}
	return found, exhausted
}

func (n *mapNode) capture(c *capturer, src slot) error {
	m := n.value(src)
	if err := c.captureLength(n.domain, m.IsNil(), m.Len()); err != nil {
		return err
	}
	// Go's order is random, so sort the entries by their choices.
	var entries [][2]*recipe.Node
	for iter := m.MapRange(); iter.Next(); {
		key, value := &recipe.Node{Step: n.keys.step(len(entries))}, &recipe.Node{Step: n.values.step(len(entries))}
		if err := n.captureEntry(c, key, value, iter); err != nil {
			return err
		}
		entries = append(entries, [2]*recipe.Node{key, value})
	}
	slices.SortFunc(entries, func(a, b [2]*recipe.Node) int { return slices.CompareFunc(a[:], b[:], compareNodes) })
	for i, e := range entries {
		e[0].Step, e[1].Step = n.keys.step(i), n.values.step(i)
		c.node.Kids = append(c.node.Kids, e[:]...)
	}
	return nil
}

func (n *mapNode) captureEntry(c *capturer, key, value *recipe.Node, iter *reflect.MapIter) error {
	if n.keys.special != nil || n.values.special != nil {
		return c.errorf("a rule singles out one entry by its index, but a Go map has no order; use [*] in the rule")
	}
	if err := c.into(key, n.keys.part, n.keys.hold(iter.Key())); err != nil {
		return err
	}
	return c.into(value, n.values.part, n.values.hold(iter.Value()))
}

func (n *mapNode) describe(d *describer) {
	d.say(describeDomain(n.domain))
	n.keys.describe(d)
	n.values.describe(d)
}

func (n *mapNode) height() int {
	least := int(n.domain.Min)
	return max(n.keys.heightOf(least), n.values.heightOf(least))
}
