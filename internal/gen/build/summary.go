package build

import (
	"fmt"
	"math"
)

// A summary is what is known of a node's values before any is built.
type summary struct {
	// height is how many levels of variants the smallest value needs, or endless.
	// A recursion ends by choosing the variants of least height.
	height int
	// nodes and bytes are the least that a value adds to the totals of [sizeLimits].
	// They are floats because the product of nested lengths can overflow an int.
	nodes, bytes float64
	// nests has the Depth rules whose types a value may contain.
	nests DepthSet
}

// endless is the height of a value that must contain itself.
const endless = 1 << 20

// and returns the summary of a value that has both parts.
func (s summary) and(t summary) summary {
	return summary{max(s.height, t.height), s.nodes + t.nodes, s.bytes + t.bytes, s.nests | t.nests}
}

// or returns the summary of a value that is either of the two.
func (s summary) or(t summary) summary {
	return summary{min(s.height, t.height), min(s.nodes, t.nodes), min(s.bytes, t.bytes), s.nests | t.nests}
}

// times returns the summary of at least count such values.
func (s summary) times(count int) summary {
	if count == 0 {
		return summary{nests: s.nests}
	}
	return summary{s.height, s.nodes * float64(count), s.bytes * float64(count), s.nests}
}

// impossible is the summary that any other improves on.
var impossible = summary{height: endless, nodes: math.Inf(1), bytes: math.Inf(1)}

// excess names the limit that even the smallest value passes, or returns "".
func (s summary) excess() string {
	switch {
	case s.nodes > maxNodes:
		return fmt.Sprintf("the limit of %d nodes; ask for shorter collections", maxNodes)
	case s.bytes > maxBytes:
		return fmt.Sprintf("the limit of %d MiB in strings and bytes; ask for fewer or shorter ones", maxBytes>>20)
	default:
		return ""
	}
}

// SummarizeLinks finds the summary of each link. Around a cycle they depend on each
// other, so it starts from the impossible and improves them until none changes.
func SummarizeLinks(links []*Link) {
	for _, l := range links {
		l.known = impossible
	}
	for changed := true; changed; {
		changed = false
		for _, l := range links {
			if better := l.known.or(l.Node.summary()); better != l.known {
				l.known, changed = better, true
			}
		}
	}
}
