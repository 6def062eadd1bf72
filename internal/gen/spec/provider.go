package spec

import "reflect"

// Site is a position that a provider may give advice on.
type Site struct {
	Type reflect.Type
	// Owner and Field are the nearest enclosing field, also for what it points to,
	// its elements and its map's values. Owner is nil if there is none.
	Owner reflect.Type
	Field reflect.StructField
	// Filled is set where fixture values are wanted.
	Filled bool
}

// Advice is a provider's answer for one position. The zero Advice leaves the position to
// other rules.
type Advice struct {
	Spec   Spec
	NotNil bool
	// Ignore leaves the position zero, and makes Capture overlook it. It is the
	// only advice that is taken on a private field.
	Ignore bool
	// Tidy sees the value once it is filled as it would have been anyway, and may
	// mend it, or reject it with an error.
	Tidy func(addressable reflect.Value) error
	// Err says that the position cannot be filled, and what rule to add.
	Err error
}

// Provide returns a rule that is asked about every position. It yields to a
// user's rule of the same reach, and may go unused.
func Provide(name string, reach Reach, advise func(Site) Advice) Rule {
	return single(&Clause{Kind: Provides, Reach: reach, Name: name, Advise: advise, Fallback: true})
}

// Described returns a spec that Describe gives in the words of about.
func Described(given Spec, about string) Spec { return &Labelled{given, about} }

// Labelled is the spec that [Described] returns.
type Labelled struct {
	Spec
	About string
}

// Tidy fills a position as the other rules would, and then applies an [Advice]'s Tidy.
type Tidy struct {
	Typed
	Tidy func(reflect.Value) error
}

// PerSite is a spec that depends on where it is used, as on whether fixture values
// are wanted there. Make returns a spec of the same type.
type PerSite struct {
	Typed
	Make func(Site) Spec
}
