package validatex

import (
	"cmp"
	"reflect"
	"slices"
	"time"
)

// A set is the values of one type that meet some terms all at once. It is kept in
// parts from which a value can be made directly.
type set struct {
	// hasNil admits a nil pointer, or if there is no pointer a nil slice, map or interface.
	hasNil bool
	// measures is empty if the set has no value but nil. For a time it only guides
	// generation, since the validator's bounds move with the clock.
	measures spans
	// listed, if not nil, holds the only strings.
	listed  []string
	formats []*format
	// tests are what the other parts cannot say. A value that fails one is made again.
	tests []func(reflect.Value) bool
	// notBefore and notAfter bound a time to the nanosecond.
	notBefore, notAfter []time.Time
	// identity is what the elements of a unique collection differ in.
	identity func(elem reflect.Value) any
	// uuidVersion holds the digits that the version of a UUID's bytes may be.
	uuidVersion string
	// onlyZero is for the types whose zero value has no measure of its own, such as structs.
	onlyZero bool
	// omitted marks an empty value that omitempty or its kin excuse from all later terms.
	omitted bool
	// shaped is set if the terms ask for more than a value that is empty, or is not.
	shaped bool
}

// A union is the values that are in any of its sets.
type union []set

var anything = set{hasNil: true, measures: everything}

func (a set) and(b set) set {
	both := set{
		hasNil: a.hasNil && b.hasNil, measures: a.measures.and(b.measures), listed: a.listed,
		formats: slices.Concat(a.formats, b.formats), tests: slices.Concat(a.tests, b.tests),
		notBefore: slices.Concat(a.notBefore, b.notBefore), notAfter: slices.Concat(a.notAfter, b.notAfter),
		onlyZero: a.onlyZero || b.onlyZero, omitted: a.omitted || b.omitted, shaped: a.shaped || b.shaped,
	}
	if both.identity, both.uuidVersion = a.identity, cmp.Or(a.uuidVersion, b.uuidVersion); a.identity == nil {
		both.identity = b.identity
	}
	if a.listed == nil {
		both.listed = b.listed
	} else if b.listed != nil {
		both.listed = slices.DeleteFunc(slices.Clone(a.listed), func(s string) bool { return !slices.Contains(b.listed, s) })
	}
	return both
}

func (u union) and(other union) (both union) {
	for _, a := range u {
		for _, b := range other {
			if s := a.and(b); s.hasNil || len(s.measures) > 0 {
				both = append(both, s)
			}
		}
	}
	return both
}

// has reports whether the set holds v, or what v points to.
func (a set) has(v reflect.Value) bool {
	if isNil(v) {
		return a.hasNil
	}
	if v = pointee(v); isNil(v) || len(a.measures) == 0 || a.onlyZero && !v.IsZero() {
		return false
	}
	if classOf(v.Type()) != instant && !a.measures.has(measureOf(v)) || a.listed != nil && !slices.Contains(a.listed, v.String()) {
		return false
	}
	return !slices.ContainsFunc(a.formats, func(f *format) bool { return !f.holds(v.String()) }) &&
		!slices.ContainsFunc(a.tests, func(test func(reflect.Value) bool) bool { return !test(v) })
}

func (u union) has(v reflect.Value) bool {
	return slices.ContainsFunc(u, func(s set) bool { return s.has(v) })
}

func (u union) hasNil() bool { return slices.ContainsFunc(u, func(s set) bool { return s.hasNil }) }

func (u union) isShaped() bool { return slices.ContainsFunc(u, func(s set) bool { return s.shaped }) }

// notNil returns the union without nil.
func (u union) notNil() union { return u.and(union{{measures: everything}}) }

// without returns the sets that drop does not accept.
func (u union) without(drop func(set) bool) union { return slices.DeleteFunc(slices.Clone(u), drop) }

func (u union) measures() (all spans) {
	for _, s := range u {
		all = all.or(s.measures)
	}
	return all
}

func canBeNil(t reflect.Type) bool {
	return slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface, reflect.Chan, reflect.Func}, t.Kind())
}

func isNil(v reflect.Value) bool { return canBeNil(v.Type()) && v.IsNil() }

// pointee follows pointers, as far as a nil one.
func pointee(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer && !v.IsNil() {
		v = v.Elem()
	}
	return v
}

// present returns what the validator's "required" accepts. Any pointer that is not nil will do.
func present(t reflect.Type) set {
	switch class := classOf(t); {
	case canBeNil(t):
		return set{measures: everything}
	case class == instant:
		return set{measures: compared("gt", measureOf(reflect.Zero(t))), tests: only(isNotZero)}
	case class == opaque || class == collection:
		return set{measures: everything, tests: only(isNotZero)}
	default:
		return set{measures: compared("ne", measureOf(reflect.Zero(t)))}
	}
}

func isNotZero(v reflect.Value) bool { return !v.IsZero() || v.Type().Size() == 0 }

// absent is the opposite of present.
func absent(t reflect.Type) set {
	switch class := classOf(t); {
	case canBeNil(t):
		return set{hasNil: true}
	case class == opaque || class == collection || class == instant:
		return set{measures: everything, onlyZero: true}
	default:
		return set{measures: compared("eq", measureOf(reflect.Zero(t)))}
	}
}
