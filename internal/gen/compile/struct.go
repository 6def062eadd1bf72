package compile

import (
	"reflect"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/memory"
	"github.com/compono-go/compono/internal/gen/spec"
)

// broadFields is how many fields make a type broad.
const broadFields = 80

// isBroad reports whether a type has more than broadFields fields in all, counting
// those of the types within it. Rules do not enter into it, so they move no value.
func (c *compiler) isBroad(t reflect.Type) bool {
	if _, known := c.broad[t]; !known {
		c.broad[t] = countFields(t, map[reflect.Type]bool{}, 0) > broadFields
	}
	return c.broad[t]
}

func countFields(t reflect.Type, seen map[reflect.Type]bool, count int) int {
	switch {
	case seen[t] || count > broadFields:
	case t.Kind() == reflect.Struct:
		seen[t] = true
		for i := range t.NumField() {
			if f := t.Field(i); f.IsExported() || !hasExportedName(t) {
				count = countFields(f.Type, seen, count+1)
			}
		}
	case nests(t):
		seen[t] = true
		count = countFields(t.Elem(), seen, count)
	}
	return count
}

// confined returns the node of a field, with a small size budget if its type is broad,
// as a Kubernetes PodSpec is.
func (c *compiler) confined(n build.Node, t reflect.Type) build.Node {
	if _, zero := n.(*build.Zero); !zero && c.isBroad(t) {
		return build.Confined{Node: n}
	}
	return n
}

func (c *compiler) structure(at site) build.Node {
	t, n := at.typ, &build.Struct{Tag: mix.Field}
	n.Spine = sync.OnceValue(func() int { return spineField(t) })
	open, names, hidden := c.opens(at), make([]string, t.NumField()), 0
	for i := range names {
		names[i] = t.Field(i).Name
	}
	c.blockBut(at, choice.Field, names, "is a plain struct")
	tags := c.readTags(at)
	for i := range names {
		f, step := t.Field(i), choice.Step{Kind: choice.Field, Name: names[i]}
		next := at.step(step, f.Type)
		next.field = fieldRef{t, i, true}
		if !f.IsExported() {
			if next.private = true; open && !at.private && !slices.Contains(at.opened, t) {
				next.opened = append(slices.Clip(at.opened), t)
			}
		}
		var made build.Node
		switch {
		case f.Name == "_":
			continue
		case f.IsExported() || open && declares(t, f) || len(next.cursors) > 0 || f.Anonymous && spec.HasExportedField(f.Type):
			made = c.confined(tags.field(c, next), f.Type)
		default:
			closed := closedField(next)
			if made = closed; f.Type.Size() > 0 && !closed.Internal {
				hidden++
			}
		}
		n.Add(build.Member{Part: c.newPart(f.Type, made), Offset: f.Offset, Ordinal: i, Step: step})
	}
	if hidden > 0 && (hasExportedName(t) || open) && !at.entered() && !spec.HasExportedField(t) {
		return c.fail(at, "%s has only private fields; add compose.Constructor with a function that makes one, or compose.Unexported[%s]()", t, t)
	}
	return tags.relate(t, n)
}

// opens reports whether a struct's private fields are filled.
func (c *compiler) opens(at site) bool {
	for _, r := range at.scope.rules {
		if r.Kind == spec.FillsPrivate && r.Type == at.typ {
			c.used[r.Clause] = true
			return true
		}
	}
	return !hasExportedName(at.typ) && (!at.private || slices.Contains(at.opened, at.typ))
}

// declares is false for the fields of "type stamp time.Time", which are another package's.
func declares(t reflect.Type, f reflect.StructField) bool {
	return t.Name() == "" || hasExportedName(t) || t.PkgPath() == f.PkgPath
}

func hasExportedName(t reflect.Type) bool {
	first, _ := utf8.DecodeRuneInString(t.Name())
	return unicode.IsUpper(first)
}

func closedField(at site) *build.Zero {
	n := &build.Zero{Layout: memory.LayoutOf(at.typ), Internal: isSync(at.typ)}
	n.Reason = "a private field; compose.Unexported[" + spec.TypeName(at.field.owner) + "]() fills it"
	for _, r := range at.scope.rules {
		if r.Kind == spec.Provides && r.Advise(at.public()).Ignore {
			n.Reason, n.Internal = "by "+r.Name, true
		}
	}
	return n
}

// spineField returns the first field that leads back to the struct t, or -1. It goes
// by the types alone, so that a rule for one field does not deepen another.
func spineField(t reflect.Type) int {
	seen := map[reflect.Type]bool{}
	var leadsBack func(reflect.Type) bool
	firstField := func(s reflect.Type) int {
		for i := range s.NumField() {
			if leadsBack(s.Field(i).Type) {
				return i
			}
		}
		return -1
	}
	leadsBack = func(u reflect.Type) bool {
		if u == t || u.Kind() == reflect.Interface && u.NumMethod() > 0 && reflect.PointerTo(t).Implements(u) {
			return true
		}
		if seen[u] {
			return false
		}
		seen[u] = true
		return u.Kind() == reflect.Struct && firstField(u) >= 0 || nests(u) && leadsBack(u.Elem())
	}
	return firstField(t)
}

func isSync(t reflect.Type) bool { return t.PkgPath() == "sync" || t.PkgPath() == "sync/atomic" }

func (c *compiler) complex(at site) build.Node {
	half := reflect.TypeFor[float64]()
	if at.typ.Kind() == reflect.Complex64 {
		half = reflect.TypeFor[float32]()
	}
	n := &build.Struct{Tag: mix.Param}
	for i, name := range []string{"real", "imag"} {
		step := choice.Step{Kind: choice.Param, Name: name}
		n.Add(build.Member{Part: c.part(at, step, half, nil), Offset: uintptr(i) * half.Size(), Ordinal: i, Step: step})
	}
	return n
}
