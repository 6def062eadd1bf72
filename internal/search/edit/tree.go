// Package edit numbers the nodes of a case's tree of choices, and makes edited
// copies of it. Shrinking, explaining and searching all work this way: they index
// a full recipe as a [Tree], change a [Draft] of it with no regard for the
// generator, and let [recipe.Fitter] build the nearest valid case from the result.
package edit

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// Tree is a full recipe with its nodes numbered in the order of building. It never
// changes. An edit leaves the numbers before it alone, so a loop over the sites can
// go on at the same number in the next tree.
type Tree struct {
	Recipe *recipe.Recipe
	// Sites[0] is Recipe.Tree, and Sites[1] is the root of the value.
	Sites   []Site
	holders map[choice.Value][]int // see Holding
}

// Site is a node and its place in a [Tree].
type Site struct {
	*recipe.Node
	Parent   int  // -1 for site 0
	Slot     int  // its index among the parent's kids
	End      int  // the first later site that is not below this one
	Simplest bool // every choice at and below it is the simplest
}

// Index numbers the nodes of a full recipe.
func Index(r *recipe.Recipe) *Tree {
	t := &Tree{Recipe: r, Sites: make([]Site, 0, countNodes(r.Tree))}
	t.add(r.Tree, -1, 0)
	return t
}

func countNodes(n *recipe.Node) int {
	count := 1
	for _, kid := range n.Kids {
		count += countNodes(kid)
	}
	return count
}

func (t *Tree) add(n *recipe.Node, parent, slot int) (simplest bool) {
	i := len(t.Sites)
	t.Sites = append(t.Sites, Site{Node: n, Parent: parent, Slot: slot})
	simplest = !slices.ContainsFunc(n.Choices, func(c recipe.Choice) bool { return !IsSimplest(c) })
	for slot, kid := range n.Kids {
		simplest = t.add(kid, i, slot) && simplest
	}
	t.Sites[i].End, t.Sites[i].Simplest = len(t.Sites), simplest
	return simplest
}

// IsSimplest reports whether c is the value that shrinking ends at.
func IsSimplest(c recipe.Choice) bool { return c.Value == c.Domain.Simplest() }

// At returns site i, or an empty site if the tree has no longer that many.
func (t *Tree) At(i int) Site {
	if i >= len(t.Sites) {
		return Site{Node: &recipe.Node{}, End: i + 1, Simplest: true}
	}
	return t.Sites[i]
}

// Kids returns the sites directly below i.
func (t *Tree) Kids(i int) []int {
	kids := make([]int, 0, len(t.At(i).Kids))
	for kid := i + 1; kid < t.At(i).End; kid = t.Sites[kid].End {
		kids = append(kids, kid)
	}
	return kids
}

// Following returns the first sites that match, up to limit, after i and its parts.
func (t *Tree) Following(i, limit int, match func(Site) bool) []int {
	var found []int
	for j := t.At(i).End; j < len(t.Sites) && len(found) < limit; j++ {
		if match(t.Sites[j]) {
			found = append(found, j)
		}
	}
	return found
}

// Holding returns the sites whose scalar equals v. Signed and unsigned numbers can
// be equal, and so can strings and bytes. The caller must not change the slice.
func (t *Tree) Holding(v choice.Value) []int {
	if t.holders == nil {
		t.holders = map[choice.Value][]int{}
		for i, s := range t.Sites {
			if key := untyped(s.Value()); s.IsScalar() {
				t.holders[key] = append(t.holders[key], i)
			}
		}
	}
	return t.holders[untyped(v)]
}

func untyped(v choice.Value) choice.Value {
	if v.Kind == choice.Uint && v.Int() >= 0 {
		v.Kind = choice.Int
	} else if v.Kind == choice.Bytes {
		v.Kind = choice.Text
	}
	return v
}

// Element returns the nearest collection around site i, and the position of the
// element or entry that i is part of.
func (t *Tree) Element(i int) (list, position int, ok bool) {
	for ; i > 0; i = t.Sites[i].Parent {
		if parent := t.Sites[t.Sites[i].Parent]; parent.Len() > 0 {
			return t.Sites[i].Parent, t.Sites[i].Slot / parent.Stride(), true
		}
	}
	return 0, 0, false
}

// Last returns the innermost choice. At a site with none, its value is Nil and its
// domain is nil.
func (s Site) Last() recipe.Choice {
	if len(s.Choices) == 0 {
		return recipe.Choice{}
	}
	return s.Choices[len(s.Choices)-1]
}

// Value returns the value of the innermost choice.
func (s Site) Value() choice.Value { return s.Last().Value }

// Domain returns the domain of the innermost choice.
func (s Site) Domain() *choice.Domain { return s.Last().Domain }

// IsScalar reports whether the site holds a bool, a number, a time, a string or bytes.
func (s Site) IsScalar() bool { return choice.Bool <= s.Value().Kind && s.Value().Kind <= choice.Bytes }

// IsInteger reports whether the site holds an integer or a time. Like IsFloat and
// IsText it is false for one of a list of options, on which arithmetic makes no sense.
func (s Site) IsInteger() bool { return s.Value().Kind.Integer() && s.Domain().Options == nil }

// IsFloat reports whether the site holds a float.
func (s Site) IsFloat() bool { return s.Value().Kind == choice.Float && s.Domain().Options == nil }

// IsNumber reports whether the site holds an integer, a time or a float.
func (s Site) IsNumber() bool { return s.IsInteger() || s.IsFloat() }

// IsText reports whether the site holds a string or bytes.
func (s Site) IsText() bool {
	return (s.Value().Kind == choice.Text || s.Value().Kind == choice.Bytes) && s.Domain().Options == nil
}

// CanLower reports whether the site holds a scalar other than the simplest.
func (s Site) CanLower() bool { return s.IsScalar() && !IsSimplest(s.Last()) }

// Len returns the number of elements or entries of a collection, and 0 for any other site.
func (s Site) Len() int {
	if s.Value().Kind != choice.Length {
		return 0
	}
	return min(int(s.Value().Bits), len(s.Kids)/s.Stride())
}

// Stride returns the number of kids that an element takes: a map's entry takes two.
func (s Site) Stride() int {
	if len(s.Kids) > 0 && s.Kids[0].Step.Kind == choice.MapKey {
		return 2
	}
	return 1
}
