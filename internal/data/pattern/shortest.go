package pattern

import (
	"cmp"
	"regexp/syntax"
	"slices"
)

// edge stands for what is before the first rune of a text, and after the last.
const edge = -1

// sides are the three kinds of rune that anchors and word boundaries tell apart. The
// first rune of each stands for all of it.
var sides = [...]class{word, other, newline}

// A prefix is the start of a match, with the instructions that it leads to.
type prefix struct {
	parent *prefix
	last   rune
	side   rune // the first rune of last's side, or edge
	pcs    []uint32
}

// A state is an instruction, with the sides of the runes before and after it.
type state struct {
	pc            uint32
	before, after rune
}

type search struct {
	program *syntax.Prog
	seen    map[state]bool
}

// shortest returns a match with the fewest runes, each of them picked from its
// class. It is a breadth-first search that tries prefixes of one length simplest
// first. So each state is first reached by the simplest prefix, and need not be
// visited again.
func shortest(program *syntax.Prog, pick func(class) rune) (string, bool) {
	s := search{program, map[state]bool{}}
	queue := []*prefix{{side: edge, pcs: []uint32{uint32(program.Start)}}}
	for ; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if accepts(s.reach(p, edge)) {
			return p.String(), true
		}
		queue = append(queue, s.extend(p, pick)...)
	}
	return "", false
}

// extend returns the prefixes that are one rune longer than p, least first.
func (s search) extend(p *prefix, pick func(class) rune) (longer []*prefix) {
	byRune := map[rune]*prefix{}
	for _, side := range sides {
		for _, inst := range s.reach(p, side[0]) {
			runes := classOf(inst).and(side)
			if runes == nil {
				continue
			}
			r := pick(runes)
			if byRune[r] == nil {
				byRune[r] = &prefix{parent: p, last: r, side: side[0]}
				longer = append(longer, byRune[r])
			}
			byRune[r].pcs = append(byRune[r].pcs, inst.Out)
		}
	}
	slices.SortFunc(longer, func(a, b *prefix) int { return cmp.Compare(rank(a.last), rank(b.last)) })
	return longer
}

// reach returns the new instructions that read a rune or match, and that p leads
// to when the next rune is on the side of after.
func (s search) reach(p *prefix, after rune) []*syntax.Inst {
	return follow(nil, s.program, p.pcs, syntax.EmptyOpContext(p.side, after), func(pc uint32) bool {
		at := state{pc, p.side, after}
		seen := s.seen[at]
		s.seen[at] = true
		return !seen
	})
}

// classOf returns the runes that an instruction reads.
func classOf(inst *syntax.Inst) class {
	if len(inst.Rune) == 1 {
		return literalClass(inst.Rune[0], syntax.Flags(inst.Arg)&syntax.FoldCase != 0)
	}
	return inst.Rune
}

func (p *prefix) String() string {
	var text []rune
	for ; p.parent != nil; p = p.parent {
		text = append(text, p.last)
	}
	slices.Reverse(text)
	return string(text)
}

// follow appends the instructions that read a rune or end a match, and that are
// reached from pcs without reading. It passes only those that fresh accepts.
func follow(ready []*syntax.Inst, program *syntax.Prog, pcs []uint32, context syntax.EmptyOp, fresh func(pc uint32) bool) []*syntax.Inst {
	for stack := append(make([]uint32, 0, 32), pcs...); len(stack) > 0; {
		pc := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; !fresh(pc) {
			continue
		}
		switch inst := &program.Inst[pc]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			stack = append(stack, inst.Out, inst.Arg)
		case syntax.InstNop, syntax.InstCapture:
			stack = append(stack, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				stack = append(stack, inst.Out)
			}
		default:
			ready = append(ready, inst)
		}
	}
	return ready
}

func accepts(ready []*syntax.Inst) bool {
	for _, inst := range ready {
		if inst.Op == syntax.InstMatch {
			return true
		}
	}
	return false
}
