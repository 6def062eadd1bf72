package plan

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// A compiler turns one spec into nodes, and gathers its mistakes.
type compiler struct {
	mistakes []string
	reported map[Spec]bool
	usage

	scopes []*scope
	layers []*layer
	// renewed holds the layers that a Type rule pushes for each value of its type, with that type.
	renewed map[*layer]reflect.Type
	symbols map[any]rune
	graph
	allParts []*part
	shared   map[string]reflect.Type
	advised  map[identity]*rule
	broad    map[reflect.Type]bool
}

// Compile makes the plan of a spec.
func Compile(spec Spec) *Plan {
	t := spec.Type()
	// A Func often makes a new Range for each draw, so spare it the compiler.
	if scalar, ok := spec.(*scalarSpec); ok {
		root := newPart(t, newScalar(t, scalar.domain))
		root.fast = fastest(root.node)
		return &Plan{root: root}
	}
	c := &compiler{
		reported: map[Spec]bool{}, symbols: map[any]rune{}, shared: map[string]reflect.Type{},
		advised: map[identity]*rule{}, broad: map[reflect.Type]bool{}, renewed: map[*layer]reflect.Type{},
		usage: usage{used: map[*rule]bool{}, blocked: map[*rule]blockage{}},
		graph: graph{vertices: map[identity]*vertex{}, links: map[siteKey]*link{}},
	}
	root := site{typ: t, scope: &scope{}, path: typeName(t)}
	n := spec.compile(c, root)
	if zero, ok := n.(*zeroNode); ok && zero.unmade {
		c.fail(root, "nothing fills it (%s); use OneOf, Map or Func to make such values", zero.reason)
	}
	plan := &Plan{root: c.newPart(t, n)}
	c.settleCycles()
	c.checkUsage()
	if plan.err = c.err(t); plan.err == nil {
		for _, p := range c.allParts {
			p.fast = fastest(p.node)
		}
	}
	return plan
}

func (c *compiler) err(t reflect.Type) error {
	switch len(c.mistakes) {
	case 0:
		return nil
	case 1:
		return errors.New("compose: " + c.mistakes[0])
	default:
		return fmt.Errorf("compose: the generator for %s has %d mistakes:\n  - %s", typeName(t), len(c.mistakes), strings.Join(c.mistakes, "\n  - "))
	}
}

func (c *compiler) mistake(text string) {
	if !slices.Contains(c.mistakes, text) {
		c.mistakes = append(c.mistakes, text)
	}
}

// fail notes a mistake at a site, and returns a node that lets compiling go on.
func (c *compiler) fail(at site, format string, args ...any) node {
	c.mistake(at.path + ": " + fmt.Sprintf(format, args...))
	return c.giveUp(at)
}

// giveUp excuses the rules for a faulty site and below it from being unused.
func (c *compiler) giveUp(at site) node {
	for _, cur := range at.cursors {
		c.used[cur.rule] = true
	}
	c.replaced = append(c.replaced, at.typ)
	return &zeroNode{layout: layoutOf(at.typ), reason: "see the mistakes below"}
}

// expand compiles a type that no rule fills.
func (c *compiler) expand(at site) node {
	t := at.typ
	switch {
	case isSync(t):
		return &zeroNode{layout: layoutOf(t), reason: "a " + t.String() + " is ready to use as it is", internal: true}
	case t.Kind() == reflect.Struct:
		// What a struct holds does not depend on the field or the rules that led to it.
		at.field, at.spent, at.limits = fieldRef{}, nil, limits{}
		return c.memo(identity{typ: t}, at, c.structure)
	case t.Name() != "" && nests(t):
		return c.memo(identity{typ: t}, at, c.expandKind) // type L []L is legal
	default:
		return c.expandKind(at)
	}
}

func (c *compiler) expandKind(at site) node {
	switch t := at.typ; t.Kind() {
	case reflect.Pointer:
		return c.pointer(at)
	case reflect.Slice:
		return c.slice(at)
	case reflect.Array:
		return c.array(at)
	case reflect.Map:
		return c.mapping(at)
	case reflect.Complex64, reflect.Complex128:
		return c.complex(at)
	case reflect.Interface:
		return c.fail(at, "the interface %s has no variants; add compose.Implement[%s](...) with a value of each, or compose.Skip", t, typeName(t))
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		if at.limits.notNil {
			return c.fail(at, "NotNil forbids nil, but nothing makes a %s; give it a generator with At or Type", t)
		}
		return &zeroNode{layout: layoutOf(t), reason: "nothing makes a " + t.Kind().String(), unmade: true}
	default:
		return newScalar(t, defaultDomain(at, DomainOf(t)))
	}
}

// nests reports whether a type that is not a struct can contain itself.
func nests(t reflect.Type) bool {
	kind := t.Kind()
	return kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map
}
