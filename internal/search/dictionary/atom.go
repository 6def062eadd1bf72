package dictionary

import (
	"go/constant"
	"go/token"
	"math"
	"slices"
)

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

	// An expression may look at one aspect of an input, and then do arithmetic on it.
	// For the expression to equal c, that aspect must be c*scale + offset.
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

func typeAtom(name string) atom { return atom{kind: typeConstant, text: TypeKey(name)} }

// drawAtom is a draw, or a parameter of a constructor: both are in a path by name.
func drawAtom(name string) atom { return atom{kind: named, text: ParamKey(name), scale: 1} }

func parameterAtom(place int64) atom { return atom{kind: parameter, n: place, scale: 1} }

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

func (v value) filter(keep func(atom) bool) value {
	return v.convert(func(a atom) (atom, bool) { return a, keep(a) })
}

func (v value) inputs() value { return v.filter(atom.isInput) }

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

// asArgument returns what p, a parameter seen through a view and arithmetic, stands
// for in a call whose argument is a.
func (a atom) asArgument(p atom) (atom, bool) {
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
func arithmetic(x value, op token.Token, y value) (result value) {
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
			case b.isInput() && (op == token.ADD || op == token.MUL):
				result = addTo(result, b.undo(op, a), maxAtoms)
			case b.isInput():
				result = addTo(result, b, maxAtoms)
			default:
				result = union(result, fold(a, op, b))
			}
		}
	}
	return result
}

// undo returns the input a after "op c", with the inverse operation in its scale and
// offset. So a/16 == 11 gives the word 176.
func (a atom) undo(op token.Token, c atom) atom {
	switch f := c.float(); {
	case !c.isNumber() || f == 0:
	case op == token.ADD:
		a.offset -= f * a.scale
	case op == token.SUB:
		a.offset += f * a.scale
	case op == token.MUL:
		a.scale /= f
	case op == token.QUO:
		a.scale *= f
	case op == token.SHR:
		a.scale *= float64(uint64(1) << (c.n & 63))
	}
	return a
}

// fold computes a constant expression. It is empty if the operator does not apply.
func fold(a atom, op token.Token, b atom) value {
	x, y, kind := a.constant(), b.constant(), max(a.kind, b.kind)
	if kind == floatConstant && min(a.kind, b.kind) == durationConstant {
		kind = durationConstant // as in 1.5 * time.Hour
	}
	integers := x.Kind() == constant.Int && y.Kind() == constant.Int
	switch {
	case a.kind == textConstant && b.kind == textConstant && op == token.ADD && len(a.text)+len(b.text) <= maxText:
		return value{textAtom(a.text + b.text)}
	case !a.isNumber() || !b.isNumber(), (op == token.QUO || op == token.REM) && b.float() == 0:
		return nil
	case integers && (op == token.SHL || op == token.SHR):
		return constantValue(constant.Shift(x, op, uint(min(uint64(b.n), 64))), kind)
	case integers && op == token.QUO:
		op = token.QUO_ASSIGN // go/constant's name for integer division
	case !integers && !slices.Contains([]token.Token{token.ADD, token.SUB, token.MUL, token.QUO}, op):
		return nil
	}
	return constantValue(constant.BinaryOp(x, op, y), kind)
}

func (a atom) constant() constant.Value {
	if a.kind == floatConstant {
		return constant.MakeFloat64(a.f)
	}
	return constant.MakeInt64(a.n)
}

// constantValue is the inverse of [atom.constant]. An integer gets the given kind,
// and keeps its low 64 bits, so that it serves a uint64 and an int64 alike.
func constantValue(c constant.Value, kind atomKind) value {
	switch c.Kind() {
	case constant.String:
		return value{textAtom(constant.StringVal(c))}
	case constant.Int:
		n, _ := constant.Uint64Val(constant.BinaryOp(c, token.AND, constant.MakeUint64(math.MaxUint64)))
		return value{{kind: kind, n: int64(n)}}
	case constant.Float:
		f, _ := constant.Float64Val(c)
		if kind == durationConstant {
			return value{{kind: kind, n: int64(f)}}
		}
		return value{floatAtom(f)}
	}
	return nil
}
