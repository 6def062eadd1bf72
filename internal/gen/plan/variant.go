package plan

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/seed"
)

// Variant is one dynamic type of an interface. A recipe pins its Name.
type Variant struct {
	Name string
	Spec Spec
	// PinOnly is for a variant that recipes and examples may hold, but that is
	// never chosen. Such variants come last. One with no Spec stands for nil.
	PinOnly bool
}

type variantsSpec struct {
	typed
	nilable  bool
	variants []Variant
}

// Variants returns the spec of an interface. A variant that is a pointer is never nil.
func Variants(iface reflect.Type, nilable bool, variants ...Variant) Spec {
	return &variantsSpec{typed{iface}, nilable, variants}
}

// Implement fills every I with one of the dynamic types of values. A nil among
// them admits the nil interface.
func Implement[I any](values []I) Rule {
	iface := reflect.TypeFor[I]()
	name := "Implement[" + typeName(iface) + "]"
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
		return one(&rule{name: name, mistake: fmt.Sprintf("%s is not an interface; name one, as in Implement[Shape](Circle{}, Square{})", iface)})
	case len(types) == 0:
		return typeRule(name, &invalid{typed{iface}, "Implement has no variants; give it a value of each"})
	}
	variants := make([]Variant, len(types))
	for i, t := range types {
		variants[i] = Variant{Name: variantName(t, types), Spec: Default(t)}
		if slices.ContainsFunc(variants[:i], func(v Variant) bool { return v.Name == variants[i].Name }) {
			return typeRule(name, &invalid{typed{iface}, fmt.Sprintf("two variants are named %s, so a recipe cannot tell them apart; rename one", t)})
		}
	}
	return typeRule(name, Variants(iface, nilable, variants...))
}

// variantName is the shortest name that sets t apart from the other types.
func variantName(t reflect.Type, types []reflect.Type) string {
	for _, spell := range []func(reflect.Type) string{typeName, reflect.Type.String} {
		if !slices.ContainsFunc(types, func(other reflect.Type) bool { return other != t && spell(other) == spell(t) }) {
			return spell(t)
		}
	}
	return pointee(t).PkgPath() + "." + typeName(t)
}

func (s *variantsSpec) compile(c *compiler, at site) node {
	all, chosen := &choice.Domain{Kind: choice.Variant, Nilable: s.nilable}, 0
	for _, v := range s.variants {
		if all.Nilable = all.Nilable || v.Spec == nil; v.Spec != nil {
			all.Variants = append(all.Variants, choice.Alternative{Name: v.Name})
		}
		if !v.PinOnly {
			chosen++
		}
	}
	d := defaultDomain(at, &choice.Domain{Kind: choice.Variant, Nilable: s.nilable, Variants: all.Variants[:chosen]})
	n := &interfaceNode{layoutOf(s.typ), alternatives{domain: d, all: all.Variants, markDomain: markCyclic(d)}}
	if chosen < len(s.variants) {
		d.Wider = limited(at, all)
	}
	for _, v := range s.variants {
		if v.Spec == nil {
			continue
		}
		next := at.as(v.Spec.Type())
		next.above, next.field.direct = 0, false
		next.limits = limits{notNil: next.typ.Kind() == reflect.Pointer}
		// The rules that arrived here are for the interface, not for what it holds.
		next.cursors = slices.DeleteFunc(slices.Clone(at.cursors), cursor.arrived)
		if next.typ.Kind() != reflect.Interface {
			next.spent = nil // the variant's constructor may take the interface again
		}
		n.add(c, next, v.Spec)
	}
	return n
}

// alternatives are the nodes that a Variant choice picks among.
type alternatives struct {
	domain *choice.Domain
	// all has an entry for each node, and begins with the domain's own Variants.
	all        []choice.Alternative
	nodes      []*part
	markDomain func()
}

func (a *alternatives) add(c *compiler, at site, spec Spec) {
	i := len(a.nodes)
	mark := func() {
		if a.all[i].Cyclic = true; i < len(a.domain.Variants) {
			a.markDomain()
		}
	}
	c.optionally(mark, func() { a.nodes = append(a.nodes, c.newPart(at.typ, c.adapt(at, spec))) })
}

// enter charges for the ith alternative and returns it.
func (a *alternatives) enter(b *builder, i uint64) *part {
	if a.all[i].Cyclic {
		b.charge(1, 1, a.nodes[i].weight)
	}
	return a.nodes[i]
}

func (a *alternatives) describe(d *describer) {
	d.say(describeDomain(a.domain))
	for i, variant := range a.domain.Variants {
		d.visit("@"+variant.Name, a.nodes[i])
	}
}

// height also stores each alternative's own, which is how a sample finds the way out.
func (a *alternatives) height() int {
	least := endless
	for i := range a.domain.Variants {
		a.all[i].Height = a.nodes[i].height()
		least = min(least, a.all[i].Height+1)
	}
	if a.domain.Nilable {
		return 0
	}
	return least
}

type interfaceNode struct {
	layout
	alternatives
}

func (n *interfaceNode) fill(b *builder, dst slot, s seed.Seed) {
	if v := b.choose(n.domain, s); v.Kind != choice.Nil {
		variant := n.enter(b, v.Bits)
		made := variant.alloc()
		variant.fill(b, made, s)
		n.value(dst).Set(variant.value(made))
	}
}

func (n *interfaceNode) capture(c *capturer, src slot) error {
	v := n.value(src).Elem()
	if !v.IsValid() {
		return c.choose(n.domain, choice.Value{})
	}
	var err error
	for i, variant := range n.nodes {
		if v.Type().AssignableTo(variant.typ) && (variant.typ == v.Type() || variant.typ.Kind() == reflect.Interface) {
			if err = n.captureAs(c, i, variant.hold(v)); err == nil {
				return nil
			}
		}
	}
	if err == nil {
		err = c.errorf("it holds a %s, which is not among its variants; add that type with Implement", v.Type())
	}
	return err
}

func (a *alternatives) captureAs(c *capturer, i int, src slot) error {
	return c.tentatively(func() error {
		if err := c.choose(a.domain, choice.Value{Kind: choice.Variant, Bits: uint64(i), Text: a.all[i].Name}); err != nil {
			return err
		}
		return a.nodes[i].capture(c, src)
	})
}
