package dictionary

import "math"

// An atom is one thing that an expression may stand for: a constant or an input.
type atom struct {
	kind atomKind
	// n is an integer, a character, nanoseconds, Unix seconds, or a parameter's place.
	n int64
	f float64
	// text is a string, or the key of a type or of a named input.
	text string
	// isKey marks a constant that is a key of a map.
	isKey bool

	// An input is seen through a view, and then through arithmetic: where the
	// expression is x, the view is x*scale + offset.
	view          view
	scale, offset float64
}

type atomKind uint8

const (
	integerConstant atomKind = iota
	charConstant
	durationConstant
	instantConstant
	floatConstant
	textConstant
	typeConstant
	named     // a field, a variable or a draw
	parameter // of the function that is being read; 0 is the receiver
)

// A view is the aspect of an input that an expression looks at.
type view uint8

const (
	whole   view = iota
	element      // of a slice, a map or a string
	part         // a substring
	length
	decimal // the number that a string spells
	year
	unix
	seconds // of a duration
)

// A value is all that an expression may stand for.
type value []atom

const maxAtoms = 48

func integerAtom(n int64) atom  { return atom{kind: integerConstant, n: n} }
func floatAtom(f float64) atom  { return atom{kind: floatConstant, f: f} }
func textAtom(s string) atom    { return atom{kind: textConstant, text: s} }
func nameAtom(name string) atom { return atom{kind: named, text: Key(name), scale: 1} }

func paramAtom(name string) atom { return atom{kind: named, text: ParamKey(name), scale: 1} }

func (a atom) isInput() bool  { return a.kind >= named }
func (a atom) isNumber() bool { return a.kind < textConstant }

func (a atom) float() float64 {
	if a.kind == floatConstant {
		return a.f
	}
	return float64(a.n)
}

func union(values ...value) (all value) {
	for _, v := range values {
		for _, a := range v {
			all = addTo(all, a, maxAtoms)
		}
	}
	return all
}

// convert replaces each atom, and drops those for which change reports false.
func (v value) convert(change func(atom) (atom, bool)) (changed value) {
	for _, a := range v {
		if a, ok := change(a); ok {
			changed = append(changed, a)
		}
	}
	return changed
}

func (v value) inputs() value {
	return v.convert(func(a atom) (atom, bool) { return a, a.isInput() })
}

// seen returns v through a view.
func (v value) seen(through view) value {
	return v.convert(func(a atom) (atom, bool) { return a.seen(through) })
}

func (a atom) seen(through view) (atom, bool) {
	switch {
	case through == whole, through == element && a.view == part:
		return a, true
	case a.isInput():
		a.view = through
		return a, true
	case through == length:
		return integerAtom(int64(len(a.text))), a.kind == textConstant
	default:
		return a, through <= part
	}
}

// standIn returns what the parameter p is when a is its argument.
func (a atom) standIn(p atom) (atom, bool) {
	a, ok := a.seen(p.view)
	switch {
	case a.isInput():
		a.scale, a.offset = p.scale*a.scale, p.offset*a.scale+a.offset
	case a.isNumber() && (p.scale != 1 || p.offset != 0):
		a = a.withNumber((a.float() - p.offset) / p.scale)
	}
	return a, ok
}

func (a atom) withNumber(f float64) atom {
	if a.kind == floatConstant || math.Abs(f) >= 1<<63 {
		return floatAtom(f)
	}
	a.n = int64(f)
	return a
}

// arithmetic returns what x op y may stand for.
func arithmetic(x value, op string, y value) (result value) {
	if len(x) == 0 || len(y) == 0 {
		return union(x, y).inputs()
	}
	// A sum of many terms says little about each, so only a few pairs are worth it.
	const few = 6
	for _, a := range x[:min(few, len(x))] {
		for _, b := range y[:min(few, len(y))] {
			switch {
			case a.isInput() && b.isInput():
				result = union(result, value{a, b})
			case a.isInput():
				result = addTo(result, a.undo(op, b), maxAtoms)
			case b.isInput() && (op == "+" || op == "*"):
				result = addTo(result, b.undo(op, a), maxAtoms)
			case b.isInput():
				result = addTo(result, b, maxAtoms)
			default:
				if folded, ok := fold(a, op, b); ok {
					result = addTo(result, folded, maxAtoms)
				}
			}
		}
	}
	return result
}

// undo returns the input a after "op c", so that a/16 == 11 gives the word 176.
func (a atom) undo(op string, c atom) atom {
	switch f := c.float(); {
	case !c.isNumber() || f == 0:
	case op == "+":
		a.offset -= f * a.scale
	case op == "-":
		a.offset += f * a.scale
	case op == "*":
		a.scale /= f
	case op == "/":
		a.scale *= f
	case op == ">>":
		a.scale *= float64(uint64(1) << (c.n & 63))
	}
	return a
}

// fold computes a constant expression.
func fold(a atom, op string, b atom) (atom, bool) {
	switch {
	case !a.isNumber() || !b.isNumber():
		return textAtom(a.text + b.text), op == "+" && a.kind == b.kind && len(a.text)+len(b.text) <= maxText
	case a.kind == floatConstant || b.kind == floatConstant:
		f, ok := calculate(a.float(), op, b.float())
		if a.kind == durationConstant || b.kind == durationConstant {
			return atom{kind: durationConstant, n: int64(f)}, ok
		}
		return floatAtom(f), ok
	}
	n, ok := calculate(a.n, op, b.n)
	if !ok {
		n, ok = calculateBits(a.n, op, b.n)
	}
	return atom{kind: max(a.kind, b.kind), n: n}, ok
}

func calculate[T int64 | float64](a T, op string, b T) (T, bool) {
	switch {
	case op == "+":
		return a + b, true
	case op == "-":
		return a - b, true
	case op == "*":
		return a * b, true
	case op == "/" && b != 0:
		return a / b, true
	}
	return 0, false
}

func calculateBits(a int64, op string, b int64) (int64, bool) {
	switch {
	case op == "%" && b != 0:
		return a % b, true
	case op == "<<":
		return a << uint64(b), true
	case op == ">>":
		return a >> uint64(b), true
	case op == "&":
		return a & b, true
	case op == "|":
		return a | b, true
	case op == "^":
		return a ^ b, true
	case op == "&^":
		return a &^ b, true
	}
	return 0, false
}
