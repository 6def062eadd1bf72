// Package teststate keeps what the properties and fixtures of one test share, from
// their first call until the test ends. It is the only registry of such state.
package teststate

import (
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/compono-go/compono/internal/host/gotest"
)

// key identifies one kind of state of one test, which is a testing.TB or a name.
type key struct {
	test  any
	state reflect.Type
}

var states sync.Map

// Of returns the S of the test t, which starts as zero. S must guard itself against
// concurrent use.
func Of[S any](t testing.TB) *S {
	if !reflect.ValueOf(t).Comparable() {
		return store(t, t.Name(), new(S))
	}
	return store(t, t, new(S))
}

// Publish makes s the S that [Nearest] finds for t and its subtests, unless t has
// published one already. It returns the one in force.
func Publish[S any](t testing.TB, s *S) *S { return store(t, t.Name(), s) }

// Nearest returns the S that the named test, or else the nearest one above it, has
// published, or nil. below is the rest of the name, as in "/sub/test".
func Nearest[S any](name string) (s *S, below string) {
	for end := len(name); end > 0; end = strings.LastIndex(name[:end], "/") {
		if found, ok := states.Load(key{name[:end], reflect.TypeFor[S]()}); ok {
			return found.(*S), name[end:]
		}
	}
	return nil, ""
}

func store[S any](t testing.TB, test any, s *S) *S {
	k := key{test, reflect.TypeFor[S]()}
	stored, loaded := states.LoadOrStore(k, s)
	if !loaded {
		gotest.AtEnd(t, func() { states.Delete(k) })
	}
	return stored.(*S)
}
