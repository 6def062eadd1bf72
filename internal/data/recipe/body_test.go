package recipe_test

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
)

// replayBody replays a body with an input. If it draws, that is "limit" and then a
// machine whose action "create" draws "user", and whose action "get" picks "id" of two.
func replayBody(r *recipe.Recipe, draws bool) (err error) {
	p := recipe.NewReplayer(r, nil)
	within := func(step choice.Step, dom *choice.Domain, below func(choice.Value)) {
		var v choice.Value
		if p.Enter(step); dom != nil && err == nil {
			v, err = p.Choose(dom, &choice.Place{})
		}
		if below != nil && err == nil {
			below(v)
		}
		err = cmp.Or(err, p.Leave())
	}
	draw := func(name string) choice.Step { return choice.Step{Kind: choice.Param, Name: name} }
	number := &choice.Domain{Kind: choice.Uint, Max: 9}
	actions := &choice.Domain{Kind: choice.Variant, Operations: true, Variants: []choice.Alternative{{Name: "create"}, {Name: "get"}}}
	action := func(v choice.Value) {
		if v.Text == "create" {
			within(draw("user"), number, nil)
		} else {
			within(draw("id"), &choice.Domain{Kind: choice.Uint, Max: 1, Position: true}, nil)
		}
	}
	within(choice.Step{}, number, nil)
	if draws {
		within(choice.Step{Kind: choice.Shared}, nil, func(choice.Value) {
			within(draw("limit"), number, nil)
			within(draw("steps"), &choice.Domain{Kind: choice.Length, Max: 9, Operations: true}, func(n choice.Value) {
				for i := range int(n.Bits) {
					within(choice.Step{Kind: choice.Elem, Index: i}, actions, action)
				}
			})
		})
	}
	return cmp.Or(err, p.Finish())
}

func TestStaleDrawsAndActionsAreNamed(t *testing.T) {
	require.NoError(t, replayBody(parse(t, pinned("<>(limit)=2,<>(steps)[0]=@create,<>(steps)[0](user)=3")), true))
	for pins, want := range map[string]string{
		"<>(limt)=2":                            "<>(limt): the body no longer draws (limt) (was it renamed to (limit)?); rename it in the recipe too, or delete the pin",
		"<>(steps)[0]=@craete":                  "<>(steps)[0]: the machine has no action @craete (was it renamed to @create?); write @create or @get, or delete the case",
		"<>(steps)[0]=@purge":                   "<>(steps)[0]: the machine has no action @purge (was it removed or renamed?); write @create or @get, or delete the case",
		"<>(steps)[0](user)=1":                  "<>(steps)[0]: the recipe pins the draws of a step without naming its action; pin the step itself to @create or @get",
		"<>(steps)[0]=@get,<>(steps)[0](key)=1": "<>(steps)[0](key): the action no longer draws (key) (was it removed, or renamed to (id)?); delete the pin, or give it the new name",
		"<>(steps)[0]=@get,<>(steps)[0](id)=2":  "<>(steps)[0](id): the pin picks the item at position 2, but the last is now at 1; edit the pin, or delete it",
	} {
		require.EqualError(t, replayBody(parse(t, pinned(pins)), true), "stale pin at "+want)
	}
	require.ErrorContains(t, replayBody(parse(t, pinned("<>(limit)=2")), false), "stale pin at <>(limit): the body no longer draws (limit) (")
}
