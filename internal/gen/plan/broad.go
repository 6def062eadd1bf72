package plan

import (
	"reflect"

	"github.com/compono-go/compono/seed"
)

// broadFields is how many fields make a type broad.
const broadFields = 80

// isBroad reports whether a type has more than broadFields fields in all, counting
// those of the types within it. Rules do not enter into it, so they move no value.
func (c *compiler) isBroad(t reflect.Type) bool {
	if _, known := c.broad[t]; !known {
		c.broad[t] = countFields(t, map[reflect.Type]bool{}, 0) > broadFields
	}
	return c.broad[t]
}

func countFields(t reflect.Type, seen map[reflect.Type]bool, count int) int {
	switch {
	case seen[t] || count > broadFields:
	case t.Kind() == reflect.Struct:
		seen[t] = true
		for i := range t.NumField() {
			if f := t.Field(i); f.IsExported() || !hasExportedName(t) {
				count = countFields(f.Type, seen, count+1)
			}
		}
	case nests(t):
		seen[t] = true
		count = countFields(t.Elem(), seen, count)
	}
	return count
}

// confined returns the node of a field, with less room if its type is broad, as a
// Kubernetes PodSpec is. With short collections that is a large value already.
func (c *compiler) confined(n node, t reflect.Type) node {
	if _, zero := n.(*zeroNode); !zero && c.isBroad(t) {
		return confinedNode{n}
	}
	return n
}

type confinedNode struct{ node }

func (n confinedNode) fill(b *builder, dst slot, s seed.Seed) {
	room := b.at.Budget
	b.at.Budget = min(room, 1+room/32)
	n.node.fill(b, dst, s)
	b.setRoom(room)
}
