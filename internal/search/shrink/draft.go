package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// draft is an edit of a tree in the making. It copies only the nodes that change
// and their ancestors. Its methods return the draft, so that edits can be chained.
type draft struct {
	base     *tree
	copies   map[int]*recipe.Node
	resized  []*recipe.Node
	void     bool // it has a value that its domain does not allow
	mustSave int  // it is worth a run only with this many parts fewer
}

func (t *tree) edit() *draft { return &draft{base: t, copies: map[int]*recipe.Node{}} }

// node returns the draft's own copy of site i.
func (d *draft) node(i int) *recipe.Node {
	if n, ok := d.copies[i]; ok {
		return n
	}
	s := d.base.sites[i]
	n := &recipe.Node{Step: s.Step, Choices: slices.Clone(s.Choices), Kids: slices.Clone(s.Kids)}
	d.copies[i] = n
	if i > 0 {
		// A node that has been cut or replaced stays so.
		if siblings := d.node(s.parent).Kids; s.slot < len(siblings) && siblings[s.slot] == s.Node {
			siblings[s.slot] = n
		}
	}
	return n
}

// set changes the innermost choice of site i.
func (d *draft) set(i int, v choice.Value) *draft {
	if !permits(d.base.sites[i].last(), v) {
		d.void = true
		return d
	}
	return d.force(i, v)
}

// permits reports whether v may take the place of c. A value that only an example
// or a recipe can hold may shrink to another such value.
func permits(c recipe.Choice, v choice.Value) bool {
	return c.Domain.Allows(v) || c.Domain.Admits(v) && !c.Domain.Allows(c.Value)
}

// force is set for a value whose domain may depend on another edit of the draft.
func (d *draft) force(i int, v choice.Value) *draft {
	if was := d.base.sites[i].last(); was.Domain.Admits(v) && !permits(was, v) {
		d.void = true // the fitter would take it for a value that a recipe has pinned
	} else if n := d.node(i); len(n.Choices) > 0 {
		n.Choices[len(n.Choices)-1].Value = v
	}
	return d
}

// replace puts the content of another node at site i.
func (d *draft) replace(i int, with *recipe.Node) *draft {
	n := d.node(i)
	n.Choices, n.Kids = slices.Clone(with.Choices), slices.Clone(with.Kids)
	return d
}

// clear makes site i and its parts the simplest that their rules allow.
func (d *draft) clear(i int) *draft { return d.replace(i, &recipe.Node{}) }

// flatten makes each scalar in a range of sites the simplest, and keeps the structure.
func (d *draft) flatten(from, to int) *draft {
	for i := from; i < to; i++ {
		if s := d.base.sites[i]; s.canLower() {
			d.set(i, s.domain().Simplest())
		}
	}
	return d
}

// cut deletes the elements, entries or draws of site i from lo up to hi.
func (d *draft) cut(i, lo, hi int) *draft {
	stride := d.base.sites[i].stride()
	clear(d.resize(i).Kids[lo*stride : hi*stride])
	return d
}

// resize returns the copy of site i, whose kids may then be added to or set to nil.
func (d *draft) resize(i int) *recipe.Node {
	n := d.node(i)
	d.resized = append(d.resized, n)
	return n
}

// smaller keeps the property from running unless the edit saves a part.
func (d *draft) smaller() *draft {
	d.mustSave = 1
	return d
}

func (d *draft) finish() *recipe.Recipe {
	for _, n := range d.resized {
		n.Kids = slices.DeleteFunc(n.Kids, func(kid *recipe.Node) bool { return kid == nil })
		if s := (site{Node: n}); s.domain() != nil && s.domain().Kind == choice.Length {
			n.Choices[len(n.Choices)-1].Value = choice.LengthValue(len(n.Kids) / s.stride())
		}
	}
	return &recipe.Recipe{Seed: d.base.recipe.Seed, Pinned: true, Tree: d.node(0)}
}
