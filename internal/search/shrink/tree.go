package shrink

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// tree is a full recipe with its nodes numbered in the order of building. It
// never changes. An edit leaves the numbers before it alone, so a pass can go on
// at the same number in the next tree.
type tree struct {
	recipe  *recipe.Recipe
	sites   []site
	size    int
	holders map[choice.Value][]int // see holding
}

// site is a node and its place in a tree.
type site struct {
	*recipe.Node
	parent int
	slot   int  // among the parent's kids
	end    int  // the first site that is not below this one
	plain  bool // every choice at and below it is the simplest
}

func index(r *recipe.Recipe) *tree {
	t := &tree{recipe: r, size: sizeOf(r.Tree), sites: make([]site, 0, countNodes(r.Tree))}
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

func (t *tree) add(n *recipe.Node, parent, slot int) (plain bool) {
	i := len(t.sites)
	t.sites = append(t.sites, site{Node: n, parent: parent, slot: slot})
	plain = !slices.ContainsFunc(n.Choices, func(c recipe.Choice) bool { return !isSimplest(c) })
	for slot, kid := range n.Kids {
		plain = t.add(kid, i, slot) && plain
	}
	t.sites[i].end, t.sites[i].plain = len(t.sites), plain
	return plain
}

func isSimplest(c recipe.Choice) bool { return c.Value == c.Domain.Simplest() }

// at returns site i, or an empty site if an edit has taken it away.
func (t *tree) at(i int) site {
	if i >= len(t.sites) {
		return site{Node: &recipe.Node{}, end: i + 1, plain: true}
	}
	return t.sites[i]
}

// kids returns the sites directly below i.
func (t *tree) kids(i int) []int {
	kids := make([]int, 0, len(t.at(i).Kids))
	for kid := i + 1; kid < t.at(i).end; kid = t.sites[kid].end {
		kids = append(kids, kid)
	}
	return kids
}

// following returns the first few sites after i and its parts that match.
func (t *tree) following(i, few int, match func(site) bool) []int {
	var found []int
	for j := t.at(i).end; j < len(t.sites) && len(found) < few; j++ {
		if match(t.sites[j]) {
			found = append(found, j)
		}
	}
	return found
}

// holding returns the sites whose scalar is v, or is what v converts to.
func (t *tree) holding(v choice.Value) []int {
	if t.holders == nil {
		t.holders = map[choice.Value][]int{}
		for i, s := range t.sites {
			if key := untyped(s.value()); s.isScalar() {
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

// element returns the nearest collection around site i, and the position of the
// element or entry that i is part of.
func (t *tree) element(i int) (list, position int, ok bool) {
	for ; i > 0; i = t.sites[i].parent {
		if parent := t.sites[t.sites[i].parent]; parent.length() > 0 {
			return t.sites[i].parent, t.sites[i].slot / parent.stride(), true
		}
	}
	return 0, 0, false
}

// last returns the innermost choice. At a site with none, its value is Nil.
func (s site) last() recipe.Choice {
	if len(s.Choices) == 0 {
		return recipe.Choice{}
	}
	return s.Choices[len(s.Choices)-1]
}

func (s site) value() choice.Value    { return s.last().Value }
func (s site) domain() *choice.Domain { return s.last().Domain }

func (s site) isScalar() bool { return choice.Bool <= s.value().Kind && s.value().Kind <= choice.Bytes }

// isInteger reports whether the site holds a whole number that is not one of a list of options.
func (s site) isInteger() bool { return s.value().Kind.Integer() && s.domain().Options == nil }

func (s site) isFloat() bool { return s.value().Kind == choice.Float && s.domain().Options == nil }

func (s site) isText() bool {
	return (s.value().Kind == choice.Text || s.value().Kind == choice.Bytes) && s.domain().Options == nil
}

// canLower reports whether the site holds a scalar other than the simplest.
func (s site) canLower() bool { return s.isScalar() && !isSimplest(s.last()) }

// length returns the number of elements or entries of a collection, and 0 for any other site.
func (s site) length() int {
	if s.value().Kind != choice.Length {
		return 0
	}
	return min(int(s.value().Bits), len(s.Kids)/s.stride())
}

// stride returns the number of kids that an element takes: a map's entry takes two.
func (s site) stride() int {
	if len(s.Kids) > 0 && s.Kids[0].Step.Kind == choice.MapKey {
		return 2
	}
	return 1
}
