package recipe

import (
	"slices"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
)

// String returns the text form. Of a full tree it spells each choice that is not
// Go's zero value or that matters, unless the pins around it imply it.
func (r *Recipe) String() string {
	p := printer{pinned: r.Pinned}
	if r.Pinned {
		p.pins = []string{"*"}
	}
	for _, top := range r.Tree.Kids {
		p.node(top, nil)
	}
	pins := slices.DeleteFunc(p.pins, func(pin string) bool { return pin == "" })
	return "v1:" + r.Seed.String() + "{" + strings.Join(pins, ",") + "}"
}

type printer struct {
	pinned bool
	pins   []string // "" stands for a node that the pins below it imply
	buf    []byte
}

// node prints the pins at and below n, and reports whether there are any.
func (p *printer) node(n *Node, parent []byte) bool {
	path := appendStep(parent, n.Step, appendEscaped)
	// What n needs depends on its kids, yet it reads best before them.
	slot := len(p.pins)
	p.pins = append(p.pins, "")
	implied := 0
	for _, kid := range n.Kids {
		if p.node(kid, path) && isElement(kid.Step) {
			implied = max(implied, kid.Step.Index+1)
		}
	}
	below := len(p.pins) > slot+1
	if choices := p.needed(n.Choices, below, implied); len(choices) > 0 {
		p.pins[slot] = p.pin(path, choices, len(n.Kids) > 0 && isEntry(n.Kids[0].Step))
	} else if !below {
		p.pins = p.pins[:slot]
	}
	return len(p.pins) > slot
}

// needed drops the last choices of a node if silence or the pins below give them back.
func (p *printer) needed(choices []Choice, below bool, implied int) []Choice {
	if len(choices) == 0 {
		return nil
	}
	rest, last := choices[:len(choices)-1], choices[len(choices)-1]
	switch v := last.Value; {
	case v.Kind == choice.Length && implied > 0 && int(v.Bits) == implied && p.pinned:
		choices = rest
	case !p.pinned || !last.silent():
	case v.Kind == choice.Nil && below: // the pins below would deny it
	case len(rest) == 0, v.Text != "": // after a pointer, only a zero array is too long to spell
		choices = rest
	}
	for below && len(choices) > 0 && choices[len(choices)-1].Value.Kind == choice.Pointer {
		choices = choices[:len(choices)-1]
	}
	return choices
}

func (c Choice) silent() bool {
	return c.Domain != nil && !c.Matters && c.Domain.Widest().Silent(c.Value)
}

func (p *printer) pin(path []byte, choices []Choice, isMap bool) string {
	buf := p.buf[:0]
	buf = append(buf, path...)
	if len(path) == 0 {
		buf = append(buf, '.')
	}
	buf = append(buf, '=')
	pointers := 0
	for i, c := range choices {
		v := c.Value
		switch {
		case v.Kind == choice.Pointer:
			pointers++
			continue
		case v.Kind == choice.Nil:
			buf = append(buf, strings.Repeat("&", pointers)...)
		case v.Kind == choice.Length && isMap && c.Domain != nil:
			v.Text = ofMap
		}
		// Any other choice implies the pointers that lead to it.
		buf, pointers = appendChoice(buf, v), 0
		if v.Kind == choice.Variant && i < len(choices)-1 {
			buf = append(buf, ':')
		}
	}
	p.buf = buf
	return string(buf) + strings.Repeat("&", pointers)
}
