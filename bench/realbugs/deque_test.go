package realbugs

import (
	"fmt"
	"slices"
)

// A deque restates the fault of github.com/gammazero/deque v1.2.0, a version that
// the benchmark could not download. It is a ring that doubles when it is full, and
// shrinks after a drain. If the items then fill the new ring exactly, the tail is
// left one past its end.
type deque struct {
	ring              []int
	head, tail, count int
}

const smallestRing = 16

func (q *deque) resize(size int) {
	ring := make([]int, size)
	for i := range q.count {
		ring[i] = q.ring[(q.head+i)%len(q.ring)]
	}
	q.ring, q.head, q.tail = ring, 0, q.count
}

func (q *deque) makeSpace() {
	if q.count == len(q.ring) {
		q.resize(max(2*q.count, smallestRing))
	}
	q.count++
}

func (q *deque) pushBack(v int) {
	q.makeSpace()
	q.ring[q.tail] = v
	q.tail = (q.tail + 1) % len(q.ring)
}

func (q *deque) pushFront(v int) {
	q.makeSpace()
	q.head = (q.head + len(q.ring) - 1) % len(q.ring)
	q.ring[q.head] = v
}

func (q *deque) takeFront() int {
	v := q.ring[q.head]
	q.head, q.count = (q.head+1)%len(q.ring), q.count-1
	return v
}

// halveIfSparse follows a single pop.
func (q *deque) halveIfSparse() {
	if len(q.ring) > smallestRing && 4*q.count == len(q.ring) {
		q.resize(2 * q.count)
	}
}

func (q *deque) popFront() int {
	defer q.halveIfSparse()
	return q.takeFront()
}

func (q *deque) popBack() int {
	defer q.halveIfSparse()
	q.tail, q.count = (q.tail+len(q.ring)-1)%len(q.ring), q.count-1
	return q.ring[q.tail]
}

// drain stands for a loop over IterPopFront that stops after n items.
func (q *deque) drain(n int) (items []int) {
	for range n {
		items = append(items, q.takeFront())
	}
	if len(q.ring) > smallestRing && 4*q.count <= len(q.ring) {
		size := smallestRing
		for size < q.count {
			size *= 2
		}
		q.resize(size)
	}
	return items
}

var dequeKinds = []string{"PushBack", "PushFront", "PopFront", "PopBack", "IterPopFront"}

// dequeAgreesWithSlice takes the argument for an item, or for how many to drain,
// modulo the length.
func dequeAgreesWithSlice(list []op[uint]) error {
	var q deque
	var model []int
	for i, o := range list {
		v, agrees := int(o.Args), true
		switch {
		case o.Kind == "PushBack":
			q.pushBack(v)
			model = append(model, v)
		case o.Kind == "PushFront":
			q.pushFront(v)
			model = slices.Insert(model, 0, v)
		case len(model) == 0:
		case o.Kind == "PopFront":
			agrees, model = q.popFront() == model[0], model[1:]
		case o.Kind == "PopBack":
			agrees, model = q.popBack() == model[len(model)-1], model[:len(model)-1]
		default:
			n := 1 + int(o.Args%uint(len(model)))
			agrees, model = slices.Equal(q.drain(n), model[:n]), model[n:]
		}
		if !agrees {
			return fmt.Errorf("step %d, %s, disagrees with a slice", i+1, o.Kind)
		}
	}
	return nil
}
