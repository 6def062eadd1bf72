package builtin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/gen/spec"
)

func init() {
	generateWith[error](errorSpec)
	printWith(errorSource)
}

var errorType = reflect.TypeFor[error]()

type sentinel struct {
	name string
	err  error
}

// sentinels are the errors that programs test for. Recipes pin them by name.
var sentinels = []sentinel{
	{"io.EOF", io.EOF},
	{"io.ErrUnexpectedEOF", io.ErrUnexpectedEOF},
	{"io.ErrClosedPipe", io.ErrClosedPipe},
	{"context.Canceled", context.Canceled},
	{"context.DeadlineExceeded", context.DeadlineExceeded},
	{"fs.ErrNotExist", fs.ErrNotExist},
	{"fs.ErrExist", fs.ErrExist},
	{"fs.ErrPermission", fs.ErrPermission},
	{"os.ErrDeadlineExceeded", os.ErrDeadlineExceeded},
	{"errors.ErrUnsupported", errors.ErrUnsupported},
}

// printedSentinels are also spelled by name in a report, but are never generated.
var printedSentinels = append([]sentinel{
	{"io.ErrNoProgress", io.ErrNoProgress},
	{"io.ErrShortBuffer", io.ErrShortBuffer},
	{"io.ErrShortWrite", io.ErrShortWrite},
	{"fs.ErrClosed", fs.ErrClosed},
	{"fs.ErrInvalid", fs.ErrInvalid},
}, sentinels...)

// nameAmong returns the name of the sentinel that is err itself, or "".
func nameAmong(known []sentinel, err error) string {
	for _, s := range known {
		if s.err == err { //nolint:errorlint // an error that wraps it is another value
			return s.name
		}
	}
	return ""
}

// The types of what errors.New and fmt.Errorf return.
var (
	plainErrorType = reflect.TypeOf(io.EOF)
	wrapperType    = reflect.TypeOf(fmt.Errorf("%w", io.EOF))
)

func errorSpec(spec.Site) spec.Spec {
	return spec.Variants(errorType, true,
		spec.Variant{Name: "new", Spec: newErrorSpec()},
		spec.Variant{Name: "is", Spec: sentinelSpec()},
		spec.Variant{Name: "wrap", Spec: wrapperSpec()},
	)
}

// foreignError is what each variant answers when Capture offers it an error of
// another kind. The text is the same for all, because Capture reports only one answer.
func foreignError(err error) error {
	return fmt.Errorf("it holds a %T, and a recipe can hold only the errors of errors.New, of fmt.Errorf with one %%w, "+
		"and common sentinels: add compose.Implement[error] with its type, or compose.Type with a OneOf of such errors", err)
}

func newErrorSpec() spec.Spec {
	join := func(parts []reflect.Value) (error, error) { return errors.New(parts[0].String()), nil }
	split := func(err error) ([]any, error) {
		if reflect.TypeOf(err) != plainErrorType || nameAmong(sentinels, err) != "" {
			return nil, foreignError(err)
		}
		return []any{err.Error()}, nil
	}
	return form(errorType, []spec.Part{{Spec: scalar(stringType)}}, join, split)
}

func sentinelSpec() spec.Spec {
	names := spec.DomainOf(stringType)
	for _, s := range sentinels {
		names.Options = append(names.Options, choice.TextValue(s.name))
	}
	join := func(parts []reflect.Value) (error, error) {
		i := slices.IndexFunc(sentinels, func(s sentinel) bool { return s.name == parts[0].String() })
		return sentinels[i].err, nil
	}
	split := func(err error) ([]any, error) {
		if name := nameAmong(sentinels, err); name != "" {
			return []any{name}, nil
		}
		return nil, foreignError(err)
	}
	return form(errorType, []spec.Part{{Spec: spec.Scalar(stringType, names)}}, join, split)
}

// cause holds the error inside a wrapper. It is a struct so that the error has a
// path of its own: a rule is used once at each path, and this built-in is already in
// use at the wrapper's.
type cause struct{ Cause error }

var causeSpec = spec.Of(reflect.TypeFor[cause](), spec.NotNil(reflect.TypeFor[cause](), []string{"Cause"}))

// wrapperSpec makes the errors of fmt.Errorf: some text, the cause's, and more text.
func wrapperSpec() spec.Spec {
	parts := []spec.Part{
		{Spec: causeSpec},
		{Name: "before", Spec: oneOf(never, "", "read: ", "op: ")},
		{Name: "after", Spec: oneOf(always, "")},
	}
	join := func(parts []reflect.Value) (error, error) {
		return fmt.Errorf("%s%w%s", parts[1].String(), parts[0].Interface().(cause).Cause, parts[2].String()), nil
	}
	split := func(err error) ([]any, error) {
		if inner := errors.Unwrap(err); reflect.TypeOf(err) == wrapperType && inner != nil {
			if before, after, ok := strings.Cut(err.Error(), inner.Error()); ok {
				return []any{cause{inner}, before, after}, nil
			}
		}
		return nil, foreignError(err)
	}
	return form(errorType, parts, join, split)
}

func errorSource(p Printer, err error) string {
	if name := nameAmong(printedSentinels, err); name != "" {
		return name
	}
	switch reflect.TypeOf(err) {
	case plainErrorType:
		return "errors.New(" + p.Quote(err.Error()) + ")"
	case wrapperType:
		inner := errors.Unwrap(err)
		if inner == nil {
			break
		}
		if at := strings.LastIndex(err.Error(), inner.Error()); at >= 0 {
			escape := strings.NewReplacer("%", "%%").Replace
			format := escape(err.Error()[:at]) + "%w" + escape(err.Error()[at+len(inner.Error()):])
			return "fmt.Errorf(" + p.Quote(format) + ", " + p.Source(reflect.ValueOf(inner)) + ")"
		}
	}
	return ""
}
