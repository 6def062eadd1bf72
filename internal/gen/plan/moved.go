package plan

import (
	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/spec"
)

// These names have moved to the packages spec and build. Use them from there.
type (
	Advice  = spec.Advice
	Maker   = spec.Maker
	Part    = spec.Part
	Plan    = build.Plan
	Reach   = spec.Reach
	Rule    = spec.Rule
	Site    = spec.Site
	Source  = build.Source
	Spec    = spec.Spec
	Variant = spec.Variant
	View    = build.View
)

// These names have moved to the package spec. Use them from there.
const (
	Atom    = spec.Atom
	BuiltIn = spec.BuiltIn
	ByField = spec.ByField
	ByType  = spec.ByType
	Call    = spec.Call
	Opaque  = spec.Opaque
	Plain   = spec.Plain
)

// These names have moved to the packages spec and build. Use them from there.
var (
	Default     = spec.Default
	Described   = spec.Described
	DomainOf    = spec.DomainOf
	ErrRejected = build.ErrRejected
	Filled      = spec.Filled
	Form        = spec.Form
	Join        = spec.Join
	Matching    = spec.Matching
	NotNil      = spec.NotNil
	Of          = spec.Of
	Profile     = spec.Profile
	Provide     = spec.Provide
	Rarely      = spec.Rarely
	Scalar      = spec.Scalar
	SliceOf     = spec.SliceOf
	Values      = spec.Values
	Variants    = spec.Variants
)
