// Package teststate keeps what the properties and fixtures of one test share, from
// their first call until the test ends.
package teststate

import (
	"reflect"
	"sync"
	"testing"
)

// key identifies one kind of state in one test.
type key struct {
	test  any
	state reflect.Type
}

var states sync.Map

// State returns the S of the test t, which starts as zero, and reports whether
// this call made it. S must guard itself against concurrent use.
func State[S any](t testing.TB) (state *S, isNew bool) {
	k := key{t, reflect.TypeFor[S]()}
	if !reflect.ValueOf(t).Comparable() {
		k.test = t.Name()
	}
	stored, loaded := states.LoadOrStore(k, new(S))
	if !loaded {
		AtEnd(t, func() { states.Delete(k) })
	}
	return stored.(*S), !loaded
}
