package stream

import (
	"slices"

	"github.com/compono-go/compono/internal/choice"
	"github.com/compono-go/compono/internal/dictionary"
)

// A name is that of a field, a parameter or a draw, with its words.
type name struct {
	key   string
	words dictionary.Words
}

// names follows the path, and finds the words for its steps.
type names struct {
	dict *dictionary.Dictionary
	path []choice.Step
	// collections counts the steps of the path that have no name, but for the root.
	collections int
	known       map[choice.Step]*name
	// any has the words of all names.
	any *name
}

func newNames(dict *dictionary.Dictionary) names {
	return names{dict: dict, known: map[choice.Step]*name{}, any: lookup(dict, "")}
}

func (n *names) enter(step choice.Step) {
	if step.Kind == choice.Root {
		n.path, n.collections = n.path[:0], -1
	}
	if step.Name == "" {
		n.collections++
	}
	n.path = append(n.path, step)
}

func (n *names) leave() {
	last := len(n.path) - 1
	if n.path[last].Name == "" {
		n.collections--
	}
	n.path = n.path[:last]
}

// of returns the name of a step that has one.
func (n *names) of(step choice.Step) *name {
	// A Func may make up the names of its draws without end.
	const mostKnown = 1 << 14
	step.Index = 0
	found := n.known[step]
	if found == nil {
		if len(n.known) == mostKnown {
			clear(n.known)
		}
		found = lookup(n.dict, dictionary.Key(step.Name))
		if step.Kind != choice.Field {
			for role, words := range lookup(n.dict, dictionary.ParamKey(step.Name)).words {
				found.words[role] = slices.Concat(words, found.words[role])
			}
		}
		n.known[step] = found
	}
	return found
}

func lookup(dict *dictionary.Dictionary, key string) *name {
	found := &name{key: key}
	if words := dict.Lookup(key); words != nil {
		found.words = *words
	}
	return found
}

// innermost returns the last step of the path that has a name, or the zero step.
func (n *names) innermost() choice.Step {
	for _, step := range slices.Backward(n.path) {
		if step.Name != "" {
			return step
		}
	}
	return choice.Step{}
}

// words returns the words in a role for the current path. They are those of the
// nearest field or of a step below it, else of the field around that one, as in
// Price.Cents. A path with no names has all words.
func (n *names) words(role dictionary.Role) []choice.Value {
	if n.dict == nil {
		return nil
	}
	fields, named := 0, false
	for _, step := range slices.Backward(n.path) {
		if step.Name == "" {
			continue
		}
		if words := n.of(step).words[role]; len(words) > 0 {
			return words
		}
		if named = true; step.Kind == choice.Field {
			if fields++; fields == 2 {
				break
			}
		}
	}
	if named {
		return nil
	}
	return n.any.words[role]
}

// word picks a word in a role. Now and then it is one of any name, in case the
// dictionary has lost track of the value on its way to a comparison.
func (d *Decoder) word(role dictionary.Role) (choice.Value, bool) {
	words := d.names.words(role)
	if d.chance(1) || len(words) == 0 && d.chance(2) {
		words = d.names.any.words[role]
	}
	return d.pick(words)
}

// pick favours the first words of a long list, which have the best evidence.
func (d *Decoder) pick(words []choice.Value) (choice.Value, bool) {
	const short = 16
	if len(words) == 0 {
		return choice.Value{}, false
	}
	if len(words) > short && d.chance(8) {
		words = words[:short]
	}
	return words[d.dice.Below(len(words))], true
}
