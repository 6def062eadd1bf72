package spec

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// Constructor fills every value of fn's result type by calling fn. A constructor
// of *T also makes each T that has no rule of its own.
func Constructor(fn any, names []string) Rule {
	f := reflect.ValueOf(fn)
	if f.Kind() != reflect.Func || f.IsNil() {
		return single(&Clause{Name: fmt.Sprintf("Constructor(%T)", fn), Mistake: "it is not a function; pass the function itself, without calling it"})
	}
	name := runtime.FuncForPC(f.Pointer()).Name()
	name = name[strings.LastIndex(name, "/")+1:]
	ruleName, t := "Constructor("+name+")", f.Type()
	if t.NumOut() == 0 || t.NumOut() > 2 || t.NumOut() == 2 && t.Out(1) != reflect.TypeFor[error]() {
		return single(&Clause{Name: ruleName, Mistake: fmt.Sprintf("it is a %s; it must return a value, or a value and an error", t)})
	}
	result := t.Out(0)
	parts, mistake := parameters(t, names)
	if mistake != "" {
		return typeRule(ruleName, &Invalid{Typed{result}, ruleName + ": " + mistake})
	}
	given := &Joined{Typed: Typed{result}, Parts: parts, Join: caller(f), Maker: Call, What: "the constructor " + name, Func: f}
	made := typeRule(ruleName, given)
	if result.Kind() != reflect.Pointer {
		return made
	}
	pointed := &Clause{Reach: ByType, Name: ruleName, Type: result.Elem(), Fallback: true}
	pointed.Spec = &Pointee{Typed{result.Elem()}, given, made.rules[0]}
	// A constructor of *T may take a *T. If T has only private fields, that is
	// recursion, as in Cons(head, tail). Otherwise it gets a plain T to adjust.
	if !IsSealed(result.Elem()) {
		given.Twin = pointed
	}
	return Rule{append(made.rules, pointed)}
}

// Constructs reports whether the rule is a Constructor of t.
func (r *Clause) Constructs(t reflect.Type) bool {
	form, ok := r.Spec.(*Joined)
	return ok && form.Maker == Call && form.Type() == t
}

// parameters returns a part for each of fn's parameters, or a mistake. Their names are
// their ordinals unless the user has given names.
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

// caller returns the join function that calls a constructor. Its error rejects the
// arguments.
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

// Pointee makes a T by calling a constructor of *T and copying what the result points
// to. Rule is that constructor's own rule.
type Pointee struct {
	Typed
	Pointer Spec
	Rule    *Clause
}
