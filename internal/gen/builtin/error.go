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
	"github.com/compono-go/compono/internal/gen/plan"
)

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

// The types of what errors.New and fmt.Errorf return.
var (
	plainErrorType = reflect.TypeOf(io.EOF)
	wrapperType    = reflect.TypeOf(fmt.Errorf("%w", io.EOF))
)

func errorSpec() plan.Spec {
	return plan.Variants(errorType, true,
		plan.Variant{Name: "new", Spec: newErrorSpec()},
		plan.Variant{Name: "is", Spec: sentinelSpec()},
		plan.Variant{Name: "wrap", Spec: wrapperSpec()},
	)
}

// foreignError is what every variant says of an error that is not its own, as
// Capture reports only one of them.
func foreignError(err error) error {
	return fmt.Errorf("it holds a %T, and a recipe can hold only the errors of errors.New, of fmt.Errorf with one %%w, "+
		"and common sentinels: add compose.Implement[error] with its type, or compose.Type with a OneOf of such errors", err)
}

func sentinelOf(err error) int {
	return slices.IndexFunc(sentinels, func(s sentinel) bool { return s.err == err }) //nolint:errorlint // a wrapper is another variant
}

func newErrorSpec() plan.Spec {
	join := func(parts []reflect.Value) (reflect.Value, error) { return boxed(errors.New(parts[0].String())), nil }
	split := func(v reflect.Value) ([]reflect.Value, error) {
		err := v.Interface().(error)
		if reflect.TypeOf(err) != plainErrorType || sentinelOf(err) >= 0 {
			return nil, foreignError(err)
		}
		return values(err.Error()), nil
	}
	return plan.Form(errorType, []plan.Part{{Spec: scalar(stringType)}}, join, split)
}

func sentinelSpec() plan.Spec {
	names := plan.DomainOf(stringType)
	for _, s := range sentinels {
		names.Options = append(names.Options, choice.TextValue(s.name))
	}
	join := func(parts []reflect.Value) (reflect.Value, error) {
		i := slices.IndexFunc(sentinels, func(s sentinel) bool { return s.name == parts[0].String() })
		return boxed(sentinels[i].err), nil
	}
	split := func(v reflect.Value) ([]reflect.Value, error) {
		err := v.Interface().(error)
		if i := sentinelOf(err); i >= 0 {
			return values(sentinels[i].name), nil
		}
		return nil, foreignError(err)
	}
	return plan.Form(errorType, []plan.Part{{Spec: plan.Scalar(stringType, names)}}, join, split)
}

// cause is what a wrapper holds. As a field it gets the built-in again, which a
// part at the wrapper's own position would pass over.
type cause struct{ Cause error }

var causeSpec = plan.Of(reflect.TypeFor[cause](), plan.NotNil(reflect.TypeFor[cause](), []string{"Cause"}))

// wrapperSpec makes the errors of fmt.Errorf: some text, the cause's, and more text.
func wrapperSpec() plan.Spec {
	parts := []plan.Part{
		{Spec: causeSpec},
		{Name: "before", Spec: among(0, "", "read: ", "op: ")},
		{Name: "after", Spec: among(16, "")},
	}
	join := func(parts []reflect.Value) (reflect.Value, error) {
		return boxed(fmt.Errorf("%s%w%s", parts[1].String(), parts[0].Interface().(cause).Cause, parts[2].String())), nil
	}
	split := func(v reflect.Value) ([]reflect.Value, error) {
		err := v.Interface().(error)
		if inner := errors.Unwrap(err); reflect.TypeOf(err) == wrapperType && inner != nil {
			if before, after, ok := strings.Cut(err.Error(), inner.Error()); ok {
				return values(cause{inner}, before, after), nil
			}
		}
		return nil, foreignError(err)
	}
	return plan.Form(errorType, parts, join, split)
}
