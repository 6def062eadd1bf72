package fuzzinput

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/search/dictionary"
)

// A name is the dictionary's key for a field, a parameter or a draw, with its words.
type name struct {
	key   string
	words dictionary.Words
}

// A label is a step of the path that has a name.
type label struct {
	text    string
	isField bool
	// name is looked up when it is first needed.
	name *name
}

// names follows the path, and finds the words for its steps.
type names struct {
	dict *dictionary.Dictionary
	// labels are the path's steps that have names, and hasName tells which those are.
	labels  []label
	hasName []bool
	// fields and params have the names that were looked up.
	fields, params map[string]*name
	// types has the keys of the variants that were looked up.
	types map[string]string
	// all has the words of all names.
	all *name
}

func newNames(dict *dictionary.Dictionary) names {
	return names{
		dict: dict, all: lookup(dict, ""),
		fields: map[string]*name{}, params: map[string]*name{}, types: map[string]string{},
	}
}

func (n *names) reset() { n.labels, n.hasName = n.labels[:0], n.hasName[:0] }

// depth returns the number of steps in the path.
func (n *names) depth() int { return len(n.hasName) }

func (n *names) enter(step choice.Step) {
	n.hasName = append(n.hasName, step.Name != "")
	if step.Name != "" {
		n.labels = append(n.labels, label{text: step.Name, isField: step.Kind == choice.Field})
	}
}

func (n *names) leave() {
	last := len(n.hasName) - 1
	if n.hasName[last] {
		n.labels = n.labels[:len(n.labels)-1]
	}
	n.hasName = n.hasName[:last]
}

// inCollection reports whether the path goes through an element. Only elements and
// the first step have no name.
func (n *names) inCollection() bool { return len(n.hasName) > len(n.labels)+1 }

// innermost returns the last name on the path, or "".
func (n *names) innermost() string {
	if len(n.labels) == 0 {
		return ""
	}
	return n.labels[len(n.labels)-1].text
}

// of returns the words of a field. A parameter or a draw also has words of its own.
func (n *names) of(text string, isField bool) *name {
	// A Func may make up the names of its draws without end.
	const mostKnown = 1 << 12
	known := n.params
	if isField {
		known = n.fields
	}
	if found := known[text]; found != nil {
		return found
	}
	if len(known) == mostKnown {
		clear(known)
	}
	found := lookup(n.dict, dictionary.Key(text))
	if !isField {
		for role, words := range lookup(n.dict, dictionary.ParamKey(text)).words {
			found.words[role] = slices.Concat(words, found.words[role])
		}
	}
	known[text] = found
	return found
}

func (n *names) typeKey(variant string) string {
	key, known := n.types[variant]
	if !known {
		key = dictionary.TypeKey(variant)
		n.types[variant] = key
	}
	return key
}

func lookup(dict *dictionary.Dictionary, key string) *name {
	found := &name{key: key}
	if words := dict.Lookup(key); words != nil {
		found.words = *words
	}
	return found
}

// words returns the words in a role for the current path. They are those of the
// nearest field or of a step below it, else of the field around that one, as in
// Price.Cents. A path with no names has all words.
func (n *names) words(role dictionary.Role) []choice.Value {
	if len(n.labels) == 0 {
		return n.all.words[role]
	}
	for i, fields := len(n.labels)-1, 0; i >= 0 && fields < 2; i-- {
		l := &n.labels[i]
		if l.name == nil {
			l.name = n.of(l.text, l.isField)
		}
		if words := l.name.words[role]; len(words) > 0 {
			return words
		}
		if l.isField {
			fields++
		}
	}
	return nil
}

// word picks a word in a role, mostly one of the current path's.
func (d *Decoder) word(role dictionary.Role) (choice.Value, bool) {
	words := d.names.words(role)
	if d.chance(anyName) || len(words) == 0 && d.chance(anyNameIfNone) {
		words = d.names.all.words[role]
	}
	return d.pick(words)
}

// pick picks one of the words, favouring the first of a long list.
func (d *Decoder) pick(words []choice.Value) (choice.Value, bool) {
	const short = 16
	if len(words) == 0 {
		return choice.Value{}, false
	}
	if len(words) > short && d.chance(earlyWord) {
		words = words[:short]
	}
	return words[d.rng.Below(len(words))], true
}
