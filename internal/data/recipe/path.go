package recipe

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
)

// PathString spells a path for a message or a report. It is "" for the root.
// A path starts again at a Shared step.
func PathString(steps []choice.Step) string {
	var buf []byte
	for _, step := range steps {
		if step.Kind == choice.Shared {
			buf = buf[:0]
		}
		buf = appendStep(buf, step, appendReadable)
	}
	return string(buf)
}

// appendStep extends the path that is all of buf.
func appendStep(buf []byte, step choice.Step, escape func(buf []byte, s, plain string) []byte) []byte {
	switch step.Kind {
	case choice.Field:
		if len(buf) > 0 {
			buf = append(buf, '.')
		}
		return escape(buf, step.Name, plainInField)
	case choice.Elem:
		return appendCount(buf, step.Index)
	case choice.MapKey, choice.MapValue:
		name := choice.Step{Kind: choice.Field, Name: entryName(step.Kind)}
		return appendCount(appendStep(buf, name, escape), step.Index)
	case choice.Param:
		buf = escape(append(buf, '('), step.Name, plainInName)
		if step.Index > 0 {
			buf = strconv.AppendInt(append(buf, '#'), int64(step.Index)+1, 10)
		}
		return append(buf, ')')
	case choice.Shared:
		return append(escape(append(buf, '<'), step.Name, plainInName), '>')
	default:
		return buf
	}
}

func appendCount(buf []byte, n int) []byte {
	return append(strconv.AppendInt(append(buf, '['), int64(n), 10), ']')
}

func entryName(kind choice.StepKind) string {
	if kind == choice.MapKey {
		return "Key"
	}
	return "Value"
}

// entryKind is the inverse of entryName. It reports false for any other field.
func entryKind(field choice.Step) (choice.StepKind, bool) {
	if field.Name == "Key" {
		return choice.MapKey, field.Kind == choice.Field
	}
	return choice.MapValue, field.Kind == choice.Field && field.Name == "Value"
}

func isEntry(step choice.Step) bool {
	return step.Kind == choice.MapKey || step.Kind == choice.MapValue
}

func isElement(step choice.Step) bool { return step.Kind == choice.Elem || isEntry(step) }

// pushStep appends a step to a path as the text form sees it. There Key[i] and
// Value[i] are always the halves of a map's entry, and so one step. The replayer
// hands them to a field named Key or Value if it meets one.
func pushStep(steps []choice.Step, step choice.Step) []choice.Step {
	if last := len(steps) - 1; step.Kind == choice.Elem {
		if kind, ok := entryKind(steps[last]); ok {
			steps, step.Kind = steps[:last], kind
		}
	}
	return append(steps, step)
}

// parsePath reads the path of a pin, whose first step is Root or Shared. It writes
// over previous, the path of the pin before, and says how many steps of that it kept.
func parsePath(previous []choice.Step, text string) (steps []choice.Step, kept int, err error) {
	last, relative := len(previous)-1, strings.HasPrefix(text, "^")
	switch {
	case text == "" && (last < 0 || !isElement(previous[last])):
		return nil, 0, errors.New("the path is missing; that of the whole value is a dot")
	case text == "":
		if previous[last].Index++; previous[last].Index == choice.MaxLength {
			return nil, 0, errLength
		}
		return previous, last, nil
	case text == ".":
		return append(previous[:0], choice.Step{}), 0, nil
	case relative:
		rest := strings.TrimLeft(text[1:], "0123456789")
		up, err := strconv.Atoi(text[1 : len(text)-len(rest)])
		if err != nil || up > last {
			return nil, 0, errors.New("^ takes the number of steps to drop from the path of the pin before (was that pin deleted?)")
		}
		// The last step that stays is not counted as kept, as pushStep may change it.
		steps, kept, text = previous[:len(previous)-up], last-up, rest
	case text[0] == '<':
		steps = previous[:0]
	default:
		steps = pushStep(previous[:0], choice.Step{Kind: choice.Root})
	}
	for first := !relative; text != ""; first = false {
		if len(steps) > MaxDepth {
			return nil, 0, errDepth
		}
		var step choice.Step
		if step, text, err = cutStep(text, first); err != nil {
			return nil, 0, err
		}
		steps = pushStep(steps, step)
	}
	return steps, kept, nil
}

// cutStep reads the step that text begins with.
func cutStep(text string, first bool) (step choice.Step, rest string, err error) {
	const openers, closers = "[(<", "])>"
	bracket := strings.IndexByte(openers, text[0])
	if bracket < 0 {
		return cutField(text, first)
	}
	inside, rest, closed := strings.Cut(text[1:], closers[bracket:bracket+1])
	switch {
	case !closed:
		err = fmt.Errorf("the path has a %c without its %c", text[0], closers[bracket])
	case text[0] == '[':
		step.Kind = choice.Elem
		if step.Index, err = parseCount(inside); step.Index == choice.MaxLength {
			err = errLength
		}
	case text[0] == '(':
		step, err = parseParam(inside)
	case first:
		step.Kind = choice.Shared
		step.Name, err = unescape(inside)
	default:
		err = errors.New("the <key> of a shared value must come first in its path")
	}
	return step, rest, err
}

func cutField(text string, first bool) (step choice.Step, rest string, err error) {
	name, dotted := strings.CutPrefix(text, ".")
	if end := strings.IndexAny(name, ".[(<])>"); end >= 0 {
		name, rest = name[:end], name[end:]
	}
	if name == "" || !dotted && !first {
		return step, "", fmt.Errorf("want .Field, [index] or (name) at %q", clip(text))
	}
	step.Kind = choice.Field
	step.Name, err = unescape(name)
	return step, rest, err
}

func parseParam(text string) (step choice.Step, err error) {
	name, count, repeated := strings.Cut(text, "#")
	step.Kind = choice.Param
	if repeated {
		n, err := parseCount(count)
		if err != nil {
			return step, err
		}
		if n == 0 {
			return step, errors.New("draws of one name count from #1")
		}
		step.Index = n - 1
	}
	step.Name, err = unescape(name)
	return step, err
}
