package edit_test

import (
	"reflect"
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/search/edit"
)

type basket struct {
	Items []int8
	Tags  map[string]bool
}

var baskets = (*plan.Gen[basket])(compose.Of[basket]())

func capture(t *testing.T, b basket) *recipe.Recipe {
	t.Helper()
	r, err := baskets.Capture(b)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestDraft(t *testing.T) {
	const items, first, second, third, tags = 2, 3, 4, 5, 6 // the sites
	tree := edit.Index(capture(t, basket{[]int8{1, 2, 3}, map[string]bool{"a": true}}))
	before := tree.Recipe.String()
	for name, c := range map[string]struct {
		draft *edit.Draft
		want  basket
	}{
		"sites keep their numbers after a cut": {tree.Edit().Cut(items, 0, 1).Set(third, choice.IntValue(9)).Clear(tags), basket{Items: []int8{2, 9}}},
		"a part that is cut stays so":          {tree.Edit().Cut(items, 0, 2).Set(first, choice.IntValue(9)).Clear(tags), basket{Items: []int8{3}}},
		"a swap takes earlier edits along":     {tree.Edit().Clear(first).Swap(first, second).Clear(tags), basket{Items: []int8{2, 0, 3}}},
		"an entry is cut whole":                {tree.Edit().Clear(items).Cut(tags, 0, 1), basket{Tags: map[string]bool{}}},
	} {
		if got, _, err := baskets.Fit(c.draft.Finish()); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v (error: %v), want %v", name, got, err, c.want)
		}
	}
	if tree.Edit().Finish() != nil || tree.Edit().Clear(tags).Set(first, choice.IntValue(128)).Finish() != nil {
		t.Error("a draft with no edit, or with a value out of range, gives a tree")
	}
	if after := tree.Recipe.String(); after != before {
		t.Errorf("the drafts changed their base from %s to %s", before, after)
	}
}

func TestFingerprintIgnoresOnlyTheOrderOfEntries(t *testing.T) {
	const items, tags = 2, 5
	tree := edit.Index(capture(t, basket{[]int8{1, 2}, map[string]bool{"a": true, "b": false}}))
	same := func(d *edit.Draft) bool {
		return edit.Fingerprint(d.Finish().Tree) == edit.Fingerprint(tree.Recipe.Tree)
	}
	if !same(tree.Edit().Swap(tags+1, tags+3).Swap(tags+2, tags+4)) {
		t.Error("the order of a map's entries counts")
	}
	if same(tree.Edit().Swap(tags+2, tags+4)) || same(tree.Edit().Swap(items+1, items+2)) {
		t.Error("which key has a value, or the order of elements, does not count")
	}
}

func TestMarks(t *testing.T) {
	r := capture(t, basket{Items: []int8{0, 7}})
	for want, marked := range map[string]*recipe.Recipe{
		"v1:0{*,Items[1]=7}":                     edit.MarkNonSimplest(r),
		"v1:0{*,Items[0]=0,Items[1]=7,Tags=nil}": edit.MarkAll(r),
	} {
		if got := marked.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if r.Root().Kids[0].Kids[1].Choices[0].Matters {
		t.Error("marking changed the original")
	}
}
