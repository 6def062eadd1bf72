// Package hidden cannot be imported from outside package far.
package hidden

type Secret struct{ Code int }
