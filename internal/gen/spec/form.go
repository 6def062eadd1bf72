package spec

import "reflect"

// Part is an input of a [Form], at the step (Name). A first part with no name is
// at the form's own path.
type Part struct {
	Name string
	Spec Spec
}

// Joined makes a value from inputs: a built-in's parts, a constructor's
// arguments, or the input of a Map.
type Joined struct {
	Typed
	Parts []Part
	// Join's error rejects the inputs. split is nil for a user's function.
	Join  func([]reflect.Value) (reflect.Value, error)
	Split func(reflect.Value) ([]reflect.Value, error)

	Maker Maker
	// What names a user's function in a message, and fn is a constructor.
	What string
	Func reflect.Value
	// Twin is the rule that makes a T from this constructor of *T, if the
	// constructor's own parameters must do without it.
	Twin *Clause
}

// Form returns the spec of a type that join makes from parts, and that split
// takes apart again.
func Form(t reflect.Type, parts []Part, join func([]reflect.Value) (reflect.Value, error), split func(reflect.Value) ([]reflect.Value, error)) Spec {
	return &Joined{Typed: Typed{t}, Parts: parts, Join: join, Split: split, Maker: Atom}
}

// Maker is how a value came from its parts.
type Maker uint8

// The makers.
const (
	Plain  Maker = iota // the kids are its fields, elements or entries
	Call                // a user's constructor; the kids are its arguments
	Atom                // a built-in such as time.Time, to be shown whole
	Opaque              // Map or Func, whose kids are its inputs, or a value that the user listed
)
