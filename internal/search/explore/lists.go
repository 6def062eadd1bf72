package explore

import (
	"slices"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
)

// These edits change the length of a slice, of a map, or of a list of steps.

// longestRun is how many times an element may be repeated by one edit.
const longestRun = 64

// list returns a site with at least so many elements that has room for more, or 0.
func (e *editor) list(least int) int {
	return e.choose(e.subject, e.within, func(_ int, s edit.Site) bool {
		d := s.Domain()
		return d != nil && d.Kind == choice.Length && !d.Fixture && s.Len() >= least && uint64(s.Len()) < d.Max
	})
}

// insert puts nodes in a list before the element at a position, as far as it has room.
func (e *editor) insert(list, position int, nodes []*recipe.Node) *edit.Draft {
	d, s := e.Edit(), e.Sites[list]
	room := (int(s.Domain().Max) - s.Len()) * s.Stride()
	n := d.Resize(list)
	n.Kids = slices.Insert(n.Kids, position*s.Stride(), nodes[:min(len(nodes), room)]...)
	return d
}

// insertElement adds a fresh element, or a copy of one beside it.
func (e *editor) insertElement() *edit.Draft {
	i := e.list(0)
	if i == 0 {
		return nil
	}
	s := e.Sites[i]
	if s.Len() == 0 { // nothing shows whether it is a map, so the fitter adds the element
		return e.Edit().Force(i, choice.LengthValue(1))
	}
	position := min(e.rng.Below(s.Len()*3/2+1), s.Len()) // the end is where most lists grow
	added := slices.Clone(s.Kids[min(position, s.Len()-1)*s.Stride():][:s.Stride()])
	if s.Stride() > 1 || e.oneIn(2) { // a map's key has to be new
		added[0] = e.sampled(added[0])
	}
	return e.insert(i, position, added)
}

// repeatElements repeats an element, or a few in a row, many times. A run of one
// operation fills or drains a container.
func (e *editor) repeatElements() *edit.Draft {
	i := e.list(1)
	if i == 0 || e.Sites[i].Stride() > 1 {
		return nil
	}
	s := e.Sites[i]
	from := e.rng.Below(s.Len())
	unit := s.Kids[from:min(from+1+e.geometric(4), s.Len())]
	return e.insert(i, from, slices.Repeat(unit, e.upTo(longestRun)))
}

// deleteElements deletes an element, or several in a row.
func (e *editor) deleteElements() *edit.Draft {
	i := e.choose(e.subject, e.within, func(_ int, s edit.Site) bool {
		return s.Len() > 0 && !s.Domain().Fixture && uint64(s.Len()) > s.Domain().Min
	})
	if i == 0 {
		return nil
	}
	s := e.Sites[i]
	count := min(1+e.geometric(3), s.Len()-int(s.Domain().Min))
	from := e.rng.Below(s.Len() - count + 1)
	return e.Edit().Cut(i, from, from+count)
}
