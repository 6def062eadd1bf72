package plan

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/compono-go/compono/seed"
)

var errNilResult = errors.New("the constructor returned nil")

// Constructor fills every value of fn's result type by calling fn. A constructor
// of *T also makes each T that has no rule of its own.
func Constructor(fn any, names []string) Rule {
	f := reflect.ValueOf(fn)
	if f.Kind() != reflect.Func || f.IsNil() {
		return one(&rule{name: fmt.Sprintf("Constructor(%T)", fn), mistake: "it is not a function; pass the function itself, without calling it"})
	}
	name := runtime.FuncForPC(f.Pointer()).Name()
	name = name[strings.LastIndex(name, "/")+1:]
	ruleName, t := "Constructor("+name+")", f.Type()
	if t.NumOut() == 0 || t.NumOut() > 2 || t.NumOut() == 2 && t.Out(1) != reflect.TypeFor[error]() {
		return one(&rule{name: ruleName, mistake: fmt.Sprintf("it is a %s; it must return a value, or a value and an error", t)})
	}
	result := t.Out(0)
	parts, mistake := parameters(t, names)
	if mistake != "" {
		return typeRule(ruleName, &invalid{typed{result}, ruleName + ": " + mistake})
	}
	spec := &formSpec{typed: typed{result}, parts: parts, join: caller(f), maker: Call, what: "the constructor " + name, fn: f}
	made := typeRule(ruleName, spec)
	if result.Kind() != reflect.Pointer {
		return made
	}
	pointed := &rule{reach: ByType, name: ruleName, typ: result.Elem(), fallback: true}
	pointed.spec = &pointedSpec{typed{result.Elem()}, spec, made.rules[0]}
	// A *T among the parameters is nil or constructed if nothing else can make a
	// T, as in Cons(head, tail). Otherwise it is a plain one to adjust.
	if !isSealed(result.Elem()) {
		spec.twin = pointed
	}
	return Rule{append(made.rules, pointed)}
}

// constructs reports whether the rule is a Constructor of t.
func (r *rule) constructs(t reflect.Type) bool {
	form, ok := r.spec.(*formSpec)
	return ok && form.maker == Call && form.typ == t
}

// isSealed reports whether t is a struct with no exported field. A pointer to one
// among its own constructor's parameters can only mean recursion.
func isSealed(t reflect.Type) bool { return t.Kind() == reflect.Struct && !promotes(t) }

// parameters names them by their ordinals unless the user has.
func parameters(fn reflect.Type, names []string) ([]Part, string) {
	if len(names) != 0 && len(names) != fn.NumIn() {
		return nil, fmt.Sprintf("it has %d parameters and %d names; name all of them or none", fn.NumIn(), len(names))
	}
	parts := make([]Part, fn.NumIn())
	for i := range parts {
		parts[i] = Part{strconv.Itoa(i), Default(fn.In(i))}
		if len(names) == 0 {
			continue
		}
		if parts[i].Name = names[i]; names[i] == "" || slices.Contains(names[:i], names[i]) {
			return nil, fmt.Sprintf("the name %q is empty or given twice; give each parameter its own", names[i])
		}
	}
	return parts, ""
}

func caller(f reflect.Value) func([]reflect.Value) (reflect.Value, error) {
	call := f.Call
	if f.Type().IsVariadic() {
		call = f.CallSlice
	}
	return func(args []reflect.Value) (reflect.Value, error) {
		results := call(args)
		if len(results) == 2 && !results[1].IsNil() {
			err, _ := reflect.TypeAssert[error](results[1])
			return reflect.Value{}, fmt.Errorf("the constructor returned an error: %w", err)
		}
		return results[0], nil
	}
}

// pointedSpec is the T behind the result of a constructor of *T.
type pointedSpec struct {
	typed
	pointer Spec
	rule    *rule
}

func (s *pointedSpec) compile(c *compiler, at site) node {
	// The copy's own rule is not spent, so that a parameter can recurse through it.
	inner := at.as(s.pointer.Type())
	inner.spent, inner.limits = []*rule{s.rule}, limits{}
	c.used[s.rule] = true
	return enforce(at, &pointedNode{s.pointer.compile(c, inner), layoutOf(s.typ)})
}

type pointedNode struct {
	node
	layout
}

func (n *pointedNode) fill(b *builder, dst slot, s seed.Seed) { b.untilAccepted(n, dst, s) }

func (n *pointedNode) attempt(b *builder, dst slot, s seed.Seed) error {
	var pointer slot
	if n.node.fill(b, slotOf(&pointer), s); pointer.isNil() {
		return errNilResult
	}
	n.value(dst).Set(n.value(pointer))
	return nil
}

func (n *pointedNode) capture(c *capturer, src slot) error { return n.node.capture(c, slotOf(&src)) }
