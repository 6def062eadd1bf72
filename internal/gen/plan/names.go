package plan

import (
	"reflect"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// sinceRoot returns the steps that a recipe spells: those after the root, or
// from the innermost shared value on.
func sinceRoot(steps []choice.Step) []choice.Step {
	for i := len(steps) - 1; i >= 0; i-- {
		switch steps[i].Kind {
		case choice.Shared:
			return steps[i:]
		case choice.Root:
			return steps[i+1:]
		default:
		}
	}
	return steps
}

// displayPath spells a path for a message, as in Order.Items[0].Qty.
func displayPath(root reflect.Type, steps []choice.Step) string {
	const longest = 24
	steps = sinceRoot(steps)
	text := recipe.PathString(steps[:min(len(steps), longest)])
	if len(steps) > longest {
		text += "..."
	}
	if len(steps) == 0 || strings.ContainsAny(text[:1], "[(<") {
		return typeName(root) + text
	}
	return typeName(root) + "." + text
}

// typeName is a type as its own package would write it.
func typeName(t reflect.Type) string {
	switch {
	case t.Name() != "":
		return unqualified(t.Name())
	case t.Kind() == reflect.Pointer:
		return "*" + typeName(t.Elem())
	case t.Kind() == reflect.Slice:
		return "[]" + typeName(t.Elem())
	case t.Kind() == reflect.Struct:
		return "struct"
	case t.Kind() == reflect.Interface && t.NumMethod() == 0:
		return "any"
	default:
		return t.String()
	}
}

// unqualified drops the import paths from a generic type's arguments, so that
// Pair[example.com/shop.Item,int] becomes Pair[Item,int].
func unqualified(name string) string {
	var short strings.Builder
	for name != "" {
		end := min(len(name), strings.IndexAny(name+"]", "[],* ()")+1)
		word := name[:end]
		// A type that is local to a function also has a number, which edits would change.
		if local, _, ok := strings.Cut(word, "·"); ok {
			word = local + word[end-1:]
		}
		short.WriteString(word[strings.LastIndex(word, ".")+1:])
		name = name[end:]
	}
	return short.String()
}
