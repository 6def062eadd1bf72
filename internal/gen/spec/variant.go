package spec

import (
	"fmt"
	"reflect"
	"slices"
)

// Variant is one dynamic type of an interface. A recipe pins its Name.
type Variant struct {
	Name string
	Spec Spec
	// PinOnly is for a variant that recipes and examples may hold, but that is
	// never chosen. Such variants come last. One with no Spec stands for nil.
	PinOnly bool
}

// Interface gives an interface that holds one of its variants.
type Interface struct {
	Typed
	Nilable  bool
	Variants []Variant
}

// Variants returns the spec of an interface. A variant that is a pointer is never nil.
func Variants(iface reflect.Type, nilable bool, variants ...Variant) Spec {
	return &Interface{Typed{iface}, nilable, variants}
}

// Implement fills every I with one of the dynamic types of values. A nil among
// them admits the nil interface.
func Implement[I any](values []I) Rule {
	iface := reflect.TypeFor[I]()
	name := "Implement[" + TypeName(iface) + "]"
	var types []reflect.Type
	nilable := false
	for _, v := range values {
		if t := reflect.TypeOf(v); t == nil {
			nilable = true
		} else if !slices.Contains(types, t) {
			types = append(types, t)
		}
	}
	switch {
	case iface.Kind() != reflect.Interface:
		return single(&Clause{Name: name, Mistake: fmt.Sprintf("%s is not an interface; name one, as in Implement[Shape](Circle{}, Square{})", iface)})
	case len(types) == 0:
		return typeRule(name, &Invalid{Typed{iface}, "Implement has no variants; give it a value of each"})
	}
	variants := make([]Variant, len(types))
	for i, t := range types {
		variants[i] = Variant{Name: variantName(t, types), Spec: Default(t)}
		if slices.ContainsFunc(variants[:i], func(v Variant) bool { return v.Name == variants[i].Name }) {
			return typeRule(name, &Invalid{Typed{iface}, fmt.Sprintf("two variants are named %s, so a recipe cannot tell them apart; rename one", t)})
		}
	}
	return typeRule(name, Variants(iface, nilable, variants...))
}

// variantName is the shortest name that sets t apart from the other types.
func variantName(t reflect.Type, types []reflect.Type) string {
	for _, spell := range []func(reflect.Type) string{TypeName, reflect.Type.String} {
		if !slices.ContainsFunc(types, func(other reflect.Type) bool { return other != t && spell(other) == spell(t) }) {
			return spell(t)
		}
	}
	return Deref(t).PkgPath() + "." + TypeName(t)
}

// Rarely returns a [Variants] in which seeds choose the named variants less often. That
// suits variants that have few values.
func Rarely(variants Spec, names ...string) Spec { return &Rare{variants, names} }

// Rare is the spec that [Rarely] returns.
type Rare struct {
	Spec
	Names []string
}
