package builtin

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/compono-go/compono/internal/gen/spec"
)

func init() {
	generateWith[context.Context](contextSpec)
	printWith(contextSource)
}

// contextStates are simplest first. No context has a deadline still to come,
// which would tie a case to the clock.
var contextStates = []string{"", "open", "canceled", "expired", "todo", "none"}

const generatedStates = 4 // the others are for Capture

func contextSpec(at spec.Site) spec.Spec {
	parts := []spec.Part{{Spec: oneOf(chance(8).orAlways(at.Filled), contextStates[:generatedStates]...)}}
	join := func(parts []reflect.Value) (context.Context, error) { return newContext(parts[0].String()) }
	return form(at.Type, parts, join, splitContext)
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

func splitContext(ctx context.Context) ([]any, error) {
	for _, state := range contextStates {
		if candidate, _ := newContext(state); describeContext(candidate) == describeContext(ctx) {
			return []any{state}, nil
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

// contextSource gives a context in the same state. A context's values cannot be
// listed, so one that has any is described in a comment.
func contextSource(p Printer, ctx context.Context) string { //nolint:revive // the context is the value to print
	if packageOf(ctx) != "context" {
		return ""
	}
	const cancelable = "ctx, cancel := context.WithCancel(context.Background())"
	block := func(statements ...string) string { return p.Block("context.Context", statements, "ctx") }
	text := "context.Background()"
	switch deadline, hasDeadline := ctx.Deadline(); {
	case ctx == context.TODO():
		text = "context.TODO()"
	case errors.Is(ctx.Err(), context.Canceled):
		text = block(cancelable, "cancel()")
	case hasDeadline:
		text = block("ctx, cancel := context.WithDeadline(context.Background(), "+timeSource(p, deadline.UTC())+")", "_ = cancel")
	case ctx.Done() != nil:
		text = block(cancelable, "_ = cancel")
	}
	if name := fmt.Sprint(ctx); strings.Contains(name, ".WithValue(") {
		text += " " + p.Comment(name)
	}
	return text
}
