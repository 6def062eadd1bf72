package shrink

import (
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
)

type site = edit.Site

// tree is an indexed case and its number of parts.
type tree struct {
	*edit.Tree
	size int
}

func index(r *recipe.Recipe) *tree { return &tree{edit.Index(r), sizeOf(r.Tree)} }

// draft is an edit, and how many parts it has to save to be worth a run.
type draft struct {
	*edit.Draft
	mustSave int
}

func (t *tree) edit() *draft { return &draft{Draft: t.Edit()} }

func (d *draft) set(i int, v choice.Value) *draft        { d.Set(i, v); return d }
func (d *draft) force(i int, v choice.Value) *draft      { d.Force(i, v); return d }
func (d *draft) replace(i int, with *recipe.Node) *draft { d.Replace(i, with); return d }
func (d *draft) clear(i int) *draft                      { d.Clear(i); return d }
func (d *draft) swap(i, j int) *draft                    { d.Swap(i, j); return d }
func (d *draft) cut(i, lo, hi int) *draft                { d.Cut(i, lo, hi); return d }
func (d *draft) smaller() *draft                         { d.mustSave = 1; return d }

// flatten makes each scalar in a range of sites the simplest, and keeps the structure.
func (d *draft) flatten(from, to int) *draft {
	for i := from; i < to; i++ {
		if s := d.Base.Sites[i]; s.CanLower() {
			d.set(i, s.Domain().Simplest())
		}
	}
	return d
}
