package gosyntax

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/compono-go/compono/internal/output/report"
)

// collection spells a slice, an array or a map that is not nil.
func (p *printer) collection(v reflect.Value, at place) string {
	t := v.Type()
	name, ok := p.name(t)
	if !ok && at == typed {
		// A value of the underlying type can be assigned where its name is private.
		name, ok = p.underlying(t)
	}
	if !ok && at != element {
		return p.unnameable(v)
	}
	if ok && isText(v) {
		return p.spend(name + "(" + p.quote(string(v.Bytes())) + ")")
	}
	if at == element {
		name = ""
	}
	if t.Kind() != reflect.Array {
		ref := referenceTo(v)
		if p.open[ref] {
			return p.cycle()
		}
		p.open[ref] = true
		defer delete(p.open, ref)
	}
	p.spend(name)
	if t.Kind() == reflect.Map {
		return name + "{" + p.entries(v) + "}"
	}
	return name + "{" + p.elements(v) + "}"
}

// isText reports whether v is bytes that read best as a string.
func isText(v reflect.Value) bool {
	if v.Kind() != reflect.Slice || v.Type().Elem() != reflect.TypeFor[byte]() || v.Len() == 0 || v.Type().PkgPath() == "net" {
		return false
	}
	text := strings.ReplaceAll(string(v.Bytes()), "\r", "")
	return report.Escape(text) == text
}

// elements gives indexes in place of long runs of zeros, so that a large value
// with few parts that matter is spelled in full.
func (p *printer) elements(v reflect.Value) string {
	const longRun = 16
	var items []string
	for i := 0; i < v.Len(); i++ {
		if p.budget < 0 {
			p.cuts++
			return list(items, fmt.Sprintf("%d more", v.Len()-i))
		}
		next := i
		for next < v.Len() && isZero(v.Index(next)) {
			next++
		}
		index := ""
		switch {
		case next == v.Len() && v.Kind() == reflect.Array && (i == 0 || next-i > longRun):
			return list(items, "")
		case next-i > longRun:
			i = min(next, v.Len()-1)
			index = p.spend(fmt.Sprintf("%d: ", i))
		}
		items = append(items, index+p.expr(v.Index(i), element))
	}
	return list(items, "")
}

// entries sorts a map's entries by key, or by their text where keys have no order.
func (p *printer) entries(v reflect.Value) string {
	type entry struct {
		key, value reflect.Value
		text       func() string
	}
	var entries []entry
	for key, value := range v.Seq2() {
		var text string
		entries = append(entries, entry{key, value, func() string {
			if text == "" {
				sorter := printer{namer: p.namer, budget: leafBudget, loose: true, inComment: true, open: p.open}
				text = sorter.expr(key, element) + sorter.expr(value, element)
			}
			return text
		}})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if order := compareKeys(a.key, b.key); order != 0 {
			return order
		}
		return strings.Compare(a.text(), b.text())
	})
	var items []string
	for i, e := range entries {
		if p.budget < 0 {
			p.cuts++
			return list(items, fmt.Sprintf("%d more", len(entries)-i))
		}
		cuts := p.cuts
		key := p.expr(e.key, element)
		if p.cuts > cuts && e.key.Kind() == reflect.String {
			// Two keys that are cut alike would not compile.
			return list(items, fmt.Sprintf("%d more, with long keys", len(entries)-i))
		}
		items = append(items, key+": "+p.expr(e.value, element))
	}
	return list(items, "")
}

// compareKeys orders numbers and strings. It finds all other keys equal.
func compareKeys(a, b reflect.Value) int {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.Kind() == reflect.String:
		return strings.Compare(a.String(), b.String())
	}
	return 0
}

// list joins the items of a composite literal, and a note on what they lack.
func list(items []string, note string) string {
	text := strings.Join(items, ", ")
	if note == "" {
		return text
	}
	if text == "" {
		return " " + Comment(note) + " "
	}
	return text + " " + Comment(note)
}
