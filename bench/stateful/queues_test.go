package stateful

import (
	"fmt"
	"slices"
	"testing"
)

// A fault is what is wrong with a queue.
type fault int

const (
	// scalesLastSlot is the bug in gopter's example: to put a positive number in the
	// fifth slot multiplies the last slot by it.
	scalesLastSlot fault = iota
	// negativeSize is the bug in rapid's example: the size is wrong once the ring has wrapped.
	negativeSize
	// oneDigitSize makes the size wrong from 10 items on.
	oneDigitSize
)

// A problem is one test of a faulty queue.
type problem struct {
	name                     string
	fault                    fault
	minCapacity, maxCapacity int
	// sizeIsStep makes the check of the size an operation. Otherwise it follows each step.
	sizeIsStep bool
	// shortest fails in the fewest steps, at the capacity shortestAt.
	shortest   []op
	shortestAt int
}

type op struct {
	Kind  string
	Value int
}

func times(n int, steps ...op) []op { return slices.Repeat(steps, n) }

var (
	put, get, size = op{"put", 2}, op{Kind: "get"}, op{Kind: "size"}

	problems = []problem{
		{"gopter's circular queue", scalesLastSlot, 1, 30, true, slices.Concat(times(6, put, get), times(6, put), times(1, get)), 6},
		{"rapid's queue", negativeSize, 1, 1000, false, []op{put, get, put}, 1},
		{"10 live items", oneDigitSize, 1000, 1000, true, append(times(10, put), size), 1000},
	}
)

func (p problem) kinds() []string {
	if p.sizeIsStep {
		return []string{"put", "get", "size"}
	}
	return []string{"put", "get"}
}

// A queue is a faulty ring beside its model.
type queue struct {
	problem
	ring       []int
	head, tail int
	model      []int
}

func (p problem) open(capacity int) *queue { return &queue{problem: p, ring: make([]int, capacity+1)} }

// allows is the precondition of an operation.
func (q *queue) allows(kind string) bool {
	return kind == "size" || kind == "put" && len(q.model) < len(q.ring)-1 || kind == "get" && len(q.model) > 0
}

func (q *queue) apply(o op) error {
	switch o.Kind {
	case "put":
		if q.fault == scalesLastSlot && q.tail == 4 && o.Value > 0 {
			q.ring[len(q.ring)-1] *= o.Value
		}
		q.ring[q.tail], q.tail, q.model = o.Value, (q.tail+1)%len(q.ring), append(q.model, o.Value)
	case "get":
		if got, want := q.ring[q.head], q.model[0]; got != want {
			return fmt.Errorf("got %d, want %d", got, want)
		}
		q.head, q.model = (q.head+1)%len(q.ring), q.model[1:]
	}
	if got := q.size(); got != len(q.model) && (o.Kind == "size" || !q.sizeIsStep) {
		return fmt.Errorf("the size is %d, want %d", got, len(q.model))
	}
	return nil
}

func (q *queue) size() int {
	n := q.tail - q.head
	if q.fault != negativeSize {
		n = (n + len(q.ring)) % len(q.ring)
	}
	if q.fault == oneDigitSize {
		n %= 10
	}
	return n
}

// play applies each operation whose precondition holds.
func (p problem) play(capacity int, ops []op) error {
	q := p.open(capacity)
	for _, o := range ops {
		if q.allows(o.Kind) {
			if err := q.apply(o); err != nil {
				return err
			}
		}
	}
	return nil
}

func TestEachQueueHasItsBug(t *testing.T) {
	for _, p := range problems {
		if p.play(p.shortestAt, p.shortest) == nil {
			t.Errorf("%s: its shortest failure passes", p.name)
		}
		for i := range p.shortest {
			if err := p.play(p.shortestAt, slices.Delete(slices.Clone(p.shortest), i, i+1)); err != nil {
				t.Errorf("%s fails without step %d: %v", p.name, i+1, err)
			}
		}
	}
}
