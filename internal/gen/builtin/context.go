package builtin

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/compono-go/compono/internal/gen/plan"
)

// contextStates are simplest first. No context has a deadline still to come,
// which would tie a case to the clock.
var contextStates = []string{"", "open", "canceled", "expired", "todo", "none"}

const generatedStates = 4 // the others are for Capture

func contextSpec(tame bool) plan.Spec {
	parts := []plan.Part{{Spec: among(unless(tame, 8), contextStates[:generatedStates]...)}}
	join := func(parts []reflect.Value) (reflect.Value, error) {
		ctx, err := newContext(parts[0].String())
		return boxed(ctx), err
	}
	return plan.Form(reflect.TypeFor[context.Context](), parts, join, splitContext)
}

func newContext(state string) (context.Context, error) {
	switch state {
	case "":
		return context.Background(), nil
	case "open", "canceled":
		ctx, cancel := context.WithCancel(context.Background())
		if state == "canceled" {
			cancel()
		}
		_ = cancel // nothing refers to a child of Background, so an open one does not leak
		return ctx, nil
	case "expired":
		ctx, cancel := context.WithDeadline(context.Background(), time.Unix(0, 0).UTC())
		cancel()
		return ctx, nil
	case "todo":
		return context.TODO(), nil
	case "none":
		return nil, nil
	}
	return nil, fmt.Errorf("%.40q is not a state of a context: want one of %q", state, contextStates)
}

func splitContext(v reflect.Value) ([]reflect.Value, error) {
	ctx, _ := v.Interface().(context.Context)
	for _, state := range contextStates {
		if twin, _ := newContext(state); describeContext(twin) == describeContext(ctx) {
			return values(state), nil
		}
	}
	return nil, fmt.Errorf("the %T has values, a deadline or a parent that a recipe cannot hold: use context.Background()", ctx)
}

// describeContext tells contexts apart by their ancestry and their cause.
func describeContext(ctx context.Context) string {
	named, ok := ctx.(fmt.Stringer)
	if !ok {
		return fmt.Sprintf("%T", ctx)
	}
	// After a deadline, its String has the time left in brackets.
	ancestry, _, _ := strings.Cut(named.String(), " [")
	return fmt.Sprint(ancestry, context.Cause(ctx))
}
