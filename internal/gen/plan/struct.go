package plan

import (
	"reflect"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/seed"
)

// structNode fills the members of a struct, or the halves of a complex number.
type structNode struct {
	tag mix.Tag
	// filled are the members that get a value, and all includes those left zero.
	filled, all []member
}

type member struct {
	*part
	offset  uintptr
	ordinal int
	step    choice.Step
}

func (n *structNode) add(m member) {
	n.all = append(n.all, m)
	if _, zero := m.node.(*zeroNode); !zero {
		n.filled = append(n.filled, m)
	}
}

func (c *compiler) structure(at site) node {
	t, n := at.typ, &structNode{tag: mix.Field}
	open, names, hidden := c.opens(at), make([]string, t.NumField()), 0
	for i := range names {
		names[i] = t.Field(i).Name
	}
	c.blockBut(at, choice.Field, names, "is a plain struct")
	for i := range names {
		f, step := t.Field(i), choice.Step{Kind: choice.Field, Name: names[i]}
		next := at.step(step, f.Type)
		next.field = fieldRef{t, i, true}
		if !f.IsExported() {
			if next.private = true; open && !at.private && !slices.Contains(at.opened, t) {
				next.opened = append(slices.Clip(at.opened), t)
			}
		}
		var made node
		switch {
		case f.Name == "_":
			continue
		case f.IsExported() || open && declares(t, f) || len(next.cursors) > 0 || f.Anonymous && promotes(f.Type):
			made = c.confined(c.resolve(next), f.Type)
		default:
			closed := closedField(next)
			if made = closed; f.Type.Size() > 0 && !closed.internal {
				hidden++
			}
		}
		n.add(member{c.newPart(f.Type, made), f.Offset, i, step})
	}
	if hidden > 0 && (hasExportedName(t) || open) && !at.entered() && !promotes(t) {
		return c.fail(at, "%s has only private fields; add compose.Constructor with a function that makes one, or compose.Unexported[%s]()", t, t)
	}
	return n
}

// opens reports whether a struct's private fields are filled.
func (c *compiler) opens(at site) bool {
	for _, r := range at.scope.rules {
		if r.kind == opens && r.typ == at.typ {
			c.used[r.rule] = true
			return true
		}
	}
	return !hasExportedName(at.typ) && (!at.private || slices.Contains(at.opened, at.typ))
}

// declares is false for the fields of "type stamp time.Time", which are another package's.
func declares(t reflect.Type, f reflect.StructField) bool {
	return t.Name() == "" || hasExportedName(t) || t.PkgPath() == f.PkgPath
}

func hasExportedName(t reflect.Type) bool {
	first, _ := utf8.DecodeRuneInString(t.Name())
	return unicode.IsUpper(first)
}

// promotes reports whether a struct has an exported field, of its own or embedded.
func promotes(t reflect.Type) bool {
	t = pointee(t)
	return t.Kind() == reflect.Struct && slices.ContainsFunc(reflect.VisibleFields(t), reflect.StructField.IsExported)
}

func closedField(at site) *zeroNode {
	n := &zeroNode{layout: layoutOf(at.typ), internal: isSync(at.typ)}
	n.reason = "a private field; compose.Unexported[" + typeName(at.field.owner) + "]() fills it"
	for _, r := range at.scope.rules {
		if r.kind == provides && r.advise(at.public()).Ignore {
			n.reason, n.internal = "by "+r.name, true
		}
	}
	return n
}

func isSync(t reflect.Type) bool { return t.PkgPath() == "sync" || t.PkgPath() == "sync/atomic" }

func (c *compiler) complex(at site) node {
	half := reflect.TypeFor[float64]()
	if at.typ.Kind() == reflect.Complex64 {
		half = reflect.TypeFor[float32]()
	}
	n := &structNode{tag: mix.Param}
	for i, name := range []string{"real", "imag"} {
		step := choice.Step{Kind: choice.Param, Name: name}
		n.add(member{c.part(at, step, half, nil), uintptr(i) * half.Size(), i, step})
	}
	return n
}

func (n *structNode) fill(b *builder, dst slot, s seed.Seed) {
	siblings := mix.Children(uint64(s), n.tag)
	if b.chooser == nil {
		for i := range n.filled {
			m := &n.filled[i]
			m.fast.fill(b, dst.at(m.offset), seed.Seed(siblings.At(m.ordinal)))
		}
		return
	}
	b.trace.expect(len(n.filled))
	for i := range n.filled {
		m := &n.filled[i]
		b.visit(m.step, m.part, dst.at(m.offset), seed.Seed(siblings.At(m.ordinal)))
	}
}

func (n *structNode) capture(c *capturer, src slot) error {
	for _, m := range n.all {
		if err := c.visit(m.step, m.part, src.at(m.offset)); err != nil {
			return err
		}
		if _, zero := m.node.(*zeroNode); zero {
			c.node.Kids = c.node.Kids[:len(c.node.Kids)-1]
		}
	}
	return nil
}

func (n *structNode) describe(d *describer) {
	if len(n.all) == 0 {
		d.say("an empty struct")
	}
	for _, m := range n.all {
		d.visit(spellStep(m.step), m.node)
	}
}

func (n *structNode) height() (height int) {
	for _, m := range n.filled {
		height = max(height, m.height())
	}
	return height
}
