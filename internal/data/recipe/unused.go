package recipe

import (
	"fmt"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
)

// parts is what the builder has entered below one path. It tells what became of
// a pin that was not used.
type parts struct {
	kind     choice.StepKind // of the latest step; Root if there was none
	elements int
	action   bool   // the path is a step of a machine
	wantMap  bool   // the length was written map[n]
	shared   string // the key of the shared value that stands here, if any
	free     []part // named parts without pins, which a lost pin may belong to
}

type part struct {
	step choice.Step
	kind choice.Kind // of its last choice
}

// note records that the builder entered a part. A free one has no pins, while other pins are left.
func (ps *parts) note(step choice.Step, free bool) {
	ps.kind = step.Kind
	switch {
	case step.Kind == choice.Elem || step.Kind == choice.MapValue:
		ps.elements = step.Index + 1
	case free && step.Kind != choice.MapKey:
		ps.free = append(ps.free, part{step: step})
	}
}

// noteKind records the kind of the last choice of a part that the builder has left.
func (ps *parts) noteKind(step choice.Step, kind choice.Kind) {
	if n := len(ps.free); n > 0 && ps.free[n-1].step == step {
		ps.free[n-1].kind = kind
	}
}

// holder names the kind of value that has steps of a kind.
func holder(kind choice.StepKind) string {
	switch kind {
	case choice.Field:
		return "a struct"
	case choice.Elem:
		return "a slice or an array"
	case choice.MapKey, choice.MapValue:
		return "a map"
	default:
		return "made from named inputs"
	}
}

// unused returns the error for the first pin of the current path that the builder passed over.
func (p *Replayer) unused() error {
	f := p.current()
	if pin, ok := f.pins.pop(); ok {
		switch {
		case f.parts.kind == choice.Elem:
			return p.stale(retypedCause(pin.Value, "an array"), "pin its elements instead, or delete the pin")
		case f.parts.kind != choice.Root:
			return p.stale(retypedCause(pin.Value, holder(f.parts.kind)), "pin its parts instead, or delete the pin")
		case f.parts.shared != "":
			return p.nowShared()
		default:
			return p.stale("nothing here takes the pin "+spell(pin.Value)+" (was the value retyped, or is it skipped?)", editOrDelete)
		}
	}
	if kid := f.pins.leftover(); kid != nil {
		return p.lost(kid)
	}
	length, isMap := int(f.last.Bits), isEntry(choice.Step{Kind: f.parts.kind})
	switch {
	case !f.lengthSet || length == 0:
	case isMap && f.sliceOnly:
		return p.stale("the pin is the length of a slice, but the value is a map (was it retyped?)",
			fmt.Sprintf("write map[%d], or delete the pin", length))
	case f.parts.kind == choice.Elem && f.parts.wantMap:
		return p.stale("the pin is the length of a map, but the value is a slice (was it retyped?)",
			fmt.Sprintf("write [%d], or delete the pin", length))
	case isMap && f.parts.elements < length:
		return p.stale(fmt.Sprintf("the map cannot have %d distinct keys (was its key retyped, or given a rule?)", length), editOrDelete)
	}
	return nil
}

func (p *Replayer) nowShared(below ...choice.Step) *Stale {
	key := PathString([]choice.Step{{Kind: choice.Shared, Name: p.current().parts.shared}})
	return p.stale("the value is now the shared value "+key, "begin the path with "+key+" instead, or delete the pin", below...)
}

// lost explains a kid of the current path that the builder did not enter.
func (p *Replayer) lost(kid *Node) *Stale {
	f, step := p.current(), kid.Step
	path := []choice.Step{step}
	for n := kid; len(n.Choices) == 0 && len(n.Kids) > 0; {
		n = n.Kids[0]
		path = append(path, n.Step)
	}
	was, now := holder(step.Kind), holder(f.parts.kind)
	switch entered := f.parts.kind != choice.Root; {
	case step == choice.Step{Kind: choice.Shared} && len(kid.Kids) > 0:
		return p.renamed(kid.Kids[0], "the body no longer draws %s", path)
	case step.Kind == choice.Shared:
		return p.renamed(kid, "there is no shared value %s to fill", path)
	case !entered && f.parts.shared != "":
		return p.nowShared(path...)
	case f.last.Kind == choice.Length && isElement(step) && step.Index >= int(f.last.Bits):
		return p.stale(fmt.Sprintf("the index is past the end: the length is %d", f.last.Bits), "raise the length, or delete the pin", path...)
	case !entered && f.last.Kind == choice.Nil && f.chose:
		return p.stale("the pin lies inside a value that is nil (was it retyped, or pinned to nil?)", editOrDelete, path...)
	case !entered && f.last.Kind != choice.Nil && f.last.Kind <= choice.Length && f.last.Kind != choice.Pointer:
		now = f.last.Kind.String()
	case !entered || was == now:
		return p.missing(kid, path)
	}
	return p.stale(fmt.Sprintf("the pin is for a value that is %s, but it is %s (was it retyped?)", was, now), editOrDelete, path...)
}

// missing explains a part that its holder does not have.
func (p *Replayer) missing(kid *Node, path []choice.Step) *Stale {
	switch f, kind := p.current(), kid.Step.Kind; {
	case kind == choice.Field:
		return p.renamed(kid, "there is no field %s to fill", path)
	case kind == choice.Param && f.parts.action:
		return p.renamed(kid, "the action no longer draws %s", path)
	case kind == choice.Param && f.step == choice.Step{Kind: choice.Shared}:
		return p.renamed(kid, "the body no longer draws %s", path)
	case kind == choice.Param:
		return p.renamed(kid, "there is no parameter or draw %s to fill", path)
	default:
		return p.stale(fmt.Sprintf("the index is past the end: there are now %d elements", p.current().parts.elements), editOrDelete, path...)
	}
}

// renamed explains a part that is gone, with a cause in which %s stands for the part.
// It looks for the part's new name, first by spelling and then by kind.
func (p *Replayer) renamed(kid *Node, format string, path []choice.Step) *Stale {
	show := func(step choice.Step) string { return clip(PathString([]choice.Step{step})) }
	var names, suitable []string
	for _, free := range p.current().parts.free {
		if name := show(free.step); free.step.Kind == kid.Step.Kind {
			names = append(names, name)
			if suits(kid, free.kind) {
				suitable = append(suitable, name)
			}
		}
	}
	cause := fmt.Sprintf(format, show(kid.Step)) + " ("
	const fewNames = 3
	if name, ok := Closest(show(kid.Step), names); ok {
		return p.stale(cause+"was it renamed to "+name+"?)", "rename it in the recipe too, or delete the pin", path...)
	}
	if suitable = slices.Compact(suitable); len(suitable) > 0 && len(suitable) <= fewNames {
		cause += "was it removed, or renamed to " + list(suitable, clip) + "?)"
	} else {
		cause += "was it removed, renamed or skipped?)"
	}
	return p.stale(cause, "delete the pin, or give it the new name", path...)
}

// suits reports whether the pins of a node could be for a part whose last choice was of a kind.
func suits(n *Node, kind choice.Kind) bool {
	if len(n.Choices) == 0 {
		return kind == choice.Nil || kind >= choice.Pointer
	}
	pin := n.Choices[len(n.Choices)-1].Value.Kind
	return pin == kind || pin.Integer() && kind.Integer() || kind == choice.Nil && pin >= choice.Bytes
}
