package edit

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// Draft is an edited copy of a [Tree] in the making. It copies only the nodes that
// change and their ancestors. Sites keep the numbers and positions that they have
// in Base, whatever has been cut. Methods return the draft, so edits can be chained.
type Draft struct {
	Base    *Tree
	edits   int
	copies  map[int]*recipe.Node
	resized []*recipe.Node
	invalid bool // it has a value that its domain does not allow
}

// Edit starts a draft of the tree.
func (t *Tree) Edit() *Draft { return &Draft{Base: t, copies: map[int]*recipe.Node{}} }

// Node returns the draft's own copy of site i, whose Choices, Kids and Reseed the
// caller may change. The kids themselves still belong to Base.
func (d *Draft) Node(i int) *recipe.Node {
	d.edits++
	if n, ok := d.copies[i]; ok {
		return n
	}
	s := d.Base.Sites[i]
	n := &recipe.Node{Step: s.Step, Shape: s.Shape, Choices: slices.Clone(s.Choices), Kids: slices.Clone(s.Kids)}
	d.copies[i] = n
	if i > 0 {
		// A node that has been cut or replaced stays so.
		if siblings := d.Node(s.Parent).Kids; s.Slot < len(siblings) && siblings[s.Slot] == s.Node {
			siblings[s.Slot] = n
		}
	}
	return n
}

// Touched returns a number that is 0 at first, and grows with each edit.
func (d *Draft) Touched() int { return d.edits }

// Set changes the innermost choice of site i. A value that the choice does not
// permit makes the draft invalid.
func (d *Draft) Set(i int, v choice.Value) *Draft {
	if !Permits(d.Base.Sites[i].Last(), v) {
		d.invalid = true
		return d
	}
	return d.Force(i, v)
}

// Permits reports whether v may take the place of c. A value that only an example
// or a recipe can hold may change to another such value.
func Permits(c recipe.Choice, v choice.Value) bool {
	return c.Domain.Allows(v) || c.Domain.Admits(v) && !c.Domain.Allows(c.Value)
}

// Force is Set for a choice whose domain may depend on another edit of the draft.
// It leaves a value that is out of bounds to the fitter.
func (d *Draft) Force(i int, v choice.Value) *Draft {
	if was := d.Base.Sites[i].Last(); was.Domain.Admits(v) && !Permits(was, v) {
		d.invalid = true // the fitter would take it for a value that a recipe has pinned
	} else if n := d.Node(i); len(n.Choices) > 0 {
		n.Choices[len(n.Choices)-1].Value = v
	}
	return d
}

// Replace puts the choices and the parts of another node at site i.
func (d *Draft) Replace(i int, with *recipe.Node) *Draft {
	n := d.Node(i)
	n.Choices, n.Kids = slices.Clone(with.Choices), slices.Clone(with.Kids)
	return d
}

// Clear makes site i and its parts the simplest that their rules allow.
func (d *Draft) Clear(i int) *Draft { return d.Replace(i, &recipe.Node{}) }

// Swap exchanges two parts, with the edits that the draft has made in them.
func (d *Draft) Swap(i, j int) *Draft {
	a, b := d.Node(i), d.Node(j)
	a.Choices, b.Choices = b.Choices, a.Choices
	a.Kids, b.Kids = b.Kids, a.Kids
	return d
}

// Cut deletes the elements, entries or draws of site i from lo up to hi.
func (d *Draft) Cut(i, lo, hi int) *Draft {
	stride := d.Base.Sites[i].Stride()
	clear(d.Resize(i).Kids[lo*stride : hi*stride])
	return d
}

// Resize returns the copy of site i, whose kids may then be added to or set to nil.
// Finish drops the nil ones, and corrects the length.
func (d *Draft) Resize(i int) *recipe.Node {
	n := d.Node(i)
	d.resized = append(d.resized, n)
	return n
}

// Finish returns the edited tree, for a [recipe.Fitter]. It returns nil if the
// draft is invalid or has no edit.
func (d *Draft) Finish() *recipe.Recipe {
	if d.invalid || len(d.copies) == 0 {
		return nil
	}
	for _, n := range d.resized {
		n.Kids = slices.DeleteFunc(n.Kids, func(kid *recipe.Node) bool { return kid == nil })
		if s := (Site{Node: n}); s.Domain() != nil && s.Domain().Kind == choice.Length {
			n.Choices[len(n.Choices)-1].Value = choice.LengthValue(len(n.Kids) / s.Stride())
		}
	}
	return &recipe.Recipe{Seed: d.Base.Recipe.Seed, Pinned: true, Tree: d.Node(0)}
}
