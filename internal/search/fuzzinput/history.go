package fuzzinput

import (
	"slices"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/search/dictionary"
)

// A leaf is an earlier choice, with the innermost name on its path.
type leaf struct {
	name  string
	value choice.Value
}

// maxHistory bounds the time that a search for a leaf takes.
const maxHistory = 256

func (d *Decoder) remember(v choice.Value) {
	if len(d.history) == maxHistory {
		// Keep both the first leaves and the latest.
		d.history = slices.Delete(d.history, maxHistory/4, maxHistory*3/4)
	}
	d.history = append(d.history, leaf{d.names.innermost(), v})
}

// earlier picks an earlier leaf whose value suits the kind. It prefers one that the
// source compares this one with, and then one of the same name.
func (d *Decoder) earlier(kind choice.Kind) (choice.Value, bool) {
	if d.chance(copyPeer) {
		if v, ok := d.peer(kind); ok {
			return v, true
		}
	}
	if own := d.names.innermost(); d.chance(copyNamesake) {
		if v, ok := d.find(kind, func(name string) bool { return name == own }); ok {
			return v, true
		}
	}
	return d.find(kind, func(string) bool { return true })
}

// peer picks an earlier leaf that the source compares this one with.
func (d *Decoder) peer(kind choice.Kind) (choice.Value, bool) {
	peer, ok := d.pick(d.names.words(dictionary.Peer))
	if !ok {
		return choice.Value{}, false
	}
	want := strings.Trim(peer.Text, "()") // a draw or a field
	return d.find(kind, func(name string) bool { return d.names.of(name, true).key == want })
}

// find searches the history backwards for a leaf whose kind and name fit.
func (d *Decoder) find(kind choice.Kind, fits func(string) bool) (choice.Value, bool) {
	n := len(d.history)
	start := n
	if d.chance(copyAnywhere) {
		start += d.rng.Below(n + 1)
	}
	for back := 1; back <= n; back++ {
		if l := &d.history[(start-back)%n]; family(l.value.Kind) == family(kind) && fits(l.name) {
			return l.value, true
		}
	}
	return choice.Value{}, false
}

// family maps the kinds whose values can stand in for each other to one of them.
func family(kind choice.Kind) choice.Kind {
	switch kind {
	case choice.Uint:
		return choice.Int
	case choice.Bytes:
		return choice.Text
	default:
		return kind
	}
}
