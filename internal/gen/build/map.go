package build

import (
	"errors"
	"reflect"
	"slices"
	"sync"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/internal/gen/spec"
	"github.com/compono-go/compono/seed"
)

// keyAttempts is how long a map looks for one more key before it settles for
// being smaller.
const keyAttempts = 32

var errDuplicateKey = errors.New("the map has that key already, or cannot hash it")

type Map struct {
	memory.Layout
	Domain       *choice.Domain
	Keys, Values Elements
	Table        memory.Table
	// entries holds the slots that keys and values are built in.
	entries sync.Pool
}

func (n *Map) fill(b *builder, dst memory.Slot, s seed.Seed) {
	length := b.chooseLength(n.Domain, s, n.Keys.Weight+n.Values.Weight)
	if length < 0 {
		return
	}
	n.Table.Create(dst, length)
	e, ok := n.entries.Get().(*memory.Entry)
	if !ok {
		e = &memory.Entry{Key: n.Keys.Alloc(), Value: n.Values.Alloc()}
	}
	keys, values, budget := mix.Children(uint64(s), mix.MapKey), mix.Children(uint64(s), mix.MapValue), b.descend()
	count := 0
	for i := range length {
		found, exhausted := n.findKey(b, dst, e.Key, count, seed.Seed(keys.At(i)))
		if found {
			b.visit(n.Values.step(count), n.Values.at(count), e.Value, seed.Seed(values.At(i)))
			n.Table.Move(dst, e)
			count++
		} else if exhausted {
			break
		}
	}
	n.entries.Put(e)
	b.setBudget(budget)
	if least := int(n.Domain.Widest().Min); count < least {
		b.failf([]error{ErrRejected}, "the map needs %d entries, but its keys ran out after %d; lower its Len or CollectionSize, or allow more keys", least, count)
	}
	b.trace.settle(count)
}

// findKey builds a key that the map lacks. A lenient build may find none and go on.
func (n *Map) findKey(b *builder, m, key memory.Slot, index int, s seed.Seed) (found, exhausted bool) {
	p, attempts := n.Keys.at(index), keyAttempts
	if least := int(n.Domain.Widest().Min); index < least {
		attempts = MaxAttempts + keyAttempts*least
	}
	b.enter(n.Keys.step(index), p.shape)
	r := b.beginRetry(s)
	for {
		p.fill(b, key, s)
		if found = n.Table.Lacks(m, key); found {
			b.trace.keep(&p.Layout, key)
			break
		}
		p.Value(key).SetZero()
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

func (n *Map) capture(c *capturer, src memory.Slot) error {
	m := n.Value(src)
	if err := c.captureLength(n.Domain, m.IsNil(), m.Len()); err != nil {
		return err
	}
	// Go's order is random, so sort the entries by their choices.
	var entries [][2]*recipe.Node
	for iter := m.MapRange(); iter.Next(); {
		key, value := &recipe.Node{Step: n.Keys.step(len(entries))}, &recipe.Node{Step: n.Values.step(len(entries))}
		if err := n.captureEntry(c, key, value, iter); err != nil {
			return err
		}
		entries = append(entries, [2]*recipe.Node{key, value})
	}
	slices.SortFunc(entries, func(a, b [2]*recipe.Node) int { return slices.CompareFunc(a[:], b[:], compareNodes) })
	for i, e := range entries {
		e[0].Step, e[1].Step = n.Keys.step(i), n.Values.step(i)
		c.node.Kids = append(c.node.Kids, e[:]...)
	}
	return nil
}

func (n *Map) captureEntry(c *capturer, key, value *recipe.Node, iter *reflect.MapIter) error {
	if n.Keys.Special != nil || n.Values.Special != nil {
		return c.errorf("a rule singles out one entry by its index, but a Go map has no order; use [*] in the rule")
	}
	if err := c.into(key, n.Keys.Part, n.Keys.Hold(iter.Key())); err != nil {
		return err
	}
	return c.into(value, n.Values.Part, n.Values.Hold(iter.Value()))
}

func (n *Map) describe(d *describer) {
	d.say(spec.DescribeDomain(n.Domain))
	n.Keys.describe(d)
	n.Values.describe(d)
}

func (n *Map) height() int {
	least := int(n.Domain.Min)
	return max(n.Keys.heightOf(least), n.Values.heightOf(least))
}
