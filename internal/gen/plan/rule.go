package plan

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
)

// Rule changes what fills some positions of a generator.
type Rule struct{ rules []*rule }

// Reach is how specific a rule is. A longer path beats a shorter one, and any
// path beats these.
type Reach int

// The reaches, weakest first.
const (
	BuiltIn Reach = iota
	ByType
	ByField
	byPath
)

type ruleKind uint8

const (
	fills      ruleKind = iota // with spec
	provides                   // what advise says
	skips                      // leaves zero
	sizes                      // bounds the length
	forbidsNil                 // NotNil
	opens                      // Unexported
	sizesAll                   // CollectionSize
	tames                      // Filled
	groups                     // Profile
)

// A rule never changes once it is made, so its address is its identity.
type rule struct {
	kind  ruleKind
	reach Reach
	// name is how the user wrote it, for messages.
	name    string
	mistake string

	// typ is the type that the rule is for, or at which its path starts.
	typ    reflect.Type
	path   []pathStep
	match  func(reflect.StructField) bool
	advise func(Site) Advice
	spec   Spec
	length bounds
	// members are the rules of a Profile.
	members []Rule
	// fallback marks a rule that the user did not ask for, which yields to any other.
	fallback bool
}

// bounds limit a length, inclusively.
type bounds struct{ min, max int }

func (b bounds) mistake() string {
	switch {
	case b.min > b.max:
		return fmt.Sprintf("the bounds are inverted: %d is above %d; swap them", b.min, b.max)
	case b.min < 0:
		return fmt.Sprintf("the length %d is negative; use 0 or more", b.min)
	case b.min > choice.MaxLength:
		return fmt.Sprintf("the length %d passes the limit of %d; ask for less", b.min, choice.MaxLength)
	default:
		return ""
	}
}

func (b bounds) intersect(other bounds) (both bounds, ok bool) {
	both = bounds{max(b.min, other.min), min(b.max, other.max)}
	return both, both.min <= both.max
}

func one(r *rule) Rule { return Rule{[]*rule{r}} }

// Type fills every value of the spec's type.
func Type(spec Spec) Rule { return typeRule("Type["+typeName(spec.Type())+"]", spec) }

func typeRule(name string, spec Spec) Rule {
	return one(&rule{reach: ByType, name: name, typ: spec.Type(), spec: spec})
}

// At fills a path below every value of the type owner.
func At(owner reflect.Type, path string, spec Spec) Rule {
	r := pathRule("At", owner, path)
	r.spec = spec
	return one(r)
}

// Len bounds the length of the slice, map or string at a path.
func Len(owner reflect.Type, path string, minLen, maxLen int) Rule {
	r := pathRule("Len", owner, path)
	r.kind, r.length = sizes, bounds{minLen, maxLen}
	if r.mistake == "" {
		r.mistake = r.length.mistake()
	}
	return one(r)
}

// NotNil keeps nil out of some paths.
func NotNil(owner reflect.Type, paths []string) Rule {
	return pathRules("NotNil", forbidsNil, owner, paths)
}

// Skip leaves some paths zero.
func Skip(owner reflect.Type, paths []string) Rule { return pathRules("Skip", skips, owner, paths) }

func pathRules(name string, kind ruleKind, owner reflect.Type, paths []string) Rule {
	if len(paths) == 0 {
		return one(&rule{name: name + "[" + typeName(owner) + "]()", mistake: `it names no path; give one, or "" for the type itself`})
	}
	var all Rule
	for i, path := range paths {
		if !slices.Contains(paths[:i], path) {
			r := pathRule(name, owner, path)
			r.kind, all.rules = kind, append(all.rules, r)
		}
	}
	return all
}

func pathRule(name string, owner reflect.Type, path string) *rule {
	r := &rule{reach: byPath, name: fmt.Sprintf("%s[%s](%q)", name, typeName(owner), path), typ: owner}
	r.path, r.mistake = parsePath(owner, path)
	return r
}

// When fills every field that match accepts, and that the spec's type fits.
func When(match func(reflect.StructField) bool, spec Spec) Rule {
	r := &rule{reach: ByField, name: "When[" + typeName(spec.Type()) + "]", match: match, spec: spec}
	if match == nil {
		r.mistake = "its function is nil; pass one that picks fields"
	}
	return one(r)
}

// Unexported fills the private fields of a struct type.
func Unexported(t reflect.Type) Rule {
	r := &rule{kind: opens, name: "Unexported[" + typeName(t) + "]", typ: pointee(t)}
	if r.typ.Kind() != reflect.Struct {
		r.mistake = fmt.Sprintf("%s is not a struct; name the struct whose private fields you want filled", t)
	}
	return one(r)
}

// CollectionSize bounds every slice and map that has no rule of its own.
func CollectionSize(minLen, maxLen int) Rule {
	length := bounds{minLen, maxLen}
	return one(&rule{kind: sizesAll, name: fmt.Sprintf("CollectionSize(%d, %d)", minLen, maxLen), length: length, mistake: length.mistake()})
}

var filled = one(&rule{kind: tames, name: "Filled()"})

// Filled asks for fixture values.
func Filled() Rule { return filled }

// Profile groups rules into a weaker layer, in which they may go unused.
func Profile(rules []Rule) Rule {
	return one(&rule{kind: groups, name: "Profile", members: slices.Clone(rules)})
}

// Join returns several rules as one.
func Join(rules ...Rule) (all Rule) {
	for _, r := range rules {
		all.rules = append(all.rules, r.rules...)
	}
	return all
}

// pointee strips t of its pointers.
func pointee(t reflect.Type) reflect.Type {
	for seen := 0; t.Kind() == reflect.Pointer && seen < 16; seen++ { // type P *P is legal
		t = t.Elem()
	}
	return t
}
