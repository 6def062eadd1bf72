package pattern

import "regexp/syntax"

// matches runs the automaton over the whole of text. Package regexp would do the
// same, but linking it slows Go's fuzzer for every user.
func matches(program *syntax.Prog, text string) bool {
	visited := make([]int, len(program.Inst)) // the latest round that reached each instruction
	round := 1
	fresh := func(pc uint32) bool {
		stale := visited[pc] == round
		visited[pc] = round
		return !stale
	}
	pcs, before := []uint32{uint32(program.Start)}, rune(edge)
	var ready []*syntax.Inst
	for _, r := range text {
		ready, pcs = follow(ready[:0], program, pcs, syntax.EmptyOpContext(before, r), fresh), pcs[:0]
		for _, inst := range ready {
			if inst.MatchRune(r) {
				pcs = append(pcs, inst.Out)
			}
		}
		if len(pcs) == 0 {
			return false
		}
		before, round = r, round+1
	}
	return accepts(follow(ready[:0], program, pcs, syntax.EmptyOpContext(before, edge), fresh))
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
