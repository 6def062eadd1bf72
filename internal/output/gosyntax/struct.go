package gosyntax

import (
	"reflect"
	"slices"
	"strings"
)

// members are the fields of a struct that are not zero, by how they can be set.
type members struct {
	keyed    []string // in the composite literal
	assigned []string // by a statement, since the struct that holds them has no name here
	notes    []string // not at all
}

func (p *printer) structure(v reflect.Value, at place) string {
	name, ok := p.name(v.Type())
	if !ok && at == typed {
		name, ok = p.underlying(v.Type())
	}
	if !ok && at != element {
		return p.unnameable(v)
	}
	if at != element {
		p.spend(name)
	}
	var m members
	for i := range v.NumField() {
		f, value := v.Type().Field(i), field(v, i)
		switch {
		case isZero(value) || isBookkeeping(f):
		case p.budget < 0:
			m.notes, p.cuts = append(m.notes, "..."), p.cuts+1
		// Only a struct of a private type can be set by statements, one field at a time.
		case p.loose || p.isVisible(f) && (p.canSpell(value) || !ok || value.Kind() != reflect.Struct):
			m.keyed = append(m.keyed, p.spend(f.Name)+": "+p.expr(value, typed))
		case ok:
			p.assign(&m, v.Type(), "v", []int{i}, value)
		default:
			m.notes = append(m.notes, f.Name+": "+p.brief(value))
		}
	}
	body := "{" + list(m.keyed, strings.Join(slices.Compact(m.notes), ", ")) + "}"
	switch {
	case m.assigned != nil:
		return block(name, append([]string{"v := " + name + body}, m.assigned...), "v")
	case at == element:
		return body
	}
	return name + body
}

// assign sets the field at index in owner, which the selector stands for. It goes
// through structs whose types are private, and through those that are embedded.
func (p *printer) assign(m *members, owner reflect.Type, selector string, index []int, v reflect.Value) {
	f := owner.FieldByIndex(index)
	found, _ := owner.FieldByName(f.Name)
	isReachable := p.isVisible(f) && slices.Equal(found.Index, index)
	switch {
	case isZero(v) || isBookkeeping(f):
	case p.budget < 0:
		m.notes, p.cuts = append(m.notes, "..."), p.cuts+1
	case isReachable && (p.canSpell(v) || v.Kind() != reflect.Struct):
		m.assigned = append(m.assigned, p.spend(selector+"."+f.Name)+" = "+p.expr(v, typed))
	case isReachable && v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			p.assign(m, v.Type(), selector+"."+f.Name, []int{i}, field(v, i))
		}
	case f.Anonymous && v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			p.assign(m, owner, selector, append(slices.Clip(index), i), field(v, i))
		}
	default:
		m.notes = append(m.notes, strings.TrimPrefix(selector+"."+f.Name, "v.")+": "+p.brief(v))
	}
}

// brief spells a field that cannot be set, for a comment.
func (p *printer) brief(v reflect.Value) string {
	return p.aside(func(q *printer) string { return q.expr(v, typed) })
}

func (p *printer) isVisible(f reflect.StructField) bool { return f.IsExported() || f.PkgPath == p.pkg }

// canSpell reports whether v has an expression where its type is known.
func (p *printer) canSpell(v reflect.Value) bool {
	if _, ok := p.typeName(v.Type()); ok {
		return true
	}
	if _, _, ok := p.callOf(v); ok {
		return true
	}
	switch v.Kind() {
	case reflect.Struct:
		return false
	case reflect.Slice, reflect.Array, reflect.Map, reflect.Pointer, reflect.Chan:
		_, ok := p.underlying(v.Type())
		return ok
	case reflect.Float32, reflect.Float64:
		_, _, isConstant := float(v)
		return isConstant
	case reflect.Complex64, reflect.Complex128:
		_, _, isConstant := complexNumber(v)
		return isConstant
	default:
		return true
	}
}

// isBookkeeping reports whether a field is no part of the value: padding, or the
// caches that protobuf fills when a message is first used.
func isBookkeeping(f reflect.StructField) bool {
	return f.Name == "_" ||
		!f.IsExported() && strings.HasPrefix(f.Type.PkgPath(), "google.golang.org/protobuf/") ||
		f.Name == "sizeCache" && f.Type.Kind() == reflect.Int32
}
