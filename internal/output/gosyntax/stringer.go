package gosyntax

import (
	"fmt"
	"reflect"
	"strconv"
	"sync"
	"time"

	"github.com/compono-go/compono/internal/output/report"
)

// stringTimeout is how long a String method may take. One can wait for a lock, and
// a decimal with a huge exponent can compute for hours.
const stringTimeout = time.Second

// slowStringers holds the types whose String has timed out. They are not asked again.
var slowStringers sync.Map

// stringComment returns a comment with the String of an opaque value, whose source
// says little to a reader, with a space before it. For any other value it returns "".
func (p *printer) stringComment(v reflect.Value) string {
	if p.inComment || !isOpaque(v) {
		return ""
	}
	text, ok := callString(v)
	if !ok {
		return ""
	}
	kept := report.Prefix(text, commentBudget)
	note := "String(): " + strconv.Quote(kept)
	if kept != text {
		note += "..."
	}
	return " " + p.spend(Comment(note))
}

// isOpaque reports whether v is a struct with private content, or an array of bytes
// such as a UUID.
func isOpaque(v reflect.Value) bool {
	if v.Kind() == reflect.Array {
		return v.Type().Elem().Kind() == reflect.Uint8 && !isZero(v)
	}
	for i := 0; v.Kind() == reflect.Struct && i < v.NumField(); i++ {
		if f := v.Type().Field(i); !f.IsExported() && !isBookkeeping(f) && !isZero(v.Field(i)) {
			return true
		}
	}
	return false
}

// callString calls v's String method, if it has one that returns. A failing value is
// often one that its own methods do not expect, and the report must survive them.
func callString(v reflect.Value) (string, bool) {
	copied := reflect.New(v.Type()) // a method that fills a cache must not change the value
	copied.Elem().Set(v)
	stringer, ok := reflect.TypeAssert[fmt.Stringer](copied)
	// Nothing can recover from the stack overflow of a String that follows a cycle.
	if _, isSlow := slowStringers.Load(v.Type()); !ok || isSlow || hasCycle(v, map[reference]bool{}) {
		return "", false
	}
	result := make(chan string, 1)
	go func() {
		defer close(result)
		defer func() { _ = recover() }()
		result <- stringer.String()
	}()
	select {
	case text, ok := <-result:
		return text, ok
	case <-time.After(stringTimeout):
		slowStringers.Store(v.Type(), true)
		return "", false
	}
}

// hasCycle reports whether v leads to something that contains itself. open maps the
// references that were entered to whether the search is still inside them.
func hasCycle(v reflect.Value, open map[reference]bool) bool {
	if kind := v.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map {
		ref := referenceTo(v)
		if isOpen, seen := open[ref]; seen {
			return isOpen
		}
		open[ref] = true
		defer func() { open[ref] = false }()
	}
	found := false
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		found = hasCycle(v.Elem(), open)
	case reflect.Struct:
		for i := range v.NumField() {
			found = found || !isBookkeeping(v.Type().Field(i)) && hasCycle(v.Field(i), open)
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		for key, value := range v.Seq2() {
			found = found || hasCycle(key, open) || hasCycle(value, open)
		}
	default:
	}
	return found
}
