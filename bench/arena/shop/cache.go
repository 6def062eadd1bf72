package shop

// OpKind is an operation of the price cache.
type OpKind uint8

// The operations.
const (
	Get OpKind = iota
	Put
	Delete
	Pin
	Unpin
	Flush
)

// OpKinds lists the operations.
var OpKinds = []OpKind{Get, Put, Delete, Pin, Unpin, Flush}

// MaxKey is the largest key.
const MaxKey = 15

// Op is one call of the cache.
type Op struct {
	Kind  OpKind
	Key   int
	Price int32
}

type entry struct {
	price                    int32
	pinned, doomed, replaced bool
	released                 bool
}

type cache map[int]*entry

// RunCache applies operations to an empty cache, and returns the sum of what it read.
func RunCache(ops []Op) (sum int32) {
	c := cache{}
	for _, op := range ops {
		e := c[op.Key]
		switch {
		case op.Kind == Flush:
			clear(c)
		case op.Kind == Put:
			c.put(op, e)
		case e == nil:
		case op.Kind == Get && e.released:
			panic("planted bug: a released entry is read")
		case op.Kind == Get:
			sum += e.price
		case op.Kind == Pin:
			e.pinned = true
		case op.Kind == Delete && e.pinned:
			e.doomed = true
		case op.Kind == Delete:
			delete(c, op.Key)
		case op.Kind == Unpin:
			c.unpin(op.Key, e)
		}
	}
	return sum
}

func (c cache) put(op Op, e *entry) {
	switch {
	case e == nil && len(c) < 4:
		c[op.Key] = &entry{price: op.Price}
	case e == nil:
	case e.doomed:
		e.price, e.replaced = op.Price, true
	default:
		e.price = op.Price
	}
}

func (c cache) unpin(key int, e *entry) {
	e.pinned = false
	if e.replaced {
		e.released = true
	} else if e.doomed {
		delete(c, key)
	}
}
